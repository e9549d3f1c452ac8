//go:build !release

package main

import (
	"github.com/acmotion/motionlab"
	"github.com/acmotion/motionlab/internal/devserver"
)

func page() devserver.Page {
	return devserver.Page{Source: motionlab.Source}
}
