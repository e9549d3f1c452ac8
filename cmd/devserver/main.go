// Command devserver builds and serves the motionlab page.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/acmotion/motionlab/internal/devserver"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := devserver.Command(page()).ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(2) // the command has printed the error
	}
}
