package view_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/ui"
	"github.com/acmotion/motionlab/web/internal/view"
)

// browser does everything at once, and keeps only what is stored.
type browser map[string]string

func (browser) Address() string                         { return "https://example.org/" }
func (browser) Copy(_ string, done func(bool))          { done(true) }
func (browser) Download(string, string, []byte)         {}
func (browser) ChooseFile()                             {}
func (browser) Visit(string)                            {}
func (browser) Background(_ time.Duration, work func()) { work() }
func (browser) Breathe()                                {}
func (browser) Focus(string)                            {}
func (b browser) Load(key string) string                { return b[key] }
func (b browser) Store(key, value string)               { b[key] = value }

func attributes(n *ui.Node, name string) (values []string) {
	for _, a := range n.Attrs {
		if a.Name == name {
			values = append(values, a.Value)
		}
	}
	for _, child := range n.Children {
		values = append(values, attributes(child, name)...)
	}
	return values
}

// A monkey works every control. Nothing may panic, no two handlers may share a
// name, and the parts that a view keeps must equal those that it would build afresh.
func TestAMonkey(t *testing.T) {
	for seed := range uint64(12) {
		a, random := app.New(browser{}), rand.New(rand.NewPCG(seed, 0))
		kept, stage, side, lanes := view.View{App: a}, new(viz.Picture), new(viz.Picture), new(viz.Picture)
		if err := a.Open(randomplay.Everything(seed, 30).String()); err != nil {
			t.Fatal(err)
		}
		for step := range 500 {
			a.Settle()
			page := kept.Page(true)
			if got, want := page.InnerHTML(), (&view.View{App: a}).Page(true).InnerHTML(); got != want {
				at := 0
				for at < min(len(got), len(want)) && got[at] == want[at] {
					at++
				}
				t.Fatalf("seed %d, step %d: a kept part is stale:\n%.300s\nwant\n%.300s", seed, step, got[max(at-150, 0):], want[max(at-150, 0):])
			}
			for _, p := range []*viz.Picture{stage, side, lanes} {
				p.Reset(800, 200)
			}
			a.SetStage()
			a.DrawStage(stage)
			a.DrawSide(side)
			a.DrawTimeline(lanes)

			names := attributes(page, ui.ActionAttr)
			if unique := slices.Compact(slices.Sorted(slices.Values(names))); len(unique) < len(names) {
				t.Fatalf("two handlers share a name in %v", names)
			}
			switch key := a.Keymap.Keys[random.IntN(len(a.Keymap.Keys))]; random.IntN(8) {
			case 0:
				a.KeyDown(key, false)
			case 1:
				a.LetGo(key)
			case 2:
				a.Deck.Advance(0.2)
			case 3:
				a.Grab(random.Float64()*800, random.Float64()*200, random.IntN(4) == 0)
				a.Drag(random.Float64() * 800)
				a.Drop()
			default:
				name := names[random.IntN(len(names))]
				if handle := page.Handler(name); handle != nil && name != "explore" {
					handle([]string{"", "5", "on", "backward", "0 do Wave"}[random.IntN(5)])
				}
			}
			if name := names[random.IntN(len(names))]; random.IntN(4) == 0 && name != "explore" {
				kept.Click(name) // before the page has been drawn again
			}
		}
	}
}

func TestEveryFunctionCommandAndCodeIsExplained(t *testing.T) {
	terms := map[string]bool{}
	for seed := range uint64(12) {
		a, s := app.New(browser{}), randomplay.Everything(seed, 60)
		if err := a.Open(s.String()); err != nil {
			t.Fatal(err)
		}
		for i := range s.End {
			a.Deck.Seek(i)
			a.Role, a.Tab = sim.Role(seed%2), []app.Tab{app.WhyTab, app.WhyTab, app.InsideTab, app.WireTab}[i%4]
			a.Settle()
			var look func(n *ui.Node, plainWords bool)
			look = func(n *ui.Node, plainWords bool) {
				for _, attr := range n.Attrs {
					if attr.Name == ui.TermAttr && !plainWords {
						terms[attr.Value] = true
					}
				}
				class := strings.Join(attributes(&ui.Node{Attrs: n.Attrs}, "class"), "")
				for _, child := range n.Children { // questions, checks and notes explain themselves
					look(child, slices.Contains([]string{"branch", "passed", "failed", "note"}, strings.TrimSuffix(class, " root")))
				}
			}
			look((&view.View{App: a}).Page(true), false)
		}
	}
	for term := range terms {
		if _, known := model.Lookup(term); !known || len(terms) < 80 {
			t.Errorf("the glossary lacks %q, of %d terms", term, len(terms))
		}
	}
}
