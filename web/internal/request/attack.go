package request

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

// Attack closes in on a target and swings once. Out of a melee stance, it takes one up first.
func Attack(motions *table.Table, target string) *Request {
	r := &Request{table: motions, target: target}
	r.steps = []step{
		r.choose(r.takeUpMelee),
		r.choose(r.askToAttack),
		r.wait(roundTrip),
		r.choose(r.closeIn),
		r.choose(r.swing),
	}
	return r
}

// swingIn is a middle swing of a stance, or else any, or NoCommand if it has none.
func (r *Request) swingIn(stance motion.Command) motion.Command {
	candidates := append([]motion.Command{named("SlashMed"), named("AttackMed1")}, motion.AllCommands()...)
	for _, cmd := range candidates {
		if cmd.Kind() == motion.Swing && r.table.Link(stance, r.table.Rest(stance), cmd) != nil {
			return cmd
		}
	}
	return motion.NoCommand
}

func (r *Request) takeUpMelee() []step {
	if r.swingIn(r.frame.Interp.Style) != motion.NoCommand {
		return nil
	}
	for _, stance := range append([]motion.Command{named("SwordCombat")}, r.table.Styles()...) {
		if r.swingIn(stance) != motion.NoCommand {
			return r.takeUp(stance)
		}
	}
	return nil
}

func (r *Request) askToAttack() []step {
	ask := sim.Event{Verb: sim.Request}
	if r.world.Detail(sim.Mover).Charging {
		return []step{send(sim.Event{Verb: sim.CancelJump}, ask)}
	}
	return []step{send(ask)}
}

func (r *Request) closeIn() []step {
	const nearEnough, exactly = 4, 0.001 // metres, and degrees
	switch {
	case !r.isACE() || r.gap() > nearEnough:
		charge := sim.MoveToEvent(0, r.target, sim.Options{Preset: sim.ChargePreset})
		return []step{send(charge), r.waitUntil(r.orderHasEnded), r.giveUpUnlessArrived}
	case r.angleOff() > exactly:
		return r.turnAndWait()
	default:
		return nil
	}
}

func (r *Request) swing() []step {
	cmd := r.swingIn(r.frame.Interp.Style)
	if cmd == motion.NoCommand {
		return nil
	}
	swing := sim.ServerEvent(0, cmd)
	swing.AsForward = r.isACE()
	swing.Target = r.target
	return []step{send(swing)}
}

// named is a command that the program itself has spelt.
func named(name string) motion.Command {
	cmd, err := motion.ParseCommand(name)
	if err != nil {
		panic(err)
	}
	return cmd
}
