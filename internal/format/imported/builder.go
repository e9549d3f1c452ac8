package imported

import (
	"fmt"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/wire"
)

// ErrTooLong is returned for a stretch that no scenario can hold.
var ErrTooLong = fmt.Errorf("the stretch is past a scenario's limit of 4 hours or %d events; choose a shorter one",
	scenario.MaxEvents)

// maxPosesPerSecond is far more than a client sends, which is one for each press or release of a key.
const maxPosesPerSecond = 500

var errTooDense = fmt.Errorf("the player reports more than the limit of %d positions in one second, "+
	"so the file's times cannot be the real ones", maxPosesPerSecond)

// Builder puts a Run together, in order of time. An importer may also change its scenario directly.
type Builder struct {
	*scenario.Scenario

	Tick sim.Tick // the present one
	time float64  // the present, in seconds from tick 0

	Origin wire.Position // see Start
	site   site          // the one that the player is in
	sites  []site

	// What the scenario's input has led to so far.
	Keys      rawkeys.Follower
	yielded   *serverControl  // nil while the client has control
	stop      *fullStop       // the latest raw state, if it was one and no order has come since
	charge    *standingCharge // nil unless the latest raw state told of one
	jumpEnded sim.Tick
	hasRunUp  bool
	mouseSide float64 // see Pose

	// Since the latest raw state.
	statePose   int // the index of the pose that came with it
	mayLackKeys bool

	lastPosition wire.Position
	poses        []Pose
	caveats      []Caveat
	open         []int // the indexes of the caveats that have not ended
	hasLost      bool  // one of those says that messages are lost, so the keys are not known

	current sim.Settings
	known   map[sim.Setting]bool // the settings that the file has given
}

// NewBuilder starts a run that plays a motion table. Nil is the built-in one.
func NewBuilder(motions *table.Table) *Builder {
	return &Builder{
		Scenario: &scenario.Scenario{Script: sim.Script{Table: motions}, HasEnd: true},
		known:    map[sim.Setting]bool{},
	}
}

// Advance moves on to so many seconds from tick 0. It leaves room for what one more message and the ending add.
func (b *Builder) Advance(seconds float64) error {
	const spareEvents = 100
	entries := max(len(b.Events)+len(b.Marks), len(b.caveats))
	if seconds > scenario.MaxTick.Seconds()-1 || entries > scenario.MaxEvents-spareEvents {
		return ErrTooLong
	}
	if len(b.poses) > maxPosesPerSecond && b.time-b.poses[len(b.poses)-1-maxPosesPerSecond].Time < 1 {
		return errTooDense
	}
	b.time = max(b.time, seconds)
	b.Tick = sim.TickAt(b.time)
	return nil
}

// Add puts an event at the present tick. One that a scenario could not hold becomes a caveat,
// and one whose command cannot be played gets one.
func (b *Builder) Add(e sim.Event) {
	e.Tick = b.Tick
	if e.Validate() != nil {
		b.beginAbout(outOfRange, e.String())
		return
	}
	if known, _ := motion.CommandAt(e.Command.Index()); e.Command != motion.NoCommand && e.Command != known {
		b.beginAbout(UnknownCommand, e.Command.String())
	}
	b.Events = append(b.Events, e)
}

// Knows reports whether the file has given a setting.
func (b *Builder) Knows(setting sim.Setting) bool { return b.known[setting] }

// Set changes a setting, unless the value is out of range. A setting's first value holds from the start,
// and so does one that comes before the first pose.
func (b *Builder) Set(change sim.Change) {
	if change.Validate() != nil {
		return
	}
	setting := change.Setting()
	if !b.known[setting] || len(b.poses) == 0 {
		b.Settings = b.Settings.With(change)
	} else if b.current.Get(setting) != change {
		b.Add(sim.Event{Verb: sim.Set, Change: change})
	}
	b.known[setting] = true
	b.current = b.current.With(change)
}

// Doubt adds a caveat from an earlier tick to the present one.
func (b *Builder) Doubt(kind Kind, since sim.Tick) {
	b.caveats = append(b.caveats, Caveat{Kind: kind, From: since, To: b.Tick})
}

// Begin adds a caveat that lasts from the present tick until the client next sends its state.
func (b *Builder) Begin(kind Kind) {
	b.hasLost = b.hasLost || kind == LostPackets || kind == MovingStart
	b.open = append(b.open, len(b.caveats))
	b.Doubt(kind, b.Tick)
}

// beginAbout is Begin for a caveat that the note should name the subject of.
func (b *Builder) beginAbout(kind Kind, example string) {
	b.Begin(kind)
	b.caveats[len(b.caveats)-1].example = example
}

// endCaveats ends those that have begun.
func (b *Builder) endCaveats() {
	for _, i := range b.open {
		b.caveats[i].To = b.Tick
	}
	b.open = b.open[:0]
	b.hasLost = false
}

// Finish ends the run a second after its last pose, of which there must be one, unless End is later.
func (b *Builder) Finish(from Source) (*Run, error) {
	if b.yielded != nil && b.Tick-b.yielded.since > sim.Second { // long enough for a key to have shown itself
		b.releaseUnseen()
	}
	if b.charge != nil {
		b.pressJump(b.charge.tick)
	}
	b.End = max(b.End, b.Marks[len(b.Marks)-1].Tick+sim.Second)
	b.Events = slices.DeleteFunc(b.Events, func(e sim.Event) bool { return e.Tick > b.End })
	b.Sort()
	if err := checkFits(b.Scenario); err != nil {
		return nil, err
	}
	if !b.known[sim.RunRate] {
		from.Remarks = append(from.Remarks, b.fitRunRate(from.Noun))
	}
	if b.hasRunUp {
		b.placeRunUp()
		from.Remarks = append(from.Remarks, "Estimated: the first second, a run-up with the keys that were already down.")
	}

	b.Tick = b.End
	b.endCaveats()
	b.doubtGaps()
	b.caveats = slices.DeleteFunc(b.caveats, func(c Caveat) bool { return c.From > b.End })
	for i := range b.caveats {
		b.caveats[i].To = min(b.caveats[i].To, b.End)
	}
	sort.SliceStable(b.caveats, func(i, j int) bool { return b.caveats[i].From < b.caveats[j].From })

	return &Run{
		Scenario:       b.Scenario,
		Poses:          b.poses,
		Unit:           from.Unit,
		KnowsRunRate:   b.known[sim.RunRate],
		KnowsJumpSkill: b.known[sim.JumpSkill],
		Caveats:        b.caveats,
		source:         from,
	}, nil
}

// checkFits refuses a run that is past any of a scenario's limits.
func checkFits(s *scenario.Scenario) error {
	if len(s.Events)+len(s.Marks) > scenario.MaxEvents {
		return ErrTooLong
	}
	builtIn := *s
	builtIn.Table = nil // a game file's whole table is too large to write out
	if _, err := scenario.Open(builtIn.String()); err != nil {
		return fmt.Errorf("the run does not fit in a scenario: %w", err)
	}
	return nil
}

// doubtGaps adds a caveat for each request that fails only for want of figures.
func (b *Builder) doubtGaps() {
	const longestMotion = 3 * sim.Second // a guess, as the motion's length is what is missing
	for frame := range b.Frames {
		for _, refusal := range frame.Refusals {
			if refusal.NotModelled {
				b.caveats = append(b.caveats, Caveat{Kind: NotModelled, From: frame.Tick, To: frame.Tick + longestMotion})
			}
		}
	}
}
