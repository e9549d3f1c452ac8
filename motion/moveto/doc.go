// Package moveto carries out a server's orders to walk to, turn to and stick to something. It is the retail
// client's MoveToManager and StickyManager, and the part of its TargetManager that watches, as of client 11.4186.
//
// A [Manager] plans an [Order] as a short queue of nodes, each a turn or the move, and starts and stops
// motions on a [motion.Interpreter] to work through them. It never touches the raw state, so the client
// sends nothing about it. The [Host] supplies the clock, the body and the targets; package sim has a complete one.
//
// In each physics step the host calls, in this order:
//
//   - [Manager.HandleTargetting], for the target's own step;
//   - [Manager.AdjustOffset], before it moves the body;
//   - [Manager.UseTime], once the body has moved, and before the check for completed motions;
//   - [Manager.UseStickTime], last.
//
// Headings are degrees clockwise from north, and lengths are metres. As in package motion, doc comments give
// retail's name and address for each function, and what looks like a mistake is retail's and says so.
package moveto
