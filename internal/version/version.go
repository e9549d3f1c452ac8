// Package version says which build this is.
package version

import "runtime/debug"

// stamped is set by the linker in a release build.
var stamped string

// String is the release, or else what the Go toolchain recorded.
func String() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
