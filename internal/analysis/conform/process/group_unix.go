//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

// startInGroup gives the port a process group of its own, since "go run" and the like do their work in a child.
func startInGroup(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func kill(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // it fails if all have exited
	_ = leader.Kill()                              // in case it left its group
}
