// Package sim is the whole movement pipeline of one character: keys, the motion
// interpreter, the animation layer, the body, and the messages by which another
// player sees it. Events go in and frames come out.
//
// A [World] is stepped by hand. A [Player] plays a [Script] and seeks in it.
// Time is in ticks of 1/30 s, and the same script gives the same bits on every machine.
package sim
