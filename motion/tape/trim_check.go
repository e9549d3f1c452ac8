package tape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	// fieldTolerance is how far a trimmed run may differ without a warning. A pose is restated as float32.
	fieldTolerance = 1e-3
	// namedExpects is how many changed expectations a warning names. The rest are counted.
	namedExpects = 5
	// ticksPerReport is how many ticks are compared between reports of progress.
	ticksPerReport = 32
)

// comparedFields lists what a trimmed run should share with its original.
func comparedFields(s *scenario.Scenario) (fields []*field.Field) {
	const itemsOfEachList = 2
	paths := []string{
		"position", "heading", "turn_rate", "grounded", "ground_velocity", "state_velocity", "physics_velocity",
		"pending_motions", "jump_charge", "refusals", "autorun", "move_to", "stuck_to", "held_by",
	}
	for _, f := range field.All(itemsOfEachList) {
		if slices.ContainsFunc(paths, f.Under) {
			fields = append(fields, f)
		}
	}
	for i := range s.Targets {
		fields = append(fields, fieldsUnder(fmt.Sprint("targets.", i), "position.x", "position.y")...)
	}

	pose := []string{"position.x", "position.y", "position.z", "heading"}
	if s.Settings.HasServerCopy() {
		fields = append(fields, fieldsUnder("server_copy", pose...)...)
	}
	if s.Settings.HasObserver() {
		fields = append(fields, fieldsUnder("observer", pose...)...)
	}
	return fields
}

func fieldsUnder(parent string, paths ...string) (fields []*field.Field) {
	for _, path := range paths {
		fields = append(fields, field.Must(parent+"."+path))
	}
	return fields
}

// checkTrim plays a trimmed run beside its original, in which it began at a tick, and says how they differ.
// The remark, which may be empty, is added if a field does.
func checkTrim(
	trimmed *scenario.Scenario, original *sim.Player, from sim.Tick, remark string, onProgress progress.Func,
) (warning string, err error) {
	fields := comparedFields(trimmed)
	player := sim.NewPlayer(trimmed.Script, nil)
	var was, now sim.Frame
	var found differences
	next := 0 // the first expectation not yet checked

	for tick := range trimmed.End + 1 {
		if found.first != "" && next == len(trimmed.Expects) {
			break
		}
		nested := onProgress.At(int(tick), int(trimmed.End))
		if tick%ticksPerReport == 0 {
			if err := nested.Step(0, 0); err != nil {
				return "", err
			}
		}
		if err := viewAt(original, from+tick, &was, nested); err != nil {
			return "", err
		}
		if err := viewAt(player, tick, &now, nested); err != nil {
			return "", err
		}

		found.compareFields(fields, &was, &now)
		for ; next < len(trimmed.Expects) && trimmed.Expects[next].Tick == tick; next++ {
			if err := nested.Every(next, len(trimmed.Expects)); err != nil {
				return "", err
			}
			found.compareExpect(trimmed.Expects[next], &was, &now)
		}
	}
	if found.first != "" && remark != "" {
		found.first += " (" + remark + ")"
	}
	return found.String(), nil
}

// viewAt seeks to a tick and fills in its frame.
func viewAt(player *sim.Player, tick sim.Tick, frame *sim.Frame, onProgress progress.Func) error {
	world, err := player.SeekWith(tick, onProgress)
	if err != nil {
		return err
	}
	world.View(frame)
	return nil
}

// differences is what a trim has changed.
type differences struct {
	first   string   // the first field to differ
	expects []string // up to namedExpects
	unnamed int      // how many more expectations have changed
}

func (d *differences) compareFields(fields []*field.Field, original, trimmed *sim.Frame) {
	if d.first != "" {
		return
	}
	for _, f := range fields {
		was := f.Of(original)
		now := f.Of(trimmed)
		if f.Gap(was, now) > fieldTolerance {
			nowText, wasText := field.Contrast(now, was)
			d.first = fmt.Sprintf("at tick %d, %s is %s where it was %s", trimmed.Tick, f.Path, nowText, wasText)
			if f.Under("server_copy") {
				d.first += ", since no line can restate what the server's copy was doing"
			}
			return
		}
	}
}

func (d *differences) compareExpect(expect scenario.Expect, original, trimmed *sim.Frame) {
	was := expect.Check(original)
	now := expect.Check(trimmed)
	if was == now {
		return
	}
	if len(d.expects) == namedExpects {
		d.unnamed++
		return
	}

	verdict := "still fails"
	switch {
	case was.Passed && now.Passed:
		verdict = "still passes"
	case was.Passed:
		verdict = "now fails"
	case now.Passed:
		verdict = "now passes"
	}
	const format = "%q at tick %d %s, with %s where it had %s"
	nowText, wasText := now.Actual, was.Actual
	if f, err := field.Parse(expect.Field); err == nil {
		nowText, wasText = field.Contrast(f.Of(trimmed), f.Of(original))
	}
	d.expects = append(d.expects, fmt.Sprintf(format, expect, expect.Tick, verdict, nowText, wasText))
}

// String is empty if nothing differs.
func (d *differences) String() string {
	var parts []string
	if d.first != "" {
		parts = append(parts, d.first)
	}
	parts = append(parts, d.expects...)
	if d.unnamed > 0 {
		parts = append(parts, fmt.Sprintf("further expectations that change: %d", d.unnamed))
	}
	return strings.Join(parts, "; ")
}
