package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// reader has been given a run as a user gives it, by pasting.
type reader struct {
	*workspace.Workspace
	browser *fakebrowser.Browser
	builder *model.Builder
}

func given(source string) reader {
	browser := fakebrowser.New()
	work := workspace.New(browser, workspace.Options{})
	r := reader{Workspace: work, browser: browser, builder: model.NewBuilder(work)}
	r.OpenPasted(strings.ReplaceAll(source, "; ", "\n"))
	r.card()
	return r
}

// card is the card once all background work is done.
func (r reader) card() model.Card {
	for range 3 {
		r.Sync()
		r.browser.Finish()
	}
	return r.builder.Page().Card
}

const longJump = "set relay ace; set observer on; 0.5 down jump; 0.8 down forward; " +
	"1.2 expect observer.interp.forward RunForward; 1.5 up jump"

func TestAFailureIsSaidInPlainWords(t *testing.T) {
	for source, sentences := range map[string]string{
		string(testkit.Read(t, "examples/sliding.motion")): "At 5.0 s the character moves at 1.56 m/s to the right. Expected: 0 m/s.",

		longJump: "At 1.2 s, as a watcher sees it, the character's forward motion is Ready. Expected: RunForward.",

		"0 down forward; 1 expect ground_velocity.y -2": "At 1.0 s the character moves at 9.5 m/s forward. Expected: 2 m/s backward.",
		"1 expect position.y 13.6 within 0.5": "At 1.0 s the character is 0 m north of the origin. " +
			"Expected: 13.6 m north of the origin, within 0.5 m.",
		"0.067 expect grounded false":      "At 0.07 s the character is on the ground. Expected: in the air.",
		"1 expect pending_motions.1 Wave":  "At 1.0 s the second motion in the queue is missing. Expected: Wave.",
		"1 expect interp.sidestep_speed 3": "At 1.0 s the interpreted sidestep speed is 1. Expected: 3.",
		"1 expect server_copy.heading 90":  "At 1.0 s, in the server's copy, the character's heading is missing. Expected: 90°.",
	} {
		point := given(source).card().Point
		want(t, "the card", point.Sentence+" "+point.Expected, sentences)
	}
}

func TestEveryFieldHasASentence(t *testing.T) {
	const run = "set observer on; 0 do Wave; 0 down forward; "
	frame := given(run + "1 end").Deck.World().Frame()
	for _, f := range field.All(1) {
		for _, path := range []string{f.Path, "observer." + f.Path} {
			value := field.Must(path).Of(frame)
			if value.Kind == field.Absent {
				continue
			}
			isWrong := func(word string) bool {
				_, err := f.Read(word)
				return err == nil && word != value.String()
			}
			words := []string{"true", "false", "Twitch1", "Run", "None", "0x48", "77"}
			point := given(run + "0 expect " + path + " " + words[slices.IndexFunc(words, isWrong)]).card().Point
			want(t, "the field", point.Field, path)
			if strings.Contains(point.Sentence, "_") || !strings.HasPrefix(point.Sentence, "At 0.0 s") {
				t.Errorf("%s gives %q", path, point.Sentence)
			}
		}
	}
}

func TestARunOpensOnItsFailureUnlessItNamesATick(t *testing.T) {
	r := given(longJump)
	want(t, "the tick", r.Deck.Tick(), 36)
	want(t, "the actor", r.Layout.Role(), sim.Remote)
	want(t, "the heading", r.card().Point.Heading, "An expectation fails under retail rules and the ace relay")

	linked := given(r.Deck.Scenario().Link("https://example.org/", 0))
	want(t, "a link's tick", linked.Deck.Tick(), 0)
	want(t, "whether the card offers to go there", linked.card().Point.IsAway, true)

	if err := r.OpenNow(r.Deck.Scenario().String()); err != nil {
		t.Fatal(err)
	}
	want(t, "the tick after motionlab.load", r.Deck.Tick(), 0)
}

func TestSteppingReachesEveryFailure(t *testing.T) {
	r := given("set observer on; 1 expect heading 5; 1 expect heading 5; 2 expect heading 0; 3 expect observer.heading 5")
	want(t, "the heading", r.card().Point.Heading, "3 expectations fail under retail rules")
	for index := range 3 {
		r.Inspector.ChooseFailure(index)
		want(t, "the index", r.card().Point.Index, index)
	}
	want(t, "the tick", r.Deck.Tick(), 90)
	want(t, "the actor", r.Layout.Role(), sim.Remote)
}

func TestTryingOtherRulesLeavesTheRunAlone(t *testing.T) {
	r := given("0 down strafe-right; 1 expect interp.sidestep_speed 2.375; rules retail +no-sidestep-clamp; set run-skill 800")
	r.Inspector.TryOtherRules()
	want(t, "the trial", r.card().Point.Trials[0].Text, "Under retail rules it fails with 3.")

	r = given(longJump)
	r.Inspector.TryOtherRules()
	want(t, "the last trial", r.card().Point.Trials[2].Text, "With the retail relay it passes.")
	want(t, "whether the run is untouched", r.Document.IsUntouched(), true)
}

func TestWhyShowsTheCallsThatMadeTheValue(t *testing.T) {
	r := given("1 down strafe-right; 2 down turn-right; 3 expect interp.sidestep none")
	point := r.card().Point
	r.Inspector.AskWhy(point.Field, point.Tick)
	r.card()
	want(t, "the tick of the calls", r.builder.Tabs().Body.Why.Change.Tick, 30)
}

func TestWithoutAFailureTheDifferenceOrTheNoteLeads(t *testing.T) {
	const run = "note Look; 1 down strafe-right; 2 expect grounded true"
	want(t, "the card's kind", given(run).card().Kind, model.NoteCard)

	r := given("compare retail +no-sidestep-scale; " + run)
	want(t, "the point's kind", r.card().Point.Kind, model.DifferencePoint)
	want(t, "the tick", r.Deck.Tick(), 30)
}

func TestAVerdictLeads(t *testing.T) {
	point := given(string(testkit.Read(t, "examples/my-client.jsonl"))).card().Point
	want(t, "the sentence", point.Sentence, "Your client behaves like retail + no-sidestep-clamp.")
	want(t, "the tick", *point.Verdict.Mismatch, 18)
}

func TestTakingOverKeepsTheFailureTrue(t *testing.T) {
	const run = "0 down turn-right; 1 expect interp.turn none; 2 end"
	r := given(run)
	r.TakeOver()
	want(t, "whether it records", r.Deck.Recording(), true)
	want(t, "the point's kind", r.card().Point.Kind, model.FailurePoint)

	r = given(run)
	r.Deck.Press(sim.Forward) // in the expectation's own tick, where this lets go of the turn
	want(t, "the point's kind after a key", r.card().Point.Kind, model.NoPoint)
}

func TestAFailureSaysWhatIsEstimatedBeforeIt(t *testing.T) {
	want(t, "the caveat before a wave", given("1 expect pending_motions.count 5; 2 do Wave").card().Point.Caveat, "")
	want(t, "the caveat after it", given("0 do Wave; 1 expect pending_motions.count 5").card().Point.Caveat,
		"This may rest on estimated clips; the game file has the real ones.")
}
