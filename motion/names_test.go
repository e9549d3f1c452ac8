package motion_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
)

func TestEveryCommandHasItsNameAndIndex(t *testing.T) {
	for index := range uint16(408) {
		c, ok := motion.CommandAt(index)
		back, err := motion.ParseCommand(strings.ToUpper(c.String()))
		if !ok || c.Index() != index || back != c || err != nil || strings.HasPrefix(c.String(), "0x") {
			t.Errorf("index %d is %v, which reads back as %v, %v", index, c, back, err)
		}
	}
	if _, ok := motion.CommandAt(408); ok {
		t.Error("the 2013 client has only 408 commands")
	}
}

func TestRulesAndCommandsReadBack(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		rules := motion.Rules(rapid.Uint64Max(1<<len(motion.AllQuirks())-1).Draw(t, "rules"))
		if back, err := motion.ParseRules(rules.String()); back != rules || err != nil {
			t.Errorf("%v reads back as %v, %v", rules, back, err)
		}
		c := motion.Command(rapid.Uint32().Draw(t, "command"))
		if back, err := motion.ParseCommand(c.String()); back != c || err != nil {
			t.Errorf("%v reads back as %v, %v", c, back, err)
		}
	})
}

// Retail crashes or hangs in these, so no vector covers them.
func TestNothingBreaksWithoutAPhysicsObject(t *testing.T) {
	m := motion.New(nil, nil, motion.Retail)
	m.EnterDefaultState()
	m.HandleExitWorld()
	if m.MotionsPending() || m.IsStandingStill() || m.ChargeJump() != motion.OK || m.LeaveGroundVelocity().Len() != 0 ||
		m.PerformMovement(motion.MoveRaw, motion.WalkForward, motion.DefaultParams()) != motion.NoPhysicsObject {
		t.Error("an interpreter with no body should do nothing")
	}
}
