package source_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/source"
)

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Fatalf(format string, args ...any)
}

func pick[T any](r *rand.Rand, options ...T) T {
	return options[r.IntN(len(options))]
}

// randomScenario has few ticks, so that many lines share one.
func randomScenario(r *rand.Rand) *scenario.Scenario {
	s := randomplay.Everything(r.Uint64(), 1+r.IntN(15))
	for i := range s.Events {
		s.Events[i].Tick = sim.Tick(r.IntN(20))
	}
	for range r.IntN(3) {
		s.Marks = append(s.Marks, scenario.Mark{Tick: sim.Tick(r.IntN(20)), X: float32(r.IntN(3)), Y: -1.5})
		s.Expects = append(s.Expects, scenario.Expect{
			Tick:   sim.Tick(r.IntN(15)),
			Field:  pick(r, "position.x", "position.y"),
			Value:  pick(r, "1", "-2.50"),
			Within: pick(r, "", "0.1"),
		})
	}
	s.Title = pick(r, "", "A", "bug #1")
	s.Note = pick(r, "", "a", "a\n\nb #2", "c\na")
	s.Lesson = pick(r, "", "", "step 0 why a #3", "step 0 stage b\nstep 0 why a #3\ntry c", "try c")
	s.Rules = pick(r, motion.Retail, motion.ACE)
	s.Compare = pick(r, nil, new(motion.Retail), new(motion.ACE))
	s.End, s.HasEnd = sim.Tick(15+r.IntN(10)), r.IntN(3) > 0
	s.Sort()
	return s
}

// decorate writes a scenario as a person might. Every comment has a number of its own.
func decorate(r *rand.Rand, s *scenario.Scenario) string {
	var typed []string
	for i, canonical := range strings.Split(s.String(), "\n") {
		words := strings.Fields(canonical)
		if len(words) == 0 || words[0] == "title" || words[0] == "note" || words[0] == "#:" {
			typed = append(typed, canonical)
			continue
		}
		if strings.Contains(words[0], ".") {
			milliseconds := strings.ReplaceAll(words[0], ".", "")
			words[0] = pick(r, words[0], words[0]+"s:", milliseconds+" ms", strings.ReplaceAll(words[0], ".", ","))
			words[1] = pick(r, words[1], strings.ToUpper(words[1]))
		}
		statement := pick(r, "", "  ") + strings.Join(words, pick(r, " ", "\t", " = ", "\u00A0"))
		if r.IntN(4) == 0 && (words[0] == "set" || strings.HasSuffix(canonical, " end")) {
			typed = append(typed, statement)
		}
		typed = append(typed, statement+pick(r, "", fmt.Sprintf(" # c%d.", i), fmt.Sprintf("#c%d.", i)))
		if r.IntN(4) == 0 {
			typed = append(typed, pick(r, "", fmt.Sprintf("# : d%d.", i), fmt.Sprintf("# 1 halt d%d.", i)))
		}
	}
	if r.IntN(3) == 0 {
		r.Shuffle(len(typed), func(i, j int) { typed[i], typed[j] = typed[j], typed[i] })
	}
	return fmt.Sprintf(pick(r, "%s", "%s\n", "Look d100.\n```\n%s\n```\nBye d101.\n"), strings.Join(typed, "\n"))
}

func trim(s *scenario.Scenario, from sim.Tick) {
	s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool { return e.Tick < from })
	for i := range s.Events {
		s.Events[i].Tick -= from
	}
	s.Events = slices.Insert(s.Events, 0, sim.Event{Verb: sim.Place, X: 1, Heading: float32(from % 360)})
	s.Marks, s.Expects = nil, nil
	s.End = max(1, s.End-from)
}

// editEvent moves, changes, deletes or adds one event.
func editEvent(r *rand.Rand, s *scenario.Scenario) {
	other := randomScenario(r).Events[0]
	isDeclared := slices.ContainsFunc(s.Targets, func(t sim.Target) bool { return t.Name == other.Target })
	if other.Target != "" && !isDeclared {
		other = sim.Event{Verb: sim.Request}
	}
	if len(s.Events) == 0 || r.IntN(4) == 0 {
		other.Tick = sim.Tick(r.IntN(20))
		s.Events = slices.Insert(s.Events, r.IntN(len(s.Events)+1), other)
		s.Sort()
		return
	}
	i := r.IntN(len(s.Events))
	switch r.IntN(3) {
	case 0:
		s.Events[i].Tick = sim.Tick(r.IntN(20))
	case 1:
		other.Tick = s.Events[i].Tick
		s.Events[i] = other
	default:
		s.Events = slices.Delete(s.Events, i, i+1)
	}
	s.Sort()
}

func randomEdit(r *rand.Rand, s *scenario.Scenario) *scenario.Scenario {
	s = s.Clone()
	switch r.IntN(4) {
	case 0:
		return randomScenario(r)
	case 1:
		trim(s, sim.Tick(r.IntN(10)))
	default:
		editEvent(r, s)
	}
	return s
}

func mustParse(t failer, typed string) (*source.Text, *scenario.Scenario) {
	parsed, s, err := source.Parse(typed, nil)
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, typed)
	}
	return parsed, s
}

// checkWith makes an edit, and checks what holds for every text.
func checkWith(t failer, before *source.Text, target *scenario.Scenario) *source.Text {
	after := before.With(target)
	_, got := mustParse(t, after.String())
	if source.Of(got).String() != source.Of(target).String() {
		t.Fatalf("the text\n%s\nbecame\n%s\nwhich does not parse to\n%s", before, after, target)
	}
	if after.With(target).String() != after.String() {
		t.Fatalf("the same edit again changed\n%s\nto\n%s", after, after.With(target))
	}
	return after
}

var numberedComment = regexp.MustCompile(`[cd]\d+\.`)

func commentsOf(t *source.Text) []string {
	return slices.Sorted(slices.Values(numberedComment.FindAllString(t.String(), -1)))
}

func TestEditsParseToTheirTargetAndKeepEveryComment(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		typed, s := mustParse(t, decorate(r, randomScenario(r)))
		edited := typed
		for range 8 {
			s = randomEdit(r, s)
			edited = checkWith(t, edited, s)
			if !slices.Equal(commentsOf(edited), commentsOf(typed)) {
				t.Fatalf("the comments of\n%s\ndiffer in\n%s", typed, edited)
			}
		}
	})
}

// countMissing counts the lines of a that b lacks.
func countMissing(a, b *source.Text) int {
	spare := map[string]int{}
	for l := range strings.SplitSeq(b.String(), "\n") {
		spare[l]++
	}
	missing := 0
	for l := range strings.SplitSeq(a.String(), "\n") {
		spare[l]--
		if spare[l] < 0 && !strings.Contains(l, "motionlab") { // an event may need a newer format
			missing++
		}
	}
	return missing
}

func TestEditOfOneEventTouchesOneLine(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		before, s := mustParse(t, decorate(r, randomScenario(r)))
		editEvent(r, s)
		after := checkWith(t, before, s)
		if countMissing(before, after) > 1 || countMissing(after, before) > 1 {
			t.Fatalf("more than one line differs between\n%s\nand\n%s", before, after)
		}
	})
}

func TestUntypedTextStaysCanonical(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		s := randomScenario(r)
		written, err := source.Write(s, nil)
		if err != nil {
			t.Fatal(err)
		}
		if r.IntN(2) == 0 {
			written = source.Of(s)
		}
		for range 8 {
			if written.String() != s.String() {
				t.Fatalf("got\n%s\nwant\n%s", written, s)
			}
			s = randomEdit(r, s)
			written = written.With(s)
		}
	})
}

func FuzzWith(f *testing.F) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 0))
		f.Add(decorate(r, randomScenario(r)), randomScenario(r).String())
	}
	f.Add("0 set terrain platforms\r\n1 set lag 5 ms\n1 teleport \xa0-1 0", "1 set run-skill 5\n1 teleport 1 0")
	f.Fuzz(func(t *testing.T, typed, other string) {
		title := source.Title("title " + other)
		retitled := source.WithTitle(typed, title)
		if source.Title(retitled) != title {
			t.Fatalf("the title of %q is not %q", retitled, title)
		}

		s, err := scenario.Parse(typed)
		if err != nil {
			return
		}
		parsed, _ := mustParse(t, typed)
		if parsed.With(s).String() != text.Decode(typed) {
			t.Fatalf("with no edit, the text became %q", parsed.With(s))
		}
		if source.Title(typed) != s.Title {
			t.Fatalf("Title gave %q, and the parser %q", source.Title(typed), s.Title)
		}
		target, err := scenario.Parse(other)
		if err == nil {
			checkWith(t, checkWith(t, parsed, target), s)
		}
	})
}
