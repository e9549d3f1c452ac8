package e2e

import (
	"maps"
	"math"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// openHeldBack opens the page from a host that sends half of main.wasm, and the rest when release is called.
func (t *tab) openHeldBack(fragment string) (release func()) {
	t.Helper()
	server, _ := servePage(t)
	name := builtPage(t).Named("main.wasm")
	program := builtPage(t)[name]
	released := make(chan struct{})

	host := http.NewServeMux()
	host.Handle("/", server)
	host.HandleFunc("/"+name, func(w http.ResponseWriter, _ *http.Request) {
		half := len(program) / 2
		_, _ = w.Write(program[:half]) // if the tab has gone, the test has already failed
		select {
		case <-released:
			_, _ = w.Write(program[half:])
		case <-t.Context().Done():
		}
	})

	t.do(chromedp.Navigate(serve(t, host) + fragment))
	t.await(`$("#loading").value > 0.4`)
	return func() {
		close(released)
		t.run("await motionlab.ready; await settled()")
	}
}

// edgesInView gives the left, top, right and bottom of an element, as far as the window shows it.
func (t *tab) edgesInView(selector string) [4]float64 {
	t.Helper()
	return ask[[4]float64](t, `
		const box = $(%s).getBoundingClientRect();
		return [box.left, Math.min(box.top, innerHeight), box.right, Math.min(box.bottom, innerHeight)]`,
		quoted(selector))
}

func TestTheFrameHoldsThePlacesOfThePage(t *testing.T) {
	const mostShift = 16 // in pixels: less than a line of text
	parts := []string{"header", "#stage", ".tracks", ".pipeline", "#hold-key", "#pending-motions"}
	const headings = `return [...document.querySelectorAll(".pipeline .heading h2")].map((h) => h.textContent).join()`

	for _, view := range []struct {
		name          string
		width, height int64
		fragment      string
		setUp         string // a script
	}{
		{name: "a laptop", width: 1280, height: 720},
		{name: "a phone", width: 390, height: 664},
		{name: "an embed", width: 900, height: 600, fragment: "#embed"},
		{name: "dragged borders", width: 1440, height: 900, setUp: `
			localStorage["motionlab.column-width"] = 600;
			localStorage["motionlab.timeline-height"] = 300`},
	} {
		t.Run(view.name, func(t *testing.T) {
			p := newTab(t)
			p.beforeLoad(view.setUp)
			p.resize(view.width, view.height)
			release := p.openHeldBack(view.fragment)

			contains(t, ask[string](p, `return text("header")`), "motionlab", "How Asheron's Call moves a character")
			if bar := p.edgesInView("#loading"); bar[3] <= bar[1] {
				t.Errorf("the progress bar is out of sight, at %v", bar)
			}
			frameHeadings := ask[string](p, headings)
			frame := map[string][4]float64{}
			for _, part := range parts {
				frame[part] = p.edgesInView(part)
			}

			release()
			p.await(`!$(".skeleton") && !$("#loading")`)
			if pageHeadings := ask[string](p, headings); frameHeadings != pageHeadings {
				t.Errorf("the frame's headings are %q, and the page's are %q", frameHeadings, pageHeadings)
			}
			for _, part := range parts {
				edges := p.edgesInView(part)
				for i := range edges {
					if math.Abs(edges[i]-frame[part][i]) > mostShift {
						t.Errorf("%s jumps from %.0f to %.0f; see static/skeleton.css", part, frame[part], edges)
						break
					}
				}
			}
		})
	}
}

func TestAMissingProgramIsReportedOverTheFrame(t *testing.T) {
	p := newTab(t)
	p.expectErrors = true
	files := maps.Clone(builtPage(t))
	delete(files, files.Named("main.wasm"))
	_, address := serveFiles(t, files)

	p.do(chromedp.Navigate(address))
	p.shows("#failure", ".wasm: HTTP 404")
	p.await(`!$("#loading")`)
}

// This failure comes before the page's body has been read.
func TestABrowserWithoutWebAssemblyIsTold(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.beforeLoad("delete window.WebAssembly")

	p.do(chromedp.Navigate(address))
	p.shows("#failure", "WebAssembly switched off")
}

func TestABrowserWithoutJavaScriptIsTold(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	disabled := emulation.SetScriptExecutionDisabledParams{Value: true}
	must(chromedp.Call(p.ctx, emulation.SetScriptExecutionDisabled, disabled))(t)

	p.do(chromedp.Navigate(address))
	p.shows(".scene", "This page needs JavaScript and WebAssembly.")
}
