//go:build release

package main

import (
	"embed"
	"io/fs"

	"github.com/acmotion/motionlab/internal/devserver"
)

// The release build lays the built page over this folder; see internal/dist.
//
//go:embed site
var built embed.FS

func page() devserver.Page {
	files, _ := fs.Sub(built, "site") // the name is valid
	return devserver.Page{Built: files}
}
