package capture

import (
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// follow presses and releases whatever leads to a MoveToState's raw state.
func (im *importer) follow(m *wire.Message) {
	raw := m.Raw.Motion()
	stance := im.stanceFor(raw.Style)
	if !im.Knows(sim.Stance) {
		im.Set(sim.Stance.ToWord(stance.String()))
	}
	for _, event := range im.keys.Follow(raw) {
		im.Add(event)
	}
	if rawkeys.TurnsByMouse(raw) {
		im.Begin(imported.MouseTurn)
	}
}

// stanceFor is the stance for a message's style. It adds a caveat if another must stand in.
func (im *importer) stanceFor(style motion.Command) motion.Command {
	stance := rawkeys.Stance(style)
	if stance != style {
		im.Begin(imported.OtherStance)
	}
	return stance
}
