package sim

import (
	"slices"

	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/wire"
)

// A list of what happened in one tick is usually short, and the next tick reuses its storage.
// A longer one is never written over, so copies of a world can share it.
const maxReused = 64

// emptied returns one tick's list, ready for the next tick.
func emptied[T any](list []T) []T {
	if len(list) > maxReused {
		return nil
	}
	return list[:0]
}

// forClone returns one tick's list for a copy of the world.
func forClone[T any](list []T) []T {
	if len(list) > maxReused {
		return slices.Clip(list)
	}
	return slices.Clone(list)
}

// mailbox holds one tick's messages.
type mailbox struct {
	messages []Message
	buffer   []byte
}

// add encodes a message and returns its bytes, which are valid until clear.
func (b *mailbox) add(message *wire.Message, work *meter) []byte {
	const fullBuffer = 64 << 10
	if len(b.buffer) > fullBuffer {
		b.buffer = nil // growing it would copy bytes that the earlier messages go on holding
	}
	start := len(b.buffer)
	b.buffer = message.Append(b.buffer)
	data := b.buffer[start:]
	b.messages = fifo.Grow(b.messages, work.copied)
	b.messages = append(b.messages, Message{Kind: message.Kind.String(), Bytes: data})
	return data
}

func (b *mailbox) clear() {
	if len(b.messages) > maxReused {
		*b = mailbox{}
	}
	b.messages = b.messages[:0]
	b.buffer = b.buffer[:0]
}

func (b *mailbox) clone() mailbox {
	if len(b.messages) > maxReused {
		return mailbox{messages: slices.Clip(b.messages)}
	}
	return mailbox{messages: cloneMessages(b.messages)}
}

func cloneMessages(messages []Message) []Message {
	messages = slices.Clone(messages)
	for i := range messages {
		messages[i].Bytes = slices.Clone(messages[i].Bytes)
	}
	return messages
}

func mustDecode(message *wire.Message, data []byte) {
	if err := message.Decode(data); err != nil {
		panic("sim: cannot read a message of its own making: " + err.Error())
	}
}
