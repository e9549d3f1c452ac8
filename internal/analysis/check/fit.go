package check

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/sim"
)

// A log need not state its run rate or its Jump skill. These are then fitted.

// fitRunRate plays again at the run rate that the log suggests. If that is closer, it keeps the rate, and returns that run.
func (s *search) fitRunRate(base *outcome) *outcome {
	if !s.trace.LacksRunRate || (base.first == nil && base.firstDoubtful == nil) {
		return base
	}
	const leastChange = 0.01
	settings := &s.trace.Script.Settings
	usual := s.trace.Script.NewWorld().Frame().RunRate
	rate := suggestedRate(base, usual)
	isPossible := rate > 1-leastChange && rate <= clientlog.MaxRunRate
	if !isPossible || (base.wrongValues == 0 && math.Abs(float64(rate/usual-1)) < leastChange) {
		return base
	}

	unfitted := *settings
	*settings = settings.With(sim.RunRate.To(rate))
	fitted := s.playOne(0, s.asAsked())
	was, is := misfits(base, fitted)
	isCloser := fitted.wrongValues < base.wrongValues || (fitted.wrongValues == base.wrongValues && is < was)
	if isCloser && len(fitted.distinct) <= len(base.distinct) {
		s.fittedRate = rate
		return fitted
	}
	*settings = unfitted
	return base
}

// suggestedRate is the run rate at which we would move as fast as the client did, or 0 if it never ran.
func suggestedRate(base *outcome, usual float32) float32 {
	// A logged speed is the rate itself.
	for _, d := range base.distinct {
		if d.Field == "interp.forward_speed" && math.Abs(d.Ours.Number-float64(usual)) < 1e-3 {
			return float32(d.Theirs.Number)
		}
	}

	// Running straight ahead tells it best, since strafing has a cap.
	paces := base.fit.Paces
	i := slices.IndexFunc(paces, func(p Pace) bool { return p.moves == legs.Running })
	if i < 0 {
		i = slices.IndexFunc(paces, func(p Pace) bool { return p.moves&legs.Running != 0 || p.Gait == "backing at a run" })
	}
	if i < 0 {
		return 0
	}
	return float32(math.Round(float64(usual)*paces[i].Ratio*1000) / 1000)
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
