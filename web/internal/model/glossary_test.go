package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// termsShown adds the terms that the page would offer to explain.
func termsShown(builder *model.Builder, terms map[string]bool) {
	page := builder.Page()
	terms[page.States.Heading.Style.Term] = true
	for _, channel := range page.States.Channels {
		for _, state := range []model.ChannelState{channel.Raw, channel.Interp} {
			terms[state.Command.Term] = true
			terms[state.Speed.Term] = true
		}
	}
	for _, row := range page.Velocity.Rows {
		terms[row.Term] = true
	}
	for _, refusal := range page.Messages.Refusals {
		terms[refusal.Call] = true
	}

	body := builder.Tabs().Body
	switch {
	case body.Why != nil:
		termsInMoment(body.Why.Latest, terms)
		termsInMoment(body.Why.Cause, terms)
	case body.Inside != nil:
		for _, clip := range body.Inside.Clips {
			terms[clip.Basis] = true
		}
	case body.Wire != nil:
		for _, packet := range body.Wire.Packets {
			terms[packet.Term] = true
		}
	}
	delete(terms, "")
}

func termsInMoment(moment *model.Moment, terms map[string]bool) {
	if moment == nil {
		return
	}
	explainThemselves := []motion.CallKind{motion.KindBranch, motion.KindPassed, motion.KindFailed, motion.KindNote}
	for _, row := range moment.Tree.Rows {
		if !slices.Contains(explainThemselves, row.Kind) {
			terms[row.Term] = true
			terms[row.ResultTerm] = true
		}
	}
}

func TestEveryFunctionCommandAndCodeIsExplained(t *testing.T) {
	tabs := []layout.Tab{layout.WhyTab, layout.WhyTab, layout.InsideTab, layout.WireTab}
	terms := map[string]bool{}
	for seed := range uint64(12) {
		run := randomplay.Everything(seed, 60)
		if seed%4 == 0 {
			run = randomplay.OnSlopes(seed, 60)
		}
		builder, work := opened(t, run.String(), 0)
		for tick := range work.Deck.End() {
			work.Deck.Seek(tick)
			work.Layout.ShowRole(sim.Role(seed % 3))
			work.Layout.ShowTab(tabs[int(tick)%len(tabs)])
			work.Sync()
			termsShown(builder, terms)
		}
	}

	if len(terms) < 80 {
		t.Errorf("only %d terms were met, want at least 80", len(terms))
	}
	for term := range terms {
		if _, known := model.Lookup(term); !known {
			t.Errorf("the glossary lacks %q", term)
		}
	}
}

func TestNoTermIsListedTwice(t *testing.T) {
	seen := map[string]bool{}
	for _, term := range model.Terms() {
		if seen[term.Name] {
			t.Errorf("%q is listed twice", term.Name)
		}
		seen[term.Name] = true
	}
}

// wantOwnEntry does not accept an event's entry, which Lookup gives for anything that starts with its verb.
func wantOwnEntry(t *testing.T, name string) {
	t.Helper()
	if term, known := model.Lookup(name); !known || term.Name != name || term.Text == "" {
		t.Errorf("the glossary lacks %q", name)
	}
}

func TestEveryBackquotedNameInALessonIsExplained(t *testing.T) {
	for _, lesson := range course.Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			prose := lesson.Try
			for _, step := range lesson.Steps {
				prose += " " + step.Text
			}
			for _, span := range model.Prose(prose, steering.Keymaps[0]) {
				if span.Kind == model.CodeSpan {
					wantOwnEntry(t, span.Text)
				}
				if span.Kind == model.PlainSpan && strings.ContainsAny(span.Text, "`{}") {
					t.Errorf("%q has a stray backquote, or names no control", span.Text)
				}
			}
		})
	}
}

func TestThePagesOwnWordsAreExplained(t *testing.T) {
	for _, word := range []string{
		"retail", "ACE", "quirk", "clip", "link", "tick", "channel",
		"acdream", "client", "server", "node", "head", "mover", "observer", "ghost", "stance", "emote",
		"modifier", "substate", "edge", "run", "scenario", "expect", "raw state", "launch", "cap",
	} {
		wantOwnEntry(t, word)
	}
}

func TestTheHoldKeyNoneIsNotTakenForAnIdleChannel(t *testing.T) {
	for name, want := range map[string]string{"None": "hold key", "none": "idle"} {
		if term, _ := model.Lookup(name); !strings.Contains(term.Text, want) {
			t.Errorf("%s is explained as %q, which lacks %q", name, term.Text, want)
		}
	}
}
