package capture

import (
	"fmt"
	"math"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/motion/wire"
)

// cuts is what was lost from packets that are longer than the capture's snapshot length.
type cuts struct {
	packets int
	longest int   // bytes that were kept of such a frame
	known   int   // motion messages whose start was captured
	unseen  []int // for each packet with fragments whose kind was not captured, their bytes
	suspect []cut // where a message that bears on the player may be missing

	// Of the fragments whose kinds are known. The unseen ones are taken to be like them.
	sampled, sampledBytes, sampledMotion int
}

type cut struct {
	stream
	time float64
}

// loss is a moment at which a message to or from a client may be missing.
type loss struct {
	client int
	time   float64 // as a Record's
	kind   imported.Kind
}

// showsKind reports whether enough of a fragment was captured to tell whether it starts a motion message.
func (f fragment) showsKind() bool {
	const longestOpcode = 12 // bytes; a client's action has its type in the third word
	_, isMotion := wire.KindOf(f.data)
	return isMotion || f.isWhole() || f.index > 0 || len(f.data) >= longestOpcode
}

func (c *cuts) sample(f fragment) {
	if !f.showsKind() {
		return
	}
	c.sampled++
	c.sampledBytes += f.size
	if _, isMotion := wire.KindOf(f.data); isMotion && f.index == 0 {
		c.sampledMotion++
	}
}

// addFragment notes one whose header was captured, but not its end.
func (c *cuts) addFragment(between stream, time float64, f fragment) {
	kind, isMotion := wire.KindOf(f.data)
	switch {
	case !f.showsKind():
		c.addUnseen(between, time, f.size)
	case isMotion && f.index == 0:
		c.known++
		if kind.FromClient() || kind == wire.UpdateMotion {
			c.suspect = append(c.suspect, cut{between, time})
		}
	}
}

// addPacket notes one that was cut, with so many bytes of fragments whose headers were not captured.
func (c *cuts) addPacket(between stream, time float64, unseenBytes int) {
	c.packets++
	if unseenBytes > fragmentHeaderSize {
		c.addUnseen(between, time, unseenBytes)
	}
}

func (c *cuts) addUnseen(between stream, time float64, size int) {
	c.unseen = append(c.unseen, size)
	c.suspect = append(c.suspect, cut{between, time})
}

// warnings counts the lost messages beside those that were kept.
func (c *cuts) warnings(kept int) []string {
	if c.packets == 0 {
		return nil
	}
	lost := c.known + c.estimateUnseen()
	var effect string
	switch {
	case len(c.unseen) > 0 && c.sampled == 0:
		effect = "and no message is left of them"
	case len(c.unseen) > 0:
		effect = fmt.Sprintf("which lost about %d of %d motion messages", lost, kept+lost)
	case lost > 0:
		effect = fmt.Sprintf("which lost %d of %d motion messages", lost, kept+lost)
	default:
		return nil
	}
	return []string{fmt.Sprintf("a snapshot length of %d bytes cut %d of the game's packets short, %s; "+
		"capture again, and keep whole packets", c.longest, c.packets, effect)}
}

// estimateUnseen is how many motion messages the unseen bytes are likely to have held.
func (c *cuts) estimateUnseen() int {
	if c.sampled == 0 {
		return 0
	}
	meanSize := float64(c.sampledBytes) / float64(c.sampled)
	fragments := 0.0
	for _, size := range c.unseen {
		fragments += max(math.Round(float64(size)/meanSize), 1)
	}
	return int(math.Ceil(fragments * float64(c.sampledMotion) / float64(c.sampled)))
}

// losses gives the suspect moments to the clients, by their indexes, with times from the earliest packet.
func (c *cuts) losses(clients map[endpoint]int, earliest float64) []loss {
	var all []loss
	for _, suspect := range c.suspect {
		for _, end := range []endpoint{suspect.from, suspect.to} {
			if client, ok := clients[end]; ok {
				all = append(all, loss{client: client, time: suspect.time - earliest, kind: imported.LostPackets})
			}
		}
	}
	return all
}

// lossesOf is a client's losses, from a time on.
func (c *Capture) lossesOf(client int, from float64) (losses []loss) {
	for _, l := range c.losses {
		if l.client == client && l.time >= from {
			losses = append(losses, l)
		}
	}
	return losses
}
