package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/model"
)

// orderText is the card in one line. The present stage is in brackets.
func orderText(m model.Order) string {
	parts := []string{m.Title, m.Figure}
	for i, name := range m.Stages.Names {
		if i == m.Stages.Done && !m.Stages.IsBetween && name != "" {
			name = "[" + name + "]"
		}
		parts = append(parts, name)
	}
	parts = append(parts, m.Status, m.Remark)
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func TestTheOrdersCardIsTrue(t *testing.T) {
	const (
		use    = "set run-rate 1.5; target t 3 4; 0 server move-to t use; "
		charge = "set run-rate 1.5; set stance SwordCombat; target t 6 8; target far 0 25; "
		asked  = "set stance Magic; target t -1 5; 0 request; 0.1 server turn-to t; "
		cast   = asked + "0.3 server MagicPowerUp04 2; 1.333 server MagicBlast 2; "

		killer    = "set relay ace; set server-copy whole-state; "
		runAndHit = "set stance Magic; 0 server MagicPowerUp02 2; 0.6 down forward; 2 up forward; 2 server MagicBlast 2; 3 server Ready; "
	)
	cases := []struct {
		script string
		tick   sim.Tick
		want   string
	}{
		{use, 0, "Going to t gap 3.64 m [turn 37° right] move last turn The client turns by itself, to a heading of 36.9°."},
		{use, 30, "turn [move] last turn Walks, by the order's own hold key (None), not the player's."},
		{use, 70, "Arrived ended with 0x0 The order is done. The server keeps control until a key is pressed."},
		{use + "1 down backward; ", 35, "Stopped on the way ended with 0x36 Ended by the X key. The keys have control again."},
		{use + "1 server Wave; ", 35, "Ended by the server's Wave."},
		{use + "1 target t leaves; ", 35, "0x37 Ended by the target's leaving."},
		{use + "1 teleport 9 9; ", 35, "0x3C Ended by a teleport."},
		{"0 server move-to 0 5; ", 0, "Going to a point 5.00 m away"},
		{"0 server turn-to 348.7; ", 0, "Turning to a heading [turn 11° left]"},
		{"0 down forward; 1 server turn-to 90; ", 32, "Waits for pending_motions to empty"},
		{"0 down forward; 1 server turn-to 0; ", 32, "[turn under 1°]"},

		// The order's own distance is -1.84 m here.
		{"target t 0 1.18; 0 server move-to t min 5 +move-away -move-towards; ", 0, "Moving away from t overlap 0.18 m"},

		{charge + "0 server move-to t charge; ", 60, "Stuck to t"},
		{charge + "0 server move-to t charge; ", 85, "No longer stuck to t A stick lasts a second"},
		{charge + "0 server move-to t charge; 2 target t leaves; ", 65, "No longer stuck to t Ended by the target's leaving."},
		{charge + "0 server move-to far charge; ", 60, "0x3D The body has gone as far as the order allows. No swing follows."},

		{cast, 1, "Casting a spell wind-up gesture release The client has asked"},
		{cast, 3, "Casting at t [turn 11° left] wind-up gesture release"},
		{cast, 20, "Casting at t turn [wind-up] gesture release MagicPowerUp04 is playing."},
		{cast, 48, "turn wind-up [gesture] release MagicBlast throws the spell"},
		{cast + "1.5 down forward; ", 48, "[gesture] release The forward command is now RunForward"},
		{cast + "1.8 server turn-to 90; ", 54, "turn wind-up gesture [turn 101° right] release"},
		{cast + "1.8 server Ready; ", 60, "Finished casting at t turn wind-up gesture release The server's Ready ended the gesture."},
		{cast + "1.8 server Ready; 2 server move-to t; ", 62, "Going to t"},
		{cast + "1.5 server NonCombat; ", 50, "Stopped casting at t Ended by the server's NonCombat."},
		{killer + runAndHit, 90, "The spell fizzled By the server's copy you moved"},
		{killer + cast + "1.4 teleport 6.1 0; 1.8 server Ready; ", 60, "you moved 6.1 m during the spell. ACE allows a player killer 6 m."},
		{killer + cast + "1.4 teleport 6 0; 1.8 server Ready; ", 60, "Finished casting"},
		{killer + cast + "0.2 teleport 9 0; 1.8 server Ready; ", 60, "Finished casting"},
		{killer + "set stance Magic; 0 server MagicBlast 2; 0.2 teleport 7 0; 1 server Ready; ", 30, "fizzled"},
		{"set relay ace; " + runAndHit, 90, "Finished casting"},
		{"set server-copy whole-state; " + runAndHit, 90, "Finished casting"},
		{asked, 30, "Casting at t turn wind-up gesture release The turn is over."},
		{asked + "0.133 tap forward; ", 6, "The turn is over. Ended by the W key."},
		{"0 request; 0.1 server Magic; ", 9, "Casting a spell [stance] wind-up gesture release"},
		{"0 request; 0.1 server Magic; 1 request; 1.1 server MagicBlast 2; ", 35, "stance [gesture] release"},
		{cast + "1.5 request; ", 45, "Casting a spell wind-up gesture release"},
		{"set stance Magic; 0 server MagicBlast 2; ", 3, "Casting a spell [gesture] release"},
		{"set stance SwordCombat; target t 5 0; 0 request; 0.1 server turn-to t; ", 5, "Turning to t"},
	}
	for _, c := range cases {
		builder, _ := opened(t, c.script+"9 end", c.tick)
		if got := orderText(builder.Page().Order); !strings.Contains(got, c.want) {
			t.Errorf("at tick %d of %q, the card says\n%s\nwant\n%s", c.tick, c.script, got, c.want)
		}
	}

	for _, next := range []string{"request", "server SwordCombat", "do Wave"} {
		builder, _ := opened(t, cast+"1.8 server Ready; 2 "+next+"; 9 end", 62)
		if got := orderText(builder.Page().Order); strings.Contains(got, "Finished") {
			t.Errorf("after a cast and then %q, the card says %s", next, got)
		}
	}

	for _, script := range []string{use, cast, cast + "1.8 server Ready; ", "8.9 server Magic; "} {
		builder, _ := opened(t, script+"9 end", 9*sim.Second)
		want(t, "the card at the end of "+script, builder.Page().Order, model.Order{})
	}
}

func TestTheCardSaysWhyWheneverTheServersCopyIsLeftMoving(t *testing.T) {
	const cast = "set stance Magic; set relay ace; 0.2 request; 0.3 server MagicPowerUp04 2; " +
		"1.333 server MagicBlast 2; 1.9 server Ready; 8 end"
	leftMoving := 0
	for _, method := range []string{"whole-state", "key-edge"} {
		for down := 0.1; down < 2.5; down += 0.3 {
			for up := down + 0.2; up < 3.5; up += 0.3 {
				script := "set server-copy " + method + "; " + cast
				for _, key := range []string{"strafe-right", "turn-left", "forward"} {
					script += fmt.Sprintf("; %.1f down %s; %.1f up %s", down, key, up, key)
				}
				builder, work := opened(t, script, 8*sim.Second)
				copied := work.Deck.World().Frame().ServerCopy
				moves := copied.TurnRate != 0 || copied.GroundVelocity.Len() != 0
				want(t, "whether the card says why, for "+script, builder.Page().Order.Remark != "", moves)
				if moves {
					leftMoving++
				}
			}
		}
	}
	if leftMoving == 0 {
		t.Error("no run left the copy moving")
	}
}
