// Package motionlab carries the page's source, so that a devserver installed
// with "go install" can build the page after the checkout is gone.
// It is no library itself: docs/go.md says which packages are, and what each promises.
package motionlab

import "embed"

// Source is everything that building and serving cmd/wasm and cmd/worker needs.
//
//go:embed go.mod go.sum cmd/wasm cmd/worker internal motion static viz web
var Source embed.FS
