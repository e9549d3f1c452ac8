//go:build js && wasm

// Command empty is the least that a Vecty page can be. BenchmarkStart measures the real page against it.
package main

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
)

type page struct{ vecty.Core }

func (*page) Render() vecty.ComponentOrHTML { return elem.Body(vecty.Text("Ready")) }

func main() { vecty.RenderBody(&page{}) }
