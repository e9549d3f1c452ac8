package app

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/progress"
)

// Wire is the Wire tab: the run's own messages, or else pasted ones, or a capture's.
type Wire struct {
	Chosen   int // in the run's messages; it holds while the playhead is on its tick
	Hex      string
	HexFault error
	Pasted   []capture.Record
	Capture  *Capture
}

// Capture is the motion messages of a file. They never leave the page.
type Capture struct {
	Name     string
	Records  []capture.Record
	Warnings []string
	From, To float64 // the stretch to import, in seconds
	Chosen   int
}

// PasteHex decodes what is in the hex field.
func (a *App) PasteHex(text string) {
	w := &a.Wire
	if w.Hex, w.HexFault, w.Pasted = text, nil, nil; strings.TrimSpace(text) == "" {
		return
	}
	data, err := capture.ParseHex(text)
	if err == nil {
		w.Pasted, err = capture.Pasted(data)
	}
	w.HexFault = err
}

func (a *App) readCapture(name string, file io.Reader, _ progress.Func) error {
	records, warnings, err := capture.Read(file)
	if err != nil {
		return err
	} else if len(records) == 0 {
		return errors.New(strings.Join(append([]string{"it holds no motion message"}, warnings...), "; "))
	}
	const usualStretch = 30
	first := records[0].Time
	if i := slices.IndexFunc(records, func(r capture.Record) bool { return r.Kind.FromClient() }); i >= 0 {
		first = records[i].Time
	}
	a.Wire = Wire{Capture: &Capture{Name: name, Records: records, Warnings: warnings, From: math.Floor(first), To: math.Floor(first) + usualStretch}}
	a.Tab, a.Notice = WireTab, Notice{}
	return nil
}

// Import turns the chosen stretch of the capture into the scenario.
func (a *App) Import() {
	c := a.Wire.Capture
	s, err := capture.Import(c.Records, c.From, c.To)
	if a.Fail(err); err == nil {
		a.show(s, 0)
		a.Deck.TogglePlay()
	}
}
