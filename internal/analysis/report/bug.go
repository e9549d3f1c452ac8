package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// maxSteps keeps a report readable. The scenario text at its foot has every event.
const maxSteps = 60

// Bug writes a Markdown bug report about a run, paused at a tick.
func Bug(t *tape.Tape, tick sim.Tick, link string) string {
	var out strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	s, f := t.Scenario(), t.At(tick).Frame()

	say("## %s\n", escape(cmp.Or(s.Title, "Movement at "+Moment(tick))))
	for line := range strings.Lines(s.Note) {
		say("%s\n", escape(strings.TrimSpace(line)))
	}
	say("[Open it in motionlab, paused at %s](<%s>)\n", Moment(tick), strings.NewReplacer("<", "%3C", ">", "%3E", "\n", "").Replace(link))
	if IsLocal(link) {
		say("_%s_\n", LocalAdvice)
	}

	say("### Steps\n")
	for i, e := range s.Events[:min(len(s.Events), maxSteps)] {
		say("%d. At %.2f s, %s.", i+1, e.Tick.Seconds(), Step(e))
	}
	if extra := len(s.Events) - maxSteps; extra > 0 {
		say("%d. Then %s more, listed in the scenario below.", maxSteps+1, Count(extra, "step"))
	} else if len(s.Events) == 0 {
		say("1. Stand still.")
	}

	var character []string
	for _, setting := range sim.AllSettings() {
		if c := s.Settings.Get(setting); setting <= sim.JumpSkill || setting == sim.Burden || setting == sim.Stamina || c != (sim.Settings{}).Get(setting) {
			character = append(character, c.String())
		}
	}
	say("\n### Character\n\n%s. Rules: %v.\n", strings.Join(character, ", "), s.Rules)

	say("### State at %s\n\n| | raw | interpreted |\n|---|---|---|", Moment(tick))
	say("| style | %v | %v |\n| hold key | %v | |", f.Raw.Style, f.Interp.Style, f.Raw.HoldKey)
	say("| forward | %v %v | %v %v |", f.Raw.Forward, f.Raw.ForwardSpeed, f.Interp.Forward, f.Interp.ForwardSpeed)
	say("| sidestep | %v %v | %v %v |", f.Raw.Sidestep, f.Raw.SidestepSpeed, f.Interp.Sidestep, f.Interp.SidestepSpeed)
	say("| turn | %v %v | %v %v |\n", f.Raw.Turn, f.Raw.TurnSpeed, f.Interp.Turn, f.Interp.TurnSpeed)
	say("- position %.3f, heading %.1f°, grounded: %t, run rate %v", f.Position, f.Heading, f.Grounded, f.RunRate)
	say("- `ground_velocity` %.3f, `state_velocity` %.3f, `physics_velocity` %.3f", f.GroundVelocity, f.StateVelocity, f.PhysicsVelocity)
	var queue []string
	for _, node := range f.PendingMotions[:min(len(f.PendingMotions), 12)] {
		queue = append(queue, fmt.Sprintf("%v (%v)", node.Motion, node.JumpError))
	}
	say("- `pending_motions` (%d): %s", len(f.PendingMotions), cmp.Or(strings.Join(queue, ", "), "empty"))
	for _, r := range f.Refusals {
		say("- %s", escape(Refusal(r)))
	}

	say("\n### Expected and actual\n")
	if len(t.Results) == 0 {
		say("No expectation was pinned; the state above is what %v gives.", s.Rules)
	} else {
		say("| tick | field | expected | actual | |\n|---|---|---|---|---|")
	}
	for _, r := range t.Results {
		say("| %d | `%s` | %s | %s | %s |", r.Tick, r.Field, escape(expected(r.Expect)), escape(r.Actual), Outcome(r.Passed))
	}

	text := s.String()
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	say("\n### Scenario\n\n%s\n%s%[1]s", fence, text)
	return out.String()
}

// Outcome is "pass" or "FAIL".
func Outcome(passed bool) string {
	if passed {
		return "pass"
	}
	return "FAIL"
}

// LocalAdvice goes with a link that works only on its author's machine.
const LocalAdvice = "This link points at the author's own machine. To open it, paste it into Open in any copy of motionlab, " +
	"or give it to `motionlab run`. To make links that open anywhere, set the share base under Share, or start `devserver --share-base URL`."

// IsLocal reports whether a link points at loopback.
func IsLocal(link string) bool {
	_, host, _ := strings.Cut(strings.ToLower(link), "://")
	if end := strings.IndexAny(host, ":/#?"); end >= 0 && !strings.HasPrefix(host, "[") {
		host = host[:end]
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || strings.HasPrefix(host, "127.") || strings.HasPrefix(host, "[::1]")
}

// escape keeps a user's text from being read as Markdown or HTML.
func escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_{}[]()<>#+-=!|~&@:$.", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Step says an event in plain words.
func Step(e sim.Event) string {
	switch e.Verb {
	case sim.Down:
		return "press and hold " + e.Control.String()
	case sim.Up:
		return "release " + e.Control.String()
	case sim.Server:
		return "the server orders " + strings.TrimPrefix(e.String(), "server ")
	case sim.Set:
		return fmt.Sprintf("set %v to %s", e.Change.Setting(), e.Change.Value())
	case sim.Teleport:
		return fmt.Sprintf("teleport to (%v, %v)", e.X, e.Y)
	case sim.Blur:
		return "switch to another window"
	case sim.Halt:
		return "stop completely"
	case sim.CancelJump:
		return "cancel the jump's charge"
	case sim.ExitWorld:
		return "leave the world"
	case sim.EnterWorld:
		return "enter the world"
	default:
		return e.String()
	}
}
