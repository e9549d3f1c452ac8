package check

import (
	"fmt"
	"math"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// A log need not state its run rate or its Jump skill. These are then fitted.

// fitRunRate plays again at the run rate that some moves suggest. If that is closer, it keeps the rate, and returns that run.
func (s *search) fitRunRate(base *outcome, moves legs.Moves) *outcome {
	if !s.trace.LacksRunRate || (base.first == nil && base.firstDoubtful == nil) {
		return base
	}
	const lowest = 0.99 // a pace may be a little short
	settings := &s.trace.Script.Settings
	present := float64(s.trace.Script.NewWorld().Frame().RunRate)
	rate := float32(math.Round(present*suggestedFactor(base, moves)*1e4) / 1e4)
	if !(rate >= lowest && rate <= clientlog.MaxRunRate) {
		return base
	}

	unfitted := *settings
	*settings = settings.With(sim.RunRate.To(rate))
	fitted := s.playOne(0, s.asAsked())
	if closerFirst(fitted, base) < 0 && len(fitted.distinct) <= len(base.distinct) {
		s.fittedRate = rate
		return fitted
	}
	*settings = unfitted
	return base
}

// suggestedFactor is how many times as fast as our run the client is in some moves, or 0 if that does not show.
// A logged speed tells it better than a pace does, and running better than the other moves.
func suggestedFactor(base *outcome, moves legs.Moves) float64 {
	const leastChange = 0.01 // of a pace
	for _, move := range []legs.Moves{legs.Running & moves, moves} {
		for _, d := range base.distinct {
			isSpeed := d.isInValues() && d.Theirs.Kind == field.Real && (d.spoils&move != 0 || d.Field == "max_speed")
			if isSpeed {
				return d.Theirs.Number / d.Ours.Number
			}
		}
		for _, p := range base.fit.Paces {
			isAtARun := p.moves&legs.Running != 0 || strings.HasSuffix(p.Gait, "at a run")
			if isAtARun && p.moves&move != 0 && math.Abs(p.Ratio-1) >= leastChange {
				return p.Ratio
			}
		}
	}
	return 0
}

// fitJumpSkill plays again with the Jump skill that the heights suggest. If all of them then fit, it keeps the skill, and returns that run.
// A wrong formula would fit just as well, so the heights stay in doubt.
func (s *search) fitJumpSkill(base *outcome) *outcome {
	// A charge that fills too fast gives higher jumps at any skill.
	if !s.trace.LacksJumpSkill || base.find(jumpHeight) == nil || base.find("jump_charge") != nil {
		return base
	}

	// A full charge tells most, since its timing does not matter. The least jump is the same at any skill.
	const leastJump = 0.36 // metres
	var theirs, ours float64
	for _, height := range base.heights {
		if height.Theirs > leastJump {
			weight := height.Ours / (height.Allowed * height.Allowed)
			theirs += weight * height.Theirs
			ours += weight * height.Ours
		}
	}
	if theirs == 0 {
		return base
	}
	settings := &s.trace.Script.Settings
	heightWith := func(skill int) float64 {
		script := sim.Script{Settings: settings.With(sim.JumpSkill.To(float32(skill)))}
		speed := float64(script.NewWorld().Detail(sim.Mover).LaunchSpeed)
		return speed * speed / (2 * sim.Gravity)
	}
	const highest = 1000
	wanted := heightWith(settings.JumpSkill()) * theirs / ours
	skill := sort.Search(highest, func(skill int) bool { return heightWith(skill) >= wanted })

	unfitted := *settings
	*settings = settings.With(sim.JumpSkill.To(float32(skill)))
	fitted := s.playOne(0, s.asAsked())
	if fitted.find(jumpHeight) != nil || fitted.wrongValues > base.wrongValues {
		*settings = unfitted
		return base
	}
	reason := fmt.Sprintf(`it jumps as with a Jump skill of about %d, which the log does not state; `+
		`to have the height judged, add a line like {"event": "set jump-skill 300"}`, skill)
	s.skillDoubts = []Doubt{{Tick: base.find(jumpHeight).Tick, Reason: reason}}
	return fitted
}
