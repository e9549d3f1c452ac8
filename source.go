// Package motionlab carries the page's source, so that a devserver installed
// with "go install" can build the page after the checkout is gone.
// The libraries are motion, motion/sim and motion/scenario.
package motionlab

import "embed"

// Source is everything that building cmd/wasm and serving it needs.
//
//go:embed go.mod go.sum cmd/wasm internal motion static viz web
var Source embed.FS
