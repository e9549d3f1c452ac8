//go:build !unix

package process

import (
	"os"
	"os/exec"
)

func startInGroup(*exec.Cmd) {}

func kill(process *os.Process) {
	_ = process.Kill() // it fails if the process has exited
}
