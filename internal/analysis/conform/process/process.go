// Package process runs a port as a program that answers each line on its standard input with one on its standard output.
package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/text"
)

const (
	maxLineBytes = 16 << 20

	// grace is how long a port has to exit once its input ends, and how long its children may then hold its output open.
	grace = 500 * time.Millisecond
)

// Port is a running program. The errors of its methods complete a sentence that starts with "the port".
type Port struct {
	command *exec.Cmd
	input   io.WriteCloser
	sent    chan struct{} // closed when all that was sent so far has been written
	lines   chan []byte   // its output, without blank lines. It is closed after the port has exited or fault is set
	fault   error
	exited  chan struct{}
}

// Start splits a command line into words, and starts it with no shell. Call End when done.
func Start(commandLine string, stderr io.Writer) (*Port, error) {
	words, err := split(commandLine)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}

	output, outputEnd := io.Pipe()
	command := exec.Command(words[0], words[1:]...)
	command.Stdout = outputEnd
	command.Stderr = withoutReturns{stderr}
	command.WaitDelay = grace
	startInGroup(command)
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("cannot start the port: %w", err)
	}

	p := &Port{command: command, input: input, sent: make(chan struct{}), lines: make(chan []byte), exited: make(chan struct{})}
	close(p.sent)
	go p.readLines(output)
	go func() {
		_ = command.Wait() // ProcessState has the outcome
		close(p.exited)
		_ = outputEnd.Close()
	}()
	return p, nil
}

func (p *Port) readLines(output *io.PipeReader) {
	lines := bufio.NewScanner(text.NewReader(output))
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			p.lines <- bytes.Clone(line)
		}
	}
	p.fault = lines.Err()
	_ = output.Close()
	close(p.lines)
}

// send acts on the port's input in turn, without waiting, since a port that does not read would block it.
func (p *Port) send(act func()) {
	before, done := p.sent, make(chan struct{})
	p.sent = done
	go func() {
		<-before
		act()
		close(done)
	}()
}

// Ask sends a line, and waits for the answer. It returns progress.ErrCancelled if the context ends first.
func (p *Port) Ask(ctx context.Context, question []byte, timeout time.Duration) ([]byte, error) {
	p.send(func() { _, _ = p.input.Write(question) }) // it fails if the port has exited, which is noticed below

	select {
	case line, isOpen := <-p.lines:
		if isOpen {
			return line, nil
		}
		if p.fault != nil {
			return nil, fmt.Errorf("printed a line of more than %d MB", maxLineBytes>>20)
		}
		return nil, fmt.Errorf("ended (%v) without an answer; it should answer each line until its input ends",
			p.command.ProcessState)
	case <-time.After(timeout):
		return nil, fmt.Errorf("gave no answer in %v; it must end each answer with a newline and flush its output, "+
			"and if it is only slow, raise --timeout", timeout)
	case <-ctx.Done():
		return nil, progress.ErrCancelled
	}
}

// Finish ends the port's input, and gives it a moment to exit. It is an error if the port has more to say.
func (p *Port) Finish() error {
	p.send(func() { _ = p.input.Close() })
	select {
	case line, isOpen := <-p.lines:
		if isOpen {
			return fmt.Errorf("printed one line too many: %s; logs belong on standard error", text.Quote(string(line)))
		}
	case <-time.After(grace):
	}
	return nil
}

// End kills the port if it still runs, and on Unix its children too.
func (p *Port) End() {
	kill(p.command.Process)
	for range p.lines {
		continue // its output must be read to the end before it counts as exited
	}
	<-p.exited
}

// withoutReturns drops the carriage returns of Windows' line ends, which would be shown as escapes.
type withoutReturns struct {
	target io.Writer
}

func (w withoutReturns) Write(data []byte) (int, error) {
	_, err := w.target.Write(bytes.ReplaceAll(data, []byte("\r"), nil))
	return len(data), err
}
