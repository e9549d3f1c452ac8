//go:build js && wasm

// Command wasm is the page's program.
package main

import "github.com/acmotion/motionlab/web"

func main() { web.Run() }
