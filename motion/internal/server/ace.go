package server

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/wire"
)

// The figures of ACE's shortcut for adjust_motion.
const (
	walkSpeed        = 3.12 // m/s
	sidestepSpeed    = 1.25 // m/s
	backwardFactor   = 0.65
	sidestepFactor   = 0.5
	maxSidestepRate  = 3
	runningTurnSpeed = 1.5
)

// keys is what a MoveToState says of the player's controls.
type keys struct {
	raw              motion.RawState
	standingLongJump bool
}

// aceUpdate answers a MoveToState. ACE's handler fails if there are actions and it allows none of them.
func (r *Relay) aceUpdate(pressed keys, c Context) (update wire.Message, ok bool) {
	r.lastKeys = pressed
	emotes := allowedEmotes(pressed.raw.Actions)
	if len(pressed.raw.Actions) > 0 && len(emotes) == 0 {
		return wire.Message{}, false
	}

	state := aceState(pressed.raw, c.RunRate, pressed.standingLongJump)
	state.Actions = r.passOn(emotes, state.Style, c)
	r.lastState = wire.StateOf(state)

	update = r.updateMotion(true)
	update.StandingLongJump = pressed.standingLongJump
	update.State = r.lastState
	if state.Style != motion.NonCombat { // ACE leaves the default style out
		update.Style = update.State.Style
	}
	return update, true
}

// RunRateUpdate is ACE's answer to a grounded player's running out of stamina: the last MoveToState
// at the new run rate, as an order. There is none unless that changes the speed of a movement.
func (r *Relay) RunRateUpdate(c Context) (update wire.Message, ok bool) {
	before := r.lastState.Motion()
	now := aceState(r.lastKeys.raw, c.RunRate, r.lastKeys.standingLongJump)
	sameSpeeds := now.ForwardSpeed == before.ForwardSpeed &&
		now.SidestepSpeed == before.SidestepSpeed &&
		now.TurnSpeed == before.TurnSpeed
	if sameSpeeds || !hasMovement(before) {
		return wire.Message{}, false
	}

	update, ok = r.aceUpdate(r.lastKeys, c)
	if !ok {
		return wire.Message{}, false
	}
	r.Stamps.ServerControl++
	update.Stamps = r.Stamps
	update.Autonomous = false
	return update, true
}

func hasMovement(s motion.InterpretedState) bool {
	goesForward := s.Forward != motion.NoCommand && s.Forward != motion.Ready
	return goesForward || s.Sidestep != motion.NoCommand || s.Turn != motion.NoCommand
}

// aceState is ACE's shortcut, which looks only at the current hold key and ignores most raw speeds.
func aceState(raw motion.RawState, runRate float32, standingLongJump bool) motion.InterpretedState {
	running := raw.HoldKey == motion.KeyRun
	if !running {
		runRate = 1
	}

	s := motion.DefaultInterpretedState()
	s.Style = raw.Style
	if !standingLongJump {
		s.Forward, s.ForwardSpeed = aceForward(raw.Forward, running, runRate)
	}
	if !standingLongJump && raw.Sidestep != motion.NoCommand {
		rate := min(runRate*walkSpeed/sidestepSpeed*sidestepFactor, maxSidestepRate)
		s.Sidestep = motion.SideStepRight
		s.SidestepSpeed = rate * direction(raw.Sidestep)
	}
	if raw.Turn != motion.NoCommand {
		s.Turn = motion.TurnRight
		s.TurnSpeed = aceTurnSpeed(raw.TurnSpeed, running) * direction(raw.Turn)
	}
	return s
}

func aceForward(cmd motion.Command, running bool, runRate float32) (forward motion.Command, speed float32) {
	switch {
	case cmd == motion.WalkForward && running:
		return motion.RunForward, runRate
	case cmd == motion.WalkBackwards:
		return motion.WalkForward, -backwardFactor * runRate
	default:
		return cmd, 1
	}
}

// aceTurnSpeed keeps an unusual raw speed, unless it is faster than a runner's.
func aceTurnSpeed(rawSpeed float32, running bool) float32 {
	switch {
	case rawSpeed != 1 && rawSpeed != 0 && rawSpeed <= runningTurnSpeed:
		return rawSpeed
	case running:
		return runningTurnSpeed
	default:
		return 1
	}
}

// direction is -1 for left and 1 for right.
func direction(cmd motion.Command) float32 {
	if cmd == motion.TurnLeft || cmd == motion.SideStepLeft {
		return -1
	}
	return 1
}

// unlistedEmotes have the chat-emote bit, yet are not on ACE's list. For most it has the held form instead.
var unlistedEmotes = []string{
	"Akimbo", "BowDeep", "Demonet", "Flatulence", "Kneel", "Plead", "Point", "Pray",
	"Salute", "ShiverState", "Slouch", "Surrender", "TapFoot", "Winded", "Woah",
}

// Finder is the motion table, from which ACE takes an emote's length.
type Finder interface {
	Find(table.Key) table.Answer
}

// playingEmote is the emote that ACE last passed on.
type playingEmote struct {
	command motion.Command
	ends    float64 // in ticks
}

// allowedEmotes picks out the actions that ACE passes on: those on its list, at speed 1.
func allowedEmotes(actions []motion.Action) (allowed []motion.Action) {
	for _, action := range actions {
		isListed := action.Motion.IsChatEmote() && !slices.Contains(unlistedEmotes, action.Motion.String())
		if isListed && action.Speed == 1 {
			allowed = append(allowed, action)
		}
	}
	return allowed
}

// passOn gives each emote a new stamp. A client lists an emote in every message until it has played, so ACE
// guards against repeats. It looks only at the first, and leaves out the whole list while that one is playing.
func (r *Relay) passOn(emotes []motion.Action, style motion.Command, c Context) []motion.Action {
	if len(emotes) == 0 {
		return nil
	}
	first := emotes[0].Motion
	now := float64(c.Tick)
	if first == r.emote.command && now < r.emote.ends {
		return nil
	}

	ticks := float64(emoteSeconds(c.Table, style, first) * second)
	r.emote = playingEmote{command: first, ends: now + ticks}
	for i := range emotes {
		emotes[i].Stamp = uint32(r.nextActionStamp())
	}
	return emotes
}

// emoteSeconds is the length of an emote's link from Ready, or 0 if the table has none.
func emoteSeconds(motions Finder, style, emote motion.Command) float64 {
	link := motions.Find(table.LinkKey(style, motion.Ready, emote)).Entry
	if link == nil {
		link = motions.Find(table.LinkKey(style, table.Anything, emote)).Entry
	}
	if link == nil {
		return 0
	}
	return link.Seconds()
}
