// Package notice holds the one message that the page shows the user.
package notice

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/sim"
)

// Offer is something that a notice has a button for. Workspace.Accept does it.
type Offer int

// The offers.
const (
	NoOffer Offer = iota
	OfferUndo
	OfferScript
	OfferDiscardDraft
	OfferLinkWithoutMarks
	OfferFile
)

// Notice is a message at the foot of the column.
type Notice struct {
	Text   string
	Bad    bool
	Offers [2]Offer
	Until  sim.Tick // if not 0, it goes once the user has played up to here

	// ToCopy is shown selected, when the clipboard cannot be written. Each attempt selects it again.
	ToCopy  string
	Attempt int
}

// Notices holds the one message that is showing.
type Notices struct {
	current Notice
}

// Current is the message. Its Text is empty if there is none.
func (n *Notices) Current() Notice { return n.current }

// Tell shows a message that goes away with the next input.
func (n *Notices) Tell(message string) { n.Show(Notice{Text: message}) }

// Fail shows an error as a sentence, until it is dismissed. It does nothing for nil.
func (n *Notices) Fail(err error) {
	if err != nil {
		n.Show(Notice{Text: Sentence(err.Error()), Bad: true})
	}
}

// Warn shows some warnings together. It does nothing if there are none.
func (n *Notices) Warn(warnings []string) {
	if len(warnings) > 0 {
		n.Show(Notice{Text: Sentence(strings.Join(warnings, "; ")), Bad: true})
	}
}

// TellWithUndo shows a message with an Undo button, until it is dismissed.
func (n *Notices) TellWithUndo(message string) {
	n.Show(Notice{Text: message, Offers: [2]Offer{OfferUndo}})
}

// Dismiss takes the message away.
func (n *Notices) Dismiss() { n.current = Notice{} }

// Show replaces the message.
func (n *Notices) Show(notice Notice) { n.current = notice }

// DismissPassing takes the message away, unless the user has to deal with it.
func (n *Notices) DismissPassing() {
	if n.current == (Notice{Text: n.current.Text}) {
		n.Dismiss()
	}
}

// Expire takes the message away if its time is up at a tick of play.
func (n *Notices) Expire(now sim.Tick) {
	if n.current.Until != 0 && now >= n.current.Until {
		n.Dismiss()
	}
}

// Withdraw takes the message away if it makes an offer that no longer stands.
func (n *Notices) Withdraw(offer Offer) {
	if n.Offers(offer) {
		n.Dismiss()
	}
}

// Offers reports whether the message has a button for an offer.
func (n *Notices) Offers(offer Offer) bool { return slices.Contains(n.current.Offers[:], offer) }

// Sentence gives a message a capital letter and a full stop.
func Sentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	message = string(unicode.ToUpper(first)) + message[size:]
	if strings.HasSuffix(message, ".") || strings.HasSuffix(message, "?") {
		return message
	}
	return message + "."
}
