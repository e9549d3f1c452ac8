package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
)

// ghostPixels counts the stage's pixels in the ghost's colour, whichever the theme.
const ghostPixels = `(() => {
	const stage = $("#stage");
	const pixels = stage.getContext("2d").getImageData(0, 0, stage.width, stage.height).data;
	let count = 0;
	for (let i = 0; i < pixels.length; i += 4) {
		const red = pixels[i], green = pixels[i+1], blue = pixels[i+2];
		if (red > green + 50 && blue > green + 25 && red > blue) count++;
	}
	return count;
})()`

func TestGhostDiffShrinkAndExplore(t *testing.T) {
	p := openPage(t, "")
	p.click("tab-diff", "against-acdream")
	p.down("KeyD")
	p.shows("#first-difference", "Cause: turn-half-pi")
	p.down("ShiftLeft", "KeyW")
	p.shows("#velocity", "2.60 ≠ 3.12")
	p.await(ghostPixels + " > 50")
	p.up("KeyD", "KeyW", "ShiftLeft")

	p.load(randomplay.Keys(1, 200).String() + "compare retail +charge-double-rate")
	p.click("shrink")
	p.shows("#notice", "Shrunk from 200 events to 1, which still differ")
	p.load("compare ace\n1 end")
	p.click("explore")
	p.shows("#notice", "Found 14 kinds")
	p.click("finding-head-peek-needs-two")
	p.shows("#first-difference", "Cause: head-peek-needs-two")
	p.await(`document.querySelectorAll(".findings .entry").length == 14`)
}

func TestALongJobCanBeCancelled(t *testing.T) {
	p := openPage(t, "")
	p.load("0 down forward\n14000 end")
	p.click("menu-share", "export-json")
	p.click("cancel-job")
	p.shows("#notice", "Exporting was cancelled")
}

func TestLiveFeed(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.open(address)
	if ask[int](p, "return "+ghostPixels) > 0 {
		t.Fatal("there is a ghost before any feed")
	}

	feed := strings.Replace(address, "http", "ws", 1) + "feed"
	conn, response, err := websocket.DefaultDialer.Dial(feed, nil)
	check(t, err)
	defer response.Body.Close()
	defer conn.Close()
	send := func(line string) {
		check(t, conn.WriteMessage(websocket.TextMessage, []byte(line)))
	}

	send(`{"time": 1, "event": "down strafe-right"}`)
	client := testkit.Scenario(t, "rules retail +no-sidestep-scale\n1 down strafe-right\n3 end")
	for frame := range client.Frames {
		position := testkit.JSON(t, frame.Position)
		interp := testkit.JSON(t, frame.Interp)
		send(fmt.Sprintf(`{"tick": %d, "position": %s, "interp": %s}`, frame.Tick, position, interp))
		if frame.Tick == 20 {
			p.shows("#diagnosis", "Clean")
		}
	}
	p.shows("#diagnosis", "behaves like retail + no-sidestep-scale")
	p.await("motionlab.frame().tick == 90 && " + ghostPixels + " > 50")
}

func TestDroppedTrace(t *testing.T) {
	p := openPage(t, "")
	var frames bytes.Buffer
	client := testkit.Scenario(t, "rules retail +run-rate-twice\n0.5 down forward\n2 end")
	for frame := range client.Frames {
		fmt.Fprintf(&frames, `{"tick": %d, "position": %s}`+"\n", frame.Tick, testkit.JSON(t, frame.Position))
	}

	p.chooseFile("mine.jsonl", frames.Bytes())
	p.shows("#notice", "open the scenario that was played first")
	p.load("0.5 down forward\n2 end")
	p.chooseFile("mine2.jsonl", frames.Bytes())
	p.shows("#diagnosis", "behaves like retail + run-rate-twice")
}

func TestAFaultyLogShowsItsRowAndItsLeg(t *testing.T) {
	p := openPage(t, "")
	p.chooseFile("mine.jsonl", []byte(`{"time": 0, "position": [0, 0, 0], "run_rate": 2.375}
{"time": 1, "position": [0, 0, 0]}
{"time": 2, "position": [0, 0, 0], "event": "down forward"}
{"time": 3, "position": [0, 14, 0]}
{"time": 4, "position": [0, 28, 0]}
{"time": 5, "position": [0, 42, 0]}
{"time": 6, "position": [0, 56, 0]}
`))
	p.shows("#diagnosis table", "Pace when running 14.00 m/s 9.50 m/s 3.0 s")
	p.seek(0)
	p.click("verdict-go-0")
	p.await("motionlab.frame().tick == 90")

	const followedLane = 0.93 // of the timeline's height
	p.hover(p.lane(135, followedLane))
	p.shows("#tip", "Differs from retail: too fast")
	p.hover(p.lane(15, followedLane))
	p.shows("#tip", "Moves as retail does")
}

func TestATraceIsReadAnotherWay(t *testing.T) {
	p := openPage(t, "")
	p.chooseFile("mine.csv", []byte("clock,x,y,yaw,event\n0,84,7,0,down turn-right\n0.5,84,7,1.13,\n1,84,7,2.26,\n"))
	p.shows("#diagnosis", `neither "tick" nor "time"`)
	p.choose("log-name", "time")
	p.run(`for (const fold of document.querySelectorAll("#diagnosis details")) fold.open = true`)
	p.shows("#diagnosis", "not understood, and so not compared: yaw")
	p.choose("log-name", "heading")
	p.shows("#diagnosis", "differs from retail")
	p.choose("log-angle-unit", "rad")
	p.shows("#diagnosis", "Clean")
	p.await(ghostPixels + " > 20") // it was logged 84 m away
}

func TestWireAndObserver(t *testing.T) {
	p := openPage(t, "#lesson=on-the-wire")
	p.shows("#message", "raw.forward_speed 1 · left out")
	p.hover(p.centre(`.fields [data-twin="20"]`))
	p.await(`text(".bytes .lit") == "05000045"`)
	p.seek(15)
	p.click("show-everything", "role-observer", "tab-why")
	p.shows("#states", "forward Ready → RunForward 2.375")
	p.shows("#why", "move_to_interpreted_state")

	p.click("tab-wire")
	p.fill("hex", "0x4C-F7-00-00 01 00 00 50 01 00 02 00 01 00 01 00 00 00 3d 00 00 00 00 00")
	p.shows("#message", "UpdateMotion, 24 bytes")
	p.fill("hex", "4cf70000 0100")
	p.shows("#wire", "cut off")
}
