package task

import (
	"errors"
	"io"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/text"
)

// File is one of the user's files. Its content travels beside a request, and is read where it lies.
type File struct {
	ID   int // tells apart the files that one runner is given
	Name string
	Size int64

	// One of these is set. A stream can be read only once, and may be longer than Size.
	Content io.ReaderAt `json:"-"`
	Stream  io.Reader   `json:"-"`
}

// Kind is a kind of file.
type Kind int

// The kinds.
const (
	Unknown   Kind = iota
	Scenario       // its text, or a link
	Runs           // all that a browser has kept, as the page saves them
	Capture        // of packets
	Hex            // messages as text; a file is taken for this only on request
	CastLog        // from ACE's /recordcast
	ClientLog      // to users, a trace
	GameFile
)

// HeadSize is how many of a file's first bytes tell its kind.
const HeadSize = 64 << 10

// MaxRunsBytes limits a file of saved runs.
const MaxRunsBytes = 32 << 20

// ErrRunsTooLarge is the error past MaxRunsBytes.
var ErrRunsTooLarge = errors.New("a file of saved runs may have 32 MB at most")

// ObviousKind is Scenario or Runs if a file's first bytes leave no doubt, and otherwise Unknown.
// It is the first step of format.Detect, and the only one that the page can take without its worker.
func ObviousKind(head []byte) Kind {
	source := strings.TrimSpace(text.Decode(string(head)))
	object, isObject := strings.CutPrefix(source, "{")
	switch {
	case isObject && strings.HasPrefix(strings.TrimSpace(object), `"motionlab_runs"`):
		return Runs
	case startsWithStatement(source), isLink(source), isBugReport(source):
		return Scenario
	default:
		return Unknown
	}
}

// startsWithStatement reports whether the first line that says anything is a scenario's.
func startsWithStatement(source string) bool {
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "```") {
			continue
		}
		// Before a tab or a comma, "title" and "note" name a log's columns.
		word, _, _ := strings.Cut(strings.ToLower(line), " ")
		s, err := scenario.Parse(line)
		return word == "title" || word == "note" || err == nil && s.Title == "" && s.Note == "" || isMistypedEvent(line)
	}
	return false
}

// isMistypedEvent reports whether a line is a time and two words, such as "0 dwon forward". No log or hex dump starts so.
func isMistypedEvent(line string) bool {
	words := strings.Split(line, " ")
	isWord := func(word string) bool {
		return len(word) > 2 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-") == ""
	}
	return len(words) == 3 && strings.Trim(words[0], "0123456789.") == "" && isWord(words[1]) && isWord(words[2])
}

// isLink reports whether a text is one line with a link in it, or starts with a link that may have been wrapped.
func isLink(source string) bool {
	first, _, hasMore := strings.Cut(source, "\n")
	if hasMore {
		first, _, _ = strings.Cut(first, " ")
	}
	hasLink := strings.Contains(first, "#s=") || strings.Contains(first, "#lesson=") || strings.Contains(first, "#gallery=")
	return hasLink && !strings.Contains(source, "{")
}

func isBugReport(source string) bool {
	return strings.Contains(source, "\n[Open it in motionlab") && !strings.Contains(source, "\x00")
}

// Source is a file, and how to read it.
type Source struct {
	File File

	// Wanted are the kinds that the caller can use. A file of another kind is read as the last of them,
	// and if that fails, the error says what it is. With none, any kind will do, and the file's name counts too.
	Wanted []Kind

	Ports      string // for a capture, as the user typed them
	LogOptions LogOptions
}

// Inspect reads a file, and says what is in it. Of a scenario and of saved runs it gives only the kind.
type Inspect struct {
	Source
}

// Op implements [Request].
func (Inspect) Op() Op[Inspected] { return "inspect" }

// Inspected is what a file holds.
type Inspected struct {
	Kind     Kind
	Warnings []Advice

	// Of a capture, or of hex.
	Traffic     Traffic
	Ports       string // those that were read
	HasOtherUDP bool   // there was no message on them, but another port may be worth a try
	GamePorts   string // other ports that have motion messages

	Recordings []Recording // of a /recordcast log
	Log        LogSummary  // of a client's log
	Tables     []table.ID  // of a game file
}

// WarningTexts is the words of the warnings.
func (i Inspected) WarningTexts() []string {
	var texts []string
	for _, warning := range i.Warnings {
		texts = append(texts, warning.Text)
	}
	return texts
}

// LogSummary is what it takes to choose how a client's log is read and checked.
type LogSummary struct {
	Keys       []string // all that it has, the unused ones first
	UnusedKeys []string
	OurNames   []string // those that a key can be given
	LacksInput bool     // it has samples, but does not say what was pressed
}

// DecodeHex finds the messages in pasted hex. If the first is cut off, the reply has it beside the error.
type DecodeHex struct {
	Text string
}

// Op implements [Request].
func (DecodeHex) Op() Op[Inspected] { return "hex" }

// Stretch is a part of a capture or of a /recordcast log.
type Stretch struct {
	Client   int     // of a capture, as an index of its clients
	From, To float64 // seconds
}

// Import turns a stretch of a capture or of a /recordcast log into a scenario.
type Import struct {
	Source
	Stretch
	Table  *table.Table `json:"-"` // to play; nil is the built-in one
	Follow bool         // put the body back on the reported path at each report; otherwise it runs free
}

// Op implements [Request].
func (Import) Op() Op[Imported] { return "import" }

// Imported is a run that was made from real play.
type Imported struct {
	Scenario   *scenario.Scenario `json:"-"`
	Summary    string             // a sentence on how many legs were followed
	Unfollowed []string           // the stretches that were not, one to a line
}

// LoadTable reads one table of the game's file.
type LoadTable struct {
	File File
	ID   table.ID
}

// Op implements [Request].
func (LoadTable) Op() Op[LoadedTable] { return "table" }

// LoadedTable is a whole table, with what was noticed in reading it.
type LoadedTable struct {
	Table    *table.Table `json:"-"`
	Warnings []string     // the entries that were left out, and why
	Checks   []TableCheck // only for the human table
}

// TableCheck sets a fact that others have published about the game's human table beside the file's own.
// If all agree, the file was very likely read rightly.
type TableCheck struct {
	Name, Published, Found string
}

// Agrees reports whether the file has the published figure.
func (c TableCheck) Agrees() bool { return c.Published == c.Found }
