// Command dist writes a release: the static site, and an archive of the two
// programs for each platform. Run it from the checkout, as "make dist" does.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

func main() {
	out := flag.String("out", "dist", "the folder to write")
	version := flag.String("version", "(devel)", "what --version will print")
	platforms := flag.String("platforms", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64", "those to build archives for")
	flag.Parse()
	if err := release(context.Background(), *out, *version, strings.Fields(*platforms)); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, out, version string, platforms []string) error {
	root := site.Checkout(".")
	files, err := site.Build(ctx, root)
	if err != nil {
		return err
	}
	if out, err = filepath.Abs(out); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "motionlab")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// An overlay shows the compiler the built page inside cmd/devserver, without writing there.
	replace := map[string]string{}
	for name := range files {
		replace[filepath.Join(root, "cmd", "devserver", "site", name)] = filepath.Join(out, "site", name)
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	overlayFile := filepath.Join(scratch, "overlay.json")
	if err := cmp.Or(err, files.Write(filepath.Join(out, "site")), os.WriteFile(overlayFile, overlay, 0o666)); err != nil {
		return err
	}
	fmt.Println(filepath.Join(out, "site"))

	for _, platform := range platforms {
		name := "motionlab-" + strings.Replace(platform, "/", "-", 1)
		folder := filepath.Join(scratch, name, name)
		if _, err := site.Go(ctx, root, platform, "build", "-trimpath", "-tags=release", "-overlay", overlayFile, "-o", folder+string(filepath.Separator),
			"-ldflags=-s -w -X github.com/acmotion/motionlab/internal/version.stamped="+version, "./cmd/devserver", "./cmd/motionlab"); err != nil {
			return err
		}
		extension, data, err := pack(filepath.Dir(folder), strings.HasPrefix(platform, "windows"))
		if err := cmp.Or(err, os.WriteFile(filepath.Join(out, name+extension), data, 0o666)); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name+extension))
	}
	return nil
}

func pack(folder string, asZip bool) (extension string, data []byte, err error) {
	var packed bytes.Buffer
	if asZip {
		archive := zip.NewWriter(&packed)
		err = cmp.Or(archive.AddFS(os.DirFS(folder)), archive.Close())
		return ".zip", packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	err = cmp.Or(archive.AddFS(os.DirFS(folder)), archive.Close(), compressed.Close())
	return ".tar.gz", packed.Bytes(), err
}
