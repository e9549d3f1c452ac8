package web

import (
	"encoding/json"
	"errors"
	"math"
	"syscall/js"
	"time"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/jobs"
)

// apiFunction is one function of window.motionlab.
type apiFunction func(argument js.Value) (js.Value, error)

// offerAPIOnceOpen waits for the run in the address, which a program expects to find when the page is ready.
func (p *page) offerAPIOnceOpen() {
	for p.work.Jobs.IsRunning(jobs.Load) {
		p.browser.wait(10 * time.Millisecond)
	}
	p.offerAPI()
}

// offerAPI hands the loader the functions of window.motionlab.
func (p *page) offerAPI() {
	functions := map[string]any{
		"load":  wrapAPI(p.apiLoad),
		"seek":  wrapAPI(p.apiSeek),
		"text":  wrapAPI(p.apiText),
		"link":  wrapAPI(p.apiLink),
		"frame": wrapAPI(p.apiFrame),
	}
	started := window.Get("CustomEvent").New("motionlab-started", map[string]any{"detail": functions})
	window.Call("dispatchEvent", started)
}

// wrapAPI makes a function callable from JavaScript. Go cannot throw, so it returns an Error, which the loader throws.
func wrapAPI(function apiFunction) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		argument := js.Undefined()
		if len(args) > 0 {
			argument = args[0]
		}
		result, err := function(argument)
		if err != nil {
			return window.Get("Error").New(err.Error())
		}
		return result
	})
}

func (p *page) apiLoad(source js.Value) (js.Value, error) {
	if source.Type() != js.TypeString {
		return js.Undefined(), errors.New("load takes a scenario's text, or a link")
	}
	err := p.work.OpenNow(source.String())
	p.work.Notices.Fail(err)
	p.changed()
	return js.Undefined(), err
}

func (p *page) apiSeek(tick js.Value) (js.Value, error) {
	if tick.Type() != js.TypeNumber || math.IsNaN(tick.Float()) {
		return js.Undefined(), errors.New("seek takes a tick number")
	}
	withinLimits := min(max(tick.Float(), 0), float64(scenario.MaxTick))
	p.work.Deck.Seek(sim.Tick(withinLimits))
	p.changed()
	return js.Undefined(), nil
}

func (p *page) apiText(js.Value) (js.Value, error) {
	return js.ValueOf(p.work.Deck.Scenario().String()), nil
}

func (p *page) apiLink(js.Value) (js.Value, error) {
	link, err := p.work.Sharing.LinkNow()
	return js.ValueOf(link), err
}

func (p *page) apiFrame(js.Value) (js.Value, error) {
	data, err := json.Marshal(p.work.Deck.World().Frame())
	if err != nil {
		return js.Undefined(), err
	}
	return window.Get("JSON").Call("parse", string(data)), nil
}
