package check

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/sim"
)

// fitRunRate diagnoses again at the run rate that the log suggests. It keeps the first diagnosis unless that is far worse.
func (s *search) fitRunRate(first diagnosis) (found diagnosis, rate float32, err error) {
	usual := s.trace.Script.NewWorld().Frame().RunRate
	rate = suggestedRate(first.base, usual)
	const leastChange = 0.02
	if rate < 1 || rate > clientlog.MaxRunRate || math.Abs(float64(rate/usual-1)) < leastChange {
		return first, 0, nil
	}

	unfitted := s.trace
	fitted := *unfitted
	fitted.Script.Settings = fitted.Script.Settings.With(sim.RunRate.To(rate))
	s.trace = &fitted
	found, err = s.diagnose()
	if err != nil {
		return diagnosis{}, 0, err
	}

	isSettled := found.base.first == nil || len(found.fits) > 0
	if isSettled || found.base.misfit < convincing*first.base.misfit {
		return found, rate, nil
	}
	s.trace = unfitted
	return first, 0, nil
}

// suggestedRate is the run rate at which we would move as fast as the client did, or 0 if it never ran.
func suggestedRate(base *outcome, usual float32) float32 {
	// A logged speed is the rate itself.
	m := base.first
	if m.Field == "interp.forward_speed" && math.Abs(m.Ours.Number-float64(usual)) < 1e-3 {
		return float32(m.Theirs.Number)
	}

	// Running straight ahead tells it best, since strafing has a cap.
	paces := base.fit.Paces
	i := slices.IndexFunc(paces, func(p Pace) bool { return p.gait == legs.Gait{Ahead: true, IsRunning: true} })
	if i < 0 {
		i = slices.IndexFunc(paces, func(p Pace) bool { return p.gait.IsRunning && p.gait.Ahead != p.gait.Back })
	}
	if i < 0 {
		return 0
	}
	return float32(math.Round(float64(usual)*paces[i].Ratio*1000) / 1000)
}
