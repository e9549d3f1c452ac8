// Command adapter connects a port to "motionlab conform". Copy it into your port's language. To try it:
//
//	motionlab conform --exec "go run ./examples/adapter"
//	motionlab conform --exec "go run ./examples/adapter -rules +no-sidestep-clamp"
//
// The port here is motionlab's own: wherever you see "motion." or "port.", your code goes. The rest is glue.
//
//	main.go         reads a case from each line, and prints its answer
//	interpreter.go  makes a step's call, and reports what can be observed
//	stub.go         is the host that the port calls
//	moveto.go       is all three for the move-to vectors, and is optional
//
// docs/vectors.md describes the protocol.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/acmotion/motionlab/motion"
)

// question is one case.
type question struct {
	Setup  json.RawMessage
	Quirks []string // only a move-to case has this key
	Steps  []json.RawMessage
}

// object is a JSON object. A key that is left out is not compared.
type object = map[string]any

func main() {
	var rules motion.Rules
	flag.TextVar(&rules, "rules", motion.Retail, "plant quirks in the port, such as +no-sidestep-clamp")
	flag.Parse()

	in := json.NewDecoder(os.Stdin)
	out := json.NewEncoder(os.Stdout) // it writes each line at once; in other languages, flush
	for {
		var q question
		err := in.Decode(&q)
		if errors.Is(err, io.EOF) {
			return
		}
		check(err)

		if q.Quirks != nil {
			check(out.Encode(answerMoveTo(q, rules)))
		} else {
			check(out.Encode(answerInterpreter(q, rules)))
		}
	}
}

// layOver reads JSON into a value. A key that is absent leaves its field as it was.
func layOver[T any](value *T, source json.RawMessage) {
	if source != nil {
		check(json.Unmarshal(source, value))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err) // logs go to standard error
	}
}
