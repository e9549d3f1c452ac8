// Command motionlab plays, explains, compares and converts scenarios.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/acmotion/motionlab/internal/cli"
)

func main() {
	// Fewer collections while a long log is read, unless memory gets short.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(768 << 20)

	status := cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	os.Exit(status)
}
