//go:build !windows

package process

import (
	"errors"

	"github.com/mattn/go-shellwords"
)

// split follows a POSIX shell's rules for quotes, and expands nothing.
func split(commandLine string) ([]string, error) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(commandLine)
	if err != nil {
		return nil, errors.New("the command has an unclosed quote, or a bracket outside quotes")
	}
	if parser.Position >= 0 {
		return nil, errors.New("the command runs with no shell, so it cannot use ; & | < or > outside quotes")
	}
	return words, nil
}
