package process

import "golang.org/x/sys/windows"

// split follows Windows' own rules, under which the backslashes of a path stay.
func split(commandLine string) ([]string, error) {
	return windows.DecomposeCommandLine(commandLine)
}
