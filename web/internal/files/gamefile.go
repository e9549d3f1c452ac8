package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/worker"
)

const gameFileKey = "game-file"

var errFileClosed = errors.New("a browser lets go of a file when the page is left; choose the game file again")

// GameFile is what has been read from the user's own copy of the game. The file itself stays where it is.
type GameFile struct {
	storage library.Storage
	workers *worker.Pool
	file    *task.File // nil unless it was chosen in this visit
	tables  map[table.ID]*table.Table
	extract
}

// extract is what is remembered between visits. Its names are released; docs/storage.md has them.
type extract struct {
	Name     string            `json:"name"` // of the file; empty if there is none
	IDs      []table.ID        `json:"ids"`
	Checks   []task.TableCheck `json:"checks"`
	Chosen   table.ID          `json:"chosen,omitempty"` // for new runs; 0 is the built-in table
	Extracts []extractedTable  `json:"tables"`
}

type extractedTable struct {
	ID       table.ID `json:"id"`
	Lines    string   `json:"lines"`
	Warnings []string `json:"warnings,omitempty"`
}

// NewGameFile returns a game file from which nothing has been read.
func NewGameFile(storage library.Storage, workers *worker.Pool) *GameFile {
	return &GameFile{storage: storage, workers: workers}
}

// Restore reads what an earlier visit remembered.
func (g *GameFile) Restore() error {
	stored := g.storage.Load(gameFileKey)
	if stored == "" {
		return nil
	}
	restored := GameFile{storage: g.storage, workers: g.workers, tables: map[table.ID]*table.Table{}}
	err := json.Unmarshal([]byte(stored), &restored.extract)
	for _, extracted := range restored.Extracts {
		whole, parseErr := table.Parse(extracted.ID, extracted.Lines)
		err = errors.Join(err, parseErr)
		restored.tables[extracted.ID] = whole
	}
	if err != nil {
		return errors.New("the table that was remembered from your game file is damaged; choose the file again")
	}
	*g = restored
	return nil
}

// remember stores the extract. Runs need the room more than tables do, so it keeps two of those at most.
func (g *GameFile) remember() error {
	kept := g.extract
	kept.Extracts = slices.DeleteFunc(slices.Clone(g.Extracts), func(extracted extractedTable) bool {
		return extracted.ID != table.HumanID && extracted.ID != g.Chosen
	})
	stored, _ := json.Marshal(kept) // plain data always encodes
	if err := g.storage.Store(gameFileKey, string(stored)); err != nil {
		return errors.New("the browser's storage is full or off, so the game file will not be remembered after this visit")
	}
	return nil
}

func (g *GameFile) forget() {
	*g = GameFile{storage: g.storage, workers: g.workers}
	library.StorePreference(g.storage, gameFileKey, "")
}

// Warnings lists what had to be left out of a table.
func (g *GameFile) Warnings(id table.ID) []string {
	for _, extracted := range g.Extracts {
		if extracted.ID == id {
			return extracted.Warnings
		}
	}
	return nil
}

// ForNewRuns is the table that the user chose last, or nil for the built-in one.
func (g *GameFile) ForNewRuns() *table.Table { return g.tables[g.Chosen] }

// ForHumans is the table for a capture or a client's log: the file's human one, unless the user has gone back.
func (g *GameFile) ForHumans() *table.Table {
	if g.Chosen == 0 {
		return nil
	}
	return g.tables[table.HumanID]
}

// read returns another file, to be put in the place of this one.
func (g *GameFile) read(file task.File, ids []table.ID, onProgress progress.Func) (*GameFile, error) {
	next := &GameFile{storage: g.storage, workers: g.workers, file: &file, tables: map[table.ID]*table.Table{}}
	next.Name = file.Name
	next.IDs = ids
	_, err := next.table(table.HumanID, onProgress)
	return next, err
}

// has reports whether table can give one, as far as can be told without reading it.
func (g *GameFile) has(id table.ID) bool {
	return g.tables[id] != nil || g.file != nil && slices.Contains(g.IDs, id)
}

// table returns one of the file's tables, and reads it if it has not been read yet.
func (g *GameFile) table(id table.ID, onProgress progress.Func) (*table.Table, error) {
	if whole := g.tables[id]; whole != nil {
		return whole, nil
	}
	file := g.file
	if file == nil {
		return nil, fmt.Errorf("table %v has not been read, and %w", id, errFileClosed)
	}
	loaded, err := worker.Do(g.workers, task.LoadTable{File: *file, ID: id}, onProgress)
	if err != nil {
		return nil, err
	}
	if g.file != file {
		return nil, progress.ErrCancelled // it has been forgotten meanwhile
	}

	if id == table.HumanID {
		g.Checks = loaded.Checks
	}
	g.tables[id] = loaded.Table
	lines := strings.Join(loaded.Table.Lines(), "\n")
	g.Extracts = append(g.Extracts, extractedTable{ID: id, Lines: lines, Warnings: loaded.Warnings})
	return loaded.Table, nil
}

// choose has new runs play a table that has been read, or the built-in one for 0.
func (g *GameFile) choose(id table.ID) error {
	if g.Name == "" {
		return nil
	}
	g.Chosen = id
	return g.remember()
}

// Attach puts the game file behind the table that a script names, to answer what the script does not carry.
func (g *GameFile) Attach(s *scenario.Scenario, onProgress progress.Func) error {
	if s.Table == nil || s.Table.IsBuiltIn() {
		return nil
	}
	id := s.Table.ID()
	// Without onProgress this is not in the background, and so cannot wait for the file.
	if g.tables[id] == nil && (onProgress == nil || !g.has(id)) {
		return tables.Attach(s, nil)
	}
	whole, err := g.table(id, onProgress)
	if err != nil {
		return err
	}
	return tables.Attach(s, whole)
}

// AttachKeepingResults is Attach for a run that must play as it did before, for its author or in an earlier visit.
// It keeps the built-in entries that the run used.
func (g *GameFile) AttachKeepingResults(s *scenario.Scenario, onProgress progress.Func) error {
	if s.Table != nil && g.has(s.Table.ID()) && s.Table.IsExcerpt() && len(s.Table.Keys()) > 0 {
		usage, err := scenario.Options{OnProgress: onProgress}.TableUsage(s)
		if err != nil {
			return err
		}
		if _, usedBuiltIn := usage.FirstBuiltIn(); usedBuiltIn && s.Table.Source().IsBuiltIn() {
			s.Table = s.Table.Excerpt(slices.Concat(s.Table.Keys(), usage.Keys()))
		}
	}
	return g.Attach(s, onProgress)
}
