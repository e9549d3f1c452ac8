package clientlog

import "fmt"

// Advice is an error, a warning or a hint, with any options that may put it right.
// Its words suit both the page and the command, so they name no flag. The command adds those for Try.
type Advice struct {
	Text string
	Try  Options
}

// Advise words some advice.
func Advise(try Options, format string, args ...any) Advice {
	return Advice{Text: fmt.Sprintf(format, args...), Try: try}
}

func (a Advice) Error() string { return a.Text }

// MarshalText gives the words alone.
func (a Advice) MarshalText() ([]byte, error) { return []byte(a.Text), nil }

// Renaming returns the options that give one key one of our names.
func Renaming(theirs, ours string) Options {
	return Options{Renames: []Rename{{Theirs: theirs, Ours: ours}}}
}
