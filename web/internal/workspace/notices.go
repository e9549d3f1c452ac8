package workspace

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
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

// Notice is a message over the stage.
type Notice struct {
	Text   string
	Bad    bool
	Offers [2]Offer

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
func (n *Notices) Tell(message string) { n.show(Notice{Text: message}) }

// Fail shows an error as a sentence, until it is dismissed. It does nothing for nil.
func (n *Notices) Fail(err error) {
	if err != nil {
		n.show(Notice{Text: Sentence(err.Error()), Bad: true})
	}
}

// warn shows some warnings together. It does nothing if there are none.
func (n *Notices) warn(warnings []string) {
	if len(warnings) > 0 {
		n.show(Notice{Text: Sentence(strings.Join(warnings, "; ")), Bad: true})
	}
}

// offerUndo shows a message with an Undo button, until it is dismissed.
func (n *Notices) offerUndo(message string) {
	n.show(Notice{Text: message, Offers: [2]Offer{OfferUndo}})
}

// Dismiss takes the message away.
func (n *Notices) Dismiss() { n.current = Notice{} }

func (n *Notices) show(notice Notice) { n.current = notice }

// dismissPassing takes the message away, unless the user has to deal with it.
func (n *Notices) dismissPassing() {
	if n.current == (Notice{Text: n.current.Text}) {
		n.Dismiss()
	}
}

// withdraw takes the message away if it makes an offer that no longer stands.
func (n *Notices) withdraw(offer Offer) {
	if n.offers(offer) {
		n.Dismiss()
	}
}

func (n *Notices) offers(offer Offer) bool { return slices.Contains(n.current.Offers[:], offer) }

// Sentence gives a message a capital letter and a full stop.
func Sentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	message = string(unicode.ToUpper(first)) + message[size:]
	if strings.HasSuffix(message, ".") || strings.HasSuffix(message, "?") {
		return message
	}
	return message + "."
}

// Accept does what the notice offers, if it still does.
func (w *Workspace) Accept(offer Offer) {
	if !w.Notices.offers(offer) {
		return
	}
	w.Notices.Dismiss()
	switch offer {
	case NoOffer:
		// There is no button for this.
	case OfferUndo:
		w.Deck.Undo()
	case OfferScript:
		w.Layout.ShowTab(ScriptTab)
	case OfferDiscardDraft:
		w.DiscardDraft()
	case OfferLinkWithoutMarks:
		w.Sharing.copyLinkWithoutMarks()
	case OfferFile:
		w.DownloadText()
	}
}
