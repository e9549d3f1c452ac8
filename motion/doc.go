// Package motion is the motion interpreter of the retail Asheron's Call client:
// CMotionInterp, as of client 11.4186.
//
// An [Interpreter] turns what was asked for (the [RawState]) into what the body
// will do (the [InterpretedState]), hands each motion to its host, and keeps a
// [Node] in pending_motions until the host reports that motion done. It has no
// clock and draws nothing. The host supplies a [Physics] object and, for a
// character, a [Weenie]; package sim has a complete one.
//
// Doc comments give retail's name for each function and, where known, its
// address. What looks like a mistake is retail's, and says so. The departures
// of other implementations are [Quirk] switches, all off by default, and a
// [Trace] records why each result came about. Its trace points cost a little in every
// call, but without them the explanation would need a second copy of the rules.
package motion
