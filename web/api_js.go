package web

import (
	"encoding/json"
	"errors"
	"math"
	"syscall/js"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// offerAPI hands the loader the functions of window.motionlab. Go cannot throw,
// so a function returns an Error and the loader throws it.
func (p *page) offerAPI() {
	a, api := p.app, map[string]any{}
	define := func(name string, call func(argument js.Value) (result any, err error)) {
		api[name] = js.FuncOf(func(_ js.Value, args []js.Value) any {
			result, err := call(append(args, js.Undefined())[0])
			if err != nil {
				return window.Get("Error").New(err.Error())
			}
			return result
		})
	}
	define("load", func(source js.Value) (any, error) {
		if source.Type() != js.TypeString {
			return nil, errors.New("load takes a scenario's text, or a link")
		}
		defer p.changed()
		err := a.Open(source.String())
		a.Fail(err)
		return js.Undefined(), err
	})
	define("seek", func(tick js.Value) (any, error) {
		if tick.Type() != js.TypeNumber || math.IsNaN(tick.Float()) {
			return nil, errors.New("seek takes a tick number")
		}
		defer p.changed()
		a.Deck.Seek(sim.Tick(min(max(tick.Float(), 0), float64(scenario.MaxTick))))
		return js.Undefined(), nil
	})
	define("text", func(js.Value) (any, error) { return a.Scenario().String(), nil })
	define("link", func(js.Value) (any, error) { return a.Link(), nil })
	define("frame", func(js.Value) (any, error) {
		data, err := json.Marshal(a.Deck.World().Frame())
		if err != nil {
			return nil, err
		}
		return window.Get("JSON").Call("parse", string(data)), nil
	})
	window.Call("dispatchEvent", window.Get("CustomEvent").New("motionlab-started", map[string]any{"detail": api}))
}
