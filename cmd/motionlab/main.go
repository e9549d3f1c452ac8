// Command motionlab plays, explains, compares and converts scenarios.
package main

import (
	"context"
	"os"

	"github.com/acmotion/motionlab/internal/cli"
)

func main() {
	status := cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	os.Exit(status)
}
