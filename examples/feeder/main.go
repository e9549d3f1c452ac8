// Command feeder shows how a client under development streams its trace to the
// dev server. Start devserver, open the page, and then:
//
//	go run ./examples/feeder
//
// Its "client" only strafes, and has forgotten retail's sidestep scale. The page should say so.
package main

import (
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/gorilla/websocket"
)

const (
	runRate       = 2.0
	sidestepSpeed = 1 * runRate // the mistake: retail has 1.248 × runRate
	metresPerUnit = 1.2         // covered in a second at a sidestep speed of 1

	frameTime = 50 * time.Millisecond
	runTime   = 3 * time.Second
)

// eventLine says what was pressed, in a scenario's words.
type eventLine struct {
	Time  float64 `json:"time"` // seconds
	Event string  `json:"event"`
}

// frameLine is the client's state. It may have any of the fields in docs/frames.md.
type frameLine struct {
	Time          float64    `json:"time"`     // seconds
	Position      [3]float64 `json:"position"` // metres east, north and up
	Heading       float64    `json:"heading"`  // degrees clockwise from north
	SidestepSpeed float64    `json:"interp.sidestep_speed"`
}

func main() {
	address := flag.String("url", "ws://127.0.0.1:8080/feed", "the dev server's feed")
	flag.Parse()

	conn, response, err := websocket.DefaultDialer.Dial(*address, nil)
	if err != nil {
		log.Fatalf("is devserver running? %v", err)
	}
	_ = response.Body.Close()
	go printReplies(conn)

	send(conn, eventLine{Time: 0, Event: fmt.Sprint("set run-rate ", runRate)})
	send(conn, eventLine{Time: 0, Event: "down strafe-right"})
	for now := time.Duration(0); now < runTime; now += frameTime {
		east := metresPerUnit * sidestepSpeed * now.Seconds()
		send(conn, frameLine{Time: now.Seconds(), Position: [3]float64{east, 0, 0}, SidestepSpeed: sidestepSpeed})
		time.Sleep(frameTime)
	}
	send(conn, eventLine{Time: runTime.Seconds(), Event: "up strafe-right"})

	if err := conn.Close(); err != nil {
		log.Fatal(err)
	}
}

func send[Line eventLine | frameLine](conn *websocket.Conn, line Line) {
	if err := conn.WriteJSON(line); err != nil {
		log.Fatal(err)
	}
}

// printReplies shows what the server sends, which is only ever an error about a line.
func printReplies(conn *websocket.Conn) {
	for {
		_, reply, err := conn.ReadMessage()
		if err != nil {
			return
		}
		log.Printf("%s", reply)
	}
}
