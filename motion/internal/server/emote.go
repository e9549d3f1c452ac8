package server

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// unlistedEmotes have the chat-emote bit, yet are not on ACE's list. For most it has the held form instead.
var unlistedEmotes = []string{
	"Akimbo", "BowDeep", "Demonet", "Flatulence", "Kneel", "Plead", "Point", "Pray",
	"Salute", "ShiverState", "Slouch", "Surrender", "TapFoot", "Winded", "Woah",
}

// Finder is the motion table, from which ACE takes an emote's length.
type Finder interface {
	Find(table.Key) table.Answer
}

// playingEmote is the emote that ACE last passed on.
type playingEmote struct {
	command motion.Command
	ends    float64 // in ticks
}

// allowedEmotes picks out the actions that ACE passes on: those on its list, at speed 1.
func allowedEmotes(actions []motion.Action) (allowed []motion.Action) {
	for _, action := range actions {
		isListed := action.Motion.IsChatEmote() && !slices.Contains(unlistedEmotes, action.Motion.String())
		if isListed && action.Speed == 1 {
			allowed = append(allowed, action)
		}
	}
	return allowed
}

// passOn gives each emote a new stamp. A client lists an emote in every message until it has played, so ACE
// guards against repeats. It looks only at the first, and leaves out the whole list while that one is playing.
func (r *Relay) passOn(emotes []motion.Action, style motion.Command, c Context) []motion.Action {
	if len(emotes) == 0 {
		return nil
	}
	first := emotes[0].Motion
	now := float64(c.Tick)
	if first == r.emote.command && now < r.emote.ends {
		return nil
	}

	ticks := float64(emoteSeconds(c.Table, style, first) * second)
	r.emote = playingEmote{command: first, ends: now + ticks}
	for i := range emotes {
		emotes[i].Stamp = uint32(r.nextActionStamp())
	}
	return emotes
}

// emoteSeconds is the length of an emote's link from Ready, or 0 if the table has none.
func emoteSeconds(motions Finder, style, emote motion.Command) float64 {
	link := motions.Find(table.LinkKey(style, motion.Ready, emote)).Entry
	if link == nil {
		link = motions.Find(table.LinkKey(style, table.Anything, emote)).Entry
	}
	if link == nil {
		return 0
	}
	return link.Seconds()
}
