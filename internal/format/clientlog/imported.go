package clientlog

import (
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/motion/sim"
)

// TraceOf is the trace of a capture, or of a server's log: its input, and the poses that the client reported.
func TraceOf(run *imported.Run) *Trace {
	t := &Trace{
		Script:   run.Scenario.Script,
		End:      run.Scenario.LastTick(),
		Unit:     run.Unit,
		HasInput: true,
		Reports:  run.Reports(),
		Slack:    1, // a message leaves some time after the key or the step that it tells of

		LacksRunRate:   !run.KnowsRunRate,
		LacksJumpSkill: !run.KnowsJumpSkill,
		IsCapture:      true,
	}
	for _, p := range run.Poses {
		t.Samples = append(t.Samples, Sample{Seconds: p.Time, Line: int32(p.Number), Pose: Pose{p.X, p.Y, p.Z, p.Heading}})
	}
	if len(t.Script.Events) > 0 && t.Script.Events[0].Tick == 0 {
		t.addGap(0, sim.Second, "a key is down from the start, and the file does not say since when")
	}
	for _, caveat := range run.Caveats {
		t.addGap(caveat.From, caveat.To, "the import could not carry over "+caveat.Kind.String())
	}
	t.note("The keys are derived from what the client sent, and only the poses that it reported are compared.")
	return t
}
