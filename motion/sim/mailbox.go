package sim

import (
	"slices"

	"github.com/acmotion/motionlab/motion/wire"
)

// A list of what happened in one tick is usually short, and the next tick reuses its storage.
// The storage of a longer one is given up.
const maxReused = 64

// emptied returns one tick's list, ready for the next tick.
func emptied[T any](list []T) []T {
	if len(list) > maxReused {
		return nil
	}
	return list[:0]
}

// mailbox holds one tick's messages.
type mailbox struct {
	messages []Message
	buffer   []byte
}

// add encodes a message and returns its bytes, which are valid until clear.
func (b *mailbox) add(message *wire.Message) []byte {
	start := len(b.buffer)
	b.buffer = message.Append(b.buffer)
	data := b.buffer[start:]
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
