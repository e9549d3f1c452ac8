// Package tables decides which motion table a scenario plays, and lists a table's entries beside the built-in ones.
package tables

import (
	"errors"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/table"
)

// ErrNeedsGameFile is in the error for a scenario that names another creature's table and carries none of it.
var ErrNeedsGameFile = errors.New("it needs the game's file, client_portal.dat, to be opened first")

// Wanted is the table of a game file that the scenario asks for.
func Wanted(s *scenario.Scenario) table.ID {
	if s.Table == nil {
		return table.HumanID
	}
	return s.Table.ID()
}

// Attach makes a scenario play a whole table from a game file, or the built-in one if whole is nil.
// That takes the place of any attached before. The entries that the scenario carries still come first.
// After an error the scenario is as it was.
func Attach(s *scenario.Scenario, whole *table.Table) error {
	attached, err := combine(s.Table, whole)
	if err != nil {
		return err
	}
	stance := s.Settings.Stance()
	if attached != nil && !attached.HasStyle(stance) {
		return fmt.Errorf("the run cannot start in %v, since table %v has only %s",
			stance, attached.ID(), joinNames(attached.Styles()))
	}
	s.Table = attached
	return nil
}

// combine returns the table to play, given the scenario's own. Nil stands for the built-in one throughout.
func combine(own, whole *table.Table) (*table.Table, error) {
	if own == nil || own.IsBuiltIn() {
		return whole, nil
	}
	if whole != nil && whole.ID() != own.ID() {
		return nil, fmt.Errorf("the scenario plays table %v, and not %v", own.ID(), whole.ID())
	}
	carriesEntries := own.IsExcerpt() && len(own.Keys()) > 0
	if whole == nil && own.ID() != table.HumanID && !carriesEntries {
		return nil, fmt.Errorf("the scenario carries no entry of table %v, so %w", own.ID(), ErrNeedsGameFile)
	}

	switch {
	case !own.IsExcerpt():
		return whole, nil
	case whole == nil:
		return own.Before(table.Human())
	default:
		return own.Before(whole)
	}
}

func joinNames(styles []motion.Command) string {
	var names []string
	for _, style := range styles {
		names = append(names, style.String())
	}
	return strings.Join(names, ", ")
}

// owners has the tables whose users other projects have named.
var owners = map[table.ID]string{
	table.HumanID: "Humans",
	0x09000002:    "Olthoi monsters",
	0x09000004:    "A door",
	0x09000008:    "Drudges",
	0x09000025:    "Skeletons",
	0x090001FF:    "Umbraen",
	0x09000205:    "Olthoi players that spit acid",
	0x09000206:    "Olthoi players",
	0x0900020A:    "Female Empyreans",
	0x0900020B:    "Male Empyreans",
	0x0900020C:    "Female Gear Knights",
	0x0900020E:    "Male Gear Knights and female Lugians",
	0x09000213:    "Female Tumerok players",
	0x09000214:    "Male Tumerok players",
	0x09000216:    "Male Lugian players",
}

// Whose says who uses a table, such as "Drudges". It is "" if that is not known.
func Whose(id table.ID) string { return owners[id] }
