package compare_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion"
)

// callsOf reads a tree such as "a ( b=1 c )", in which b has the result 1.
func callsOf(written string) []*motion.Call {
	open := []*motion.Call{{}}
	for word := range strings.FieldsSeq(written) {
		parent := open[len(open)-1]
		switch word {
		case "(":
			open = append(open, parent.Calls[len(parent.Calls)-1])
		case ")":
			open = open[:len(open)-1]
		default:
			name, result, _ := strings.Cut(word, "=")
			parent.Calls = append(parent.Calls, &motion.Call{Name: name, Result: result})
		}
	}
	return open[0].Calls
}

func written(calls []*motion.Call) string {
	var words []string
	for _, call := range calls {
		words = append(words, strings.TrimSuffix(call.Name+"="+call.Result, "="))
		if len(call.Calls) > 0 {
			words = append(words, "(", written(call.Calls), ")")
		}
	}
	return strings.Join(words, " ")
}

func TestOnlyTheCallsThatDifferAreKept(t *testing.T) {
	for _, c := range []struct{ a, b, wantA, wantB string }{
		{"a ( b c )", "a ( b c )", "", ""},
		{"a ( b c ( d=1 e ) f )", "a ( b c ( d=2 e ) f )", "a ( c ( d=1 ) )", "a ( c ( d=2 ) )"},
		{"a=1 ( b )", "a=2 ( b )", "a=1", "a=2"},
		{"a ( b )", "a ( c ( d ) b )", "a", "a ( c ( d ) )"},
		{"a=1 b c=1", "a=2 b c=2", "a=1 c=1", "a=2 c=2"},
		{"a=1 a=2", "a=2", "a=1", ""},
		{"a b", "b a", "b", "b"},
		{"", "a ( b )", "", "a ( b )"},
	} {
		a, b := callsOf(c.a), callsOf(c.b)
		onlyA, onlyB := compare.DifferingCalls(a, b)
		wantEqual(t, c.a+" beside "+c.b, written(onlyA), c.wantA)
		wantEqual(t, c.b+" beside "+c.a, written(onlyB), c.wantB)
		wantEqual(t, "the trees afterwards", written(a)+written(b), c.a+c.b)
	}
}
