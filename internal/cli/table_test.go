package cli_test

import (
	"strings"
	"testing"
)

func TestTable(t *testing.T) {
	file := slowWalkFile(t)
	for _, c := range []struct {
		args   string // FILE stands for --game-file and its path
		status int
		want   string // with single spaces between the columns
	}{
		{"", 0, "Cycles: 167. Links: 460. Modifiers: 2."},
		{"--name EnterPKLite", 0, "10.300 0.000 quoted 309@30 Q # WorldBuilder-ACME-Edition, ACE-DreamWeave"},
		{"--name TripleThrustMed --json", 0, `"source":"estimated","credit":["WorldBuilder-ACME-Edition","daralet-ac/ACE"]`},
		{"", 0, "cycle NonCombat WalkForward 0.538 1.400 2.602 quoted 36@66.9/0,1.4 Q"},
		{"--stance magic --name powerup03p", 0, "link Magic Ready MagicPowerUp03Purple 1.667 0.000 quoted"},
		{"--stance Magic --name TurnRight", 0, "Cycles: 1. Links: 0. Modifiers: 1."},
		{"--name nothing", 0, "No entry matches."},
		{"--name nothing --json", 0, `"game_file":false,"entries":[]`},
		{"--name SideStep --json", 0, `{"part":"modifier","to":"SideStepRight","seconds":0,`},
		{"--stance Wave", 2, "not a stance"},
		{"--stance Magik", 2, `did you mean "Magic"`},
		{"--id 5", 2, "not the id of a motion table"},
		{"--id 0x09000008", 2, "--game-file"},
		{"--tables", 2, "--game-file"},
		{"--differences", 2, "--game-file"},

		{"FILE", 0, "No real game file has been tried"},
		{"FILE", 0, "cycles 366 165 (differs) modifiers"},
		{"FILE", 0, "game file 36@33.45/0,1.4 but built in 0.538 1.400 2.602 quoted 36@66.9/0,1.4 Q"},
		{"FILE --name Walk", 0, "Differences from the built-in table: 1."},
		{"FILE --differences", 0, "(differs) cycle NonCombat WalkForward 36@33.45/0,1.4 # built-in: 36@66.9/0,1.4 Q"},
		{"FILE --differences --stance BowCombat", 0, "No entry differs"},
		{"FILE --json", 0, `{"name":"cycles","published":"366","found":"165","agrees":false}`},
		{"FILE --json --differences", 0,
			`"entries":[{"part":"cycle","style":"NonCombat","to":"WalkForward","seconds":1.076,`},
		{"FILE --json --differences", 0, `"source":"game file","differs":true,"built_in":{"seconds":0.538,`},
		{"FILE --id 0x0900F001", 0, "cycle NonCombat TurnRight 0.600 0.000 60.0 0.000 game file"},
		{"FILE --id 0x0900F001 --differences", 2, "needs the human table"},
		{"FILE --id 0x0900F002", 2, "not a creature's"},
		{"FILE --id 0x0900F003", 0, "lacks its animation"},
		{"FILE --tables", 0, "0x09000001 Humans 0x0900F001 0x0900F002"},
		{"FILE --tables --json", 0, `{"id":"0x09000001","whose":"Humans"} {"id":"0x0900F001"}`},
	} {
		t.Run(c.args, func(t *testing.T) {
			flags, hasFile := strings.CutPrefix(c.args, "FILE")
			args := strings.Fields("table " + flags)
			if hasFile {
				args = append(args, "--game-file", file)
			}
			r := run(t, "", args...)
			r.stdout = strings.Join(strings.Fields(r.stdout), " ")
			r.expect(t, c.status, c.want)
		})
	}
}
