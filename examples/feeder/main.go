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

func main() {
	address := flag.String("url", "ws://127.0.0.1:8080/feed", "the dev server's feed")
	flag.Parse()
	conn, response, err := websocket.DefaultDialer.Dial(*address, nil)
	if err != nil {
		log.Fatalf("is devserver running? %v", err)
	}
	_ = response.Body.Close()

	// The server speaks only to complain about a line.
	go func() {
		for {
			_, complaint, err := conn.ReadMessage()
			if err != nil {
				return
			}
			log.Printf("%s", complaint)
		}
	}()
	send := func(format string, args ...any) {
		if err := conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
			log.Fatal(err)
		}
	}

	const runRate, step = 2.0, 0.05
	send(`{"time": 0, "event": "set run-rate %v"}`, runRate)
	send(`{"time": 0, "event": "down strafe-right"}`)
	for frame := range 60 {
		t, speed := float64(frame)*step, 1*runRate // retail: 1.248 × runRate
		send(`{"time": %.2f, "position": [%.3f, 0, 0], "heading": 0, "interp": {"sidestep_speed": %v}}`, t, 1.2*speed*t, speed)
		time.Sleep(step * 1000 * time.Millisecond)
	}
	send(`{"time": 3, "event": "up strafe-right"}`)
	if err := conn.Close(); err != nil {
		log.Fatal(err)
	}
}
