// Package viz draws a run: the stage from above, in up to three views, a jump from the side, and the timeline.
//
// It needs no browser. [Scene.Draw], [Side] and [Timeline.Draw] add shapes to a [Picture], which is only a list.
// The page paints that list on a canvas, and [SVG] writes one out as a file. [Timeline.HitAt] goes the other way,
// from a point to the thing that is drawn there. A [Film] is the pictures of an animation.
package viz
