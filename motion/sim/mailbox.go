package sim

import (
	"slices"

	"github.com/acmotion/motionlab/motion/wire"
)

// mailbox holds one tick's messages, in storage that the next tick reuses.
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
