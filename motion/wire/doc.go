// Package wire reads and writes the six messages by which an Asheron's Call client and server report motion.
//
// [Message.Decode] and [Message.Append] convert between bytes and a [Message]. [Describe] also says where each
// field lies, for showing a message to a person or writing it as JSON.
//
// On the wire, commands are numbered as in the final (2017) client. Package motion numbers them as in the 2013
// client. [RawStateOf], [StateOf] and the Motion methods convert between the two.
package wire
