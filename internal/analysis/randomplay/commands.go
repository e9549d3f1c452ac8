package randomplay

import (
	"slices"
	"sync"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// command picks what to ask for. Most commands fail in most stances, so it favours those of the present one.
func (p *player) command() motion.Command {
	if !p.usesWholeTable {
		return pick(p, commands)
	}

	var command motion.Command
	percent := p.random.IntN(100)
	switch {
	case percent < 35:
		command = pick(p, commands)
	case percent < 50:
		command = pick(p, stances())
	case percent < 90:
		command = pick(p, motionsByStance()[p.stance])
	default: // these find the game's refusals, and the table's gaps
		command = pick(p, allMotions())
	}
	if slices.Contains(stances(), command) {
		p.stance = command
	}
	return command
}

var stances = sync.OnceValue(func() []motion.Command {
	return table.Human().Styles()
})

// motionsByStance lists what the built-in table can play in each stance.
var motionsByStance = sync.OnceValue(func() map[motion.Command][]motion.Command {
	motions := map[motion.Command][]motion.Command{}
	for _, key := range table.Human().Keys() {
		isListed := slices.Contains(motions[key.Style], key.To)
		if key.Part != table.RestPart && !key.To.IsStyle() && !isListed {
			motions[key.Style] = append(motions[key.Style], key.To)
		}
	}
	return motions
})

var allMotions = sync.OnceValue(func() []motion.Command {
	return slices.DeleteFunc(motion.AllCommands(), func(c motion.Command) bool {
		return c.Kind() == motion.NotAMotion
	})
})
