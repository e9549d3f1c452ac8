package workspace

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Notice is a message over the stage.
type Notice struct {
	Text   string
	Bad    bool
	ToCopy string // shown selected, when the clipboard cannot be written
}

// Notices holds the one message that is showing.
type Notices struct {
	current Notice
}

// Current is the message. Its Text is empty if there is none.
func (n *Notices) Current() Notice { return n.current }

// Tell shows a message that goes away with the next input.
func (n *Notices) Tell(message string) { n.show(Notice{Text: message}) }

// Fail shows an error as a sentence, until it is dismissed. It does nothing for nil.
func (n *Notices) Fail(err error) {
	if err != nil {
		n.show(Notice{Text: sentence(err.Error()), Bad: true})
	}
}

// warn shows some warnings together. It does nothing if there are none.
func (n *Notices) warn(warnings []string) {
	if len(warnings) > 0 {
		n.show(Notice{Text: sentence(strings.Join(warnings, "; ")), Bad: true})
	}
}

// Dismiss takes the message away.
func (n *Notices) Dismiss() { n.current = Notice{} }

func (n *Notices) show(notice Notice) { n.current = notice }

// dismissPassing takes the message away, unless the user has to deal with it.
func (n *Notices) dismissPassing() {
	if !n.current.Bad && n.current.ToCopy == "" {
		n.Dismiss()
	}
}

// sentence gives a message a capital letter and a full stop.
func sentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	rest := strings.TrimSuffix(message[size:], ".")
	return string(unicode.ToUpper(first)) + rest + "."
}
