package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// inputFlags name a file to read, in the commands that have them. So may any argument.
var inputFlags = []string{gameFileFlag, "scenario"}

// outputFile is a flag that names a file to write. checkOutputs finds such flags by this type.
type outputFile struct {
	path           string    // empty if the flag was not given
	replacesStdout bool      // with this flag, the command prints nothing
	stream         io.Writer // standard output, if the path leads to the file behind that
}

func (o *outputFile) Type() string   { return "file" }
func (o *outputFile) String() string { return o.path }

func (o *outputFile) Set(path string) error {
	o.path = path
	return nil
}

// usedFile is a file on disk that the command reads or writes.
type usedFile struct {
	role string      // for a message
	info fs.FileInfo // nil for a pipe, a terminal or anything else that stores nothing
}

func fileAt(role, path string) usedFile {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return usedFile{}
	}
	return usedFile{role: role, info: info}
}

// fileBehind is the file to or from which the shell has redirected a standard stream.
func fileBehind(role string, stream any) usedFile {
	file, isFile := stream.(*os.File)
	if !isFile {
		return usedFile{}
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return usedFile{}
	}
	return usedFile{role: role, info: info}
}

func (f usedFile) is(other usedFile) bool {
	return f.info != nil && other.info != nil && os.SameFile(f.info, other.info)
}

func (f usedFile) checkIsNoneOf(others []usedFile) error {
	for _, other := range others {
		if f.is(other) {
			return fmt.Errorf("%s is the same file as %s; write to another", f.role, other.role)
		}
	}
	return nil
}

// checkOutputs runs before every command. It refuses an output that is also an input or another output,
// or that cannot be written.
func (t *tool) checkOutputs(c *cobra.Command, args []string) error {
	used := t.inputsOf(c, args)
	stdout := fileBehind("standard output", t.stdout)
	if err := stdout.checkIsNoneOf(used); err != nil {
		return err
	}
	used = append(used, fileBehind("standard error", t.status))

	var faults []error
	c.Flags().Visit(func(flag *pflag.Flag) {
		output, isOutput := flag.Value.(*outputFile)
		if !isOutput || output.path == "" {
			return
		}
		file := fileAt("--"+flag.Name+" "+output.path, output.path)
		if file.is(stdout) && output.replacesStdout {
			output.stream = t.stdout // as in --gif /dev/stdout > run.gif
			return
		}
		err := file.checkIsNoneOf(append(used, stdout))
		if err == nil {
			err = output.save(nil)
		}
		faults = append(faults, err)
		used = append(used, file)
	})
	return errors.Join(faults...)
}

func (t *tool) inputsOf(c *cobra.Command, args []string) []usedFile {
	names := append([]string{}, args...)
	for _, name := range inputFlags {
		if flag := c.Flags().Lookup(name); flag != nil {
			names = append(names, flag.Value.String())
		}
	}

	var inputs []usedFile
	for _, name := range names {
		if name == stdinName {
			inputs = append(inputs, fileBehind("standard input", t.stdin))
		} else {
			inputs = append(inputs, fileAt("the input "+name, name))
		}
	}
	return inputs
}

// save writes the whole file, or else leaves it as it was. With no data, it only finds out whether it could.
func (o *outputFile) save(data []byte) error {
	info, err := os.Stat(o.path)
	switch {
	case o.stream != nil:
		_, err = o.stream.Write(data)
	case err != nil || info.Mode().IsRegular():
		err = replaceFile(o.path, data)
	case info.IsDir():
		err = errFolder
	case data != nil: // a pipe or a device, which is opened only once since that may wait for a reader
		err = os.WriteFile(o.path, data, 0o666)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: its folder does not exist", o.path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.path, causeOf(err))
	}
	return nil
}

// replaceFile is save for a plain file, which may be new or behind a symbolic link.
func replaceFile(path string, data []byte) error {
	_, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)

	// Opening the file refuses one that is read-only, and gives a new one the mode that the umask allows.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	_ = file.Close() // nothing was written
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}

	err = writeAtomically(target, data, info.Mode().Perm())
	if isNew && (err != nil || data == nil) {
		_ = os.Remove(target) // it is still empty
	}
	return err
}

func writeAtomically(path string, data []byte, mode fs.FileMode) error {
	if data != nil {
		return atomicwriter.WriteFile(path, data, mode)
	}
	writer, err := atomicwriter.New(path, mode)
	if err != nil {
		return err
	}
	return writer.Close() // without a Write, this leaves the file alone
}
