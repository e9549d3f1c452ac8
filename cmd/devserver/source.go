//go:build !release

package main

import (
	"github.com/acmotion/motionlab"
	"github.com/acmotion/motionlab/internal/server"
)

func page() server.Page { return server.Page{Source: motionlab.Source} }
