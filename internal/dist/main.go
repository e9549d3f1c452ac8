// Command dist writes a release: the static site, and an archive of the two
// programs for each platform. Run it from the checkout, as "make dist" does.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

const (
	allPlatforms    = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64"
	versionVariable = "github.com/acmotion/motionlab/internal/version.stamped"
)

func main() {
	out := flag.String("out", "dist", "the folder to write")
	version := flag.String("version", "(devel)", "what --version will print")
	platforms := flag.String("platforms", allPlatforms, "those to build archives for")
	flag.Parse()

	if err := run(context.Background(), *out, *version, strings.Fields(*platforms)); err != nil {
		log.Fatal(err)
	}
}

// release is one that is being written. Its paths are absolute.
type release struct {
	version string
	root    string // the checkout
	out     string
	scratch string
}

func run(ctx context.Context, out, version string, platforms []string) error {
	out, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "motionlab")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := release{version: version, root: site.Checkout("."), out: out, scratch: scratch}

	files, err := site.Build(ctx, r.root)
	if err != nil {
		return err
	}
	if err := removeOldBuild(r.siteDir()); err != nil {
		return err
	}
	if err := files.Write(r.siteDir()); err != nil {
		return err
	}
	fmt.Println(r.siteDir())

	if err := r.writeOverlay(files); err != nil {
		return err
	}
	for _, platform := range platforms {
		archive, err := r.writeArchive(ctx, platform)
		if err != nil {
			return err
		}
		fmt.Println(archive)
	}
	return nil
}

// removeOldBuild removes the files that an earlier build named by their content, which a new one would not replace.
func removeOldBuild(dir string) error {
	entries, _ := os.ReadDir(dir) // there may be no folder yet
	for _, entry := range entries {
		if !site.IsImmutable(entry.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (r release) siteDir() string {
	return filepath.Join(r.out, "site")
}

func (r release) overlayFile() string {
	return filepath.Join(r.scratch, "overlay.json")
}

// writeOverlay writes the file that shows the compiler the built page inside cmd/devserver,
// so that it can be embedded without being copied into the checkout.
func (r release) writeOverlay(files site.Files) error {
	replace := map[string]string{}
	for name := range files {
		seenAs := filepath.Join(r.root, "cmd", "devserver", "site", name)
		replace[seenAs] = filepath.Join(r.siteDir(), name)
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return err
	}
	return os.WriteFile(r.overlayFile(), overlay, 0o666)
}

// writeArchive builds and packs the programs for one platform, and returns the archive's path.
func (r release) writeArchive(ctx context.Context, platform string) (string, error) {
	name := "motionlab-" + strings.Replace(platform, "/", "-", 1)
	contents := filepath.Join(r.scratch, name)
	programs := filepath.Join(contents, name) // an archive unpacks into a folder of its own name

	_, err := site.Go(ctx, r.root, platform,
		"build", "-trimpath", "-tags=release",
		"-overlay", r.overlayFile(),
		"-ldflags=-s -w -X "+versionVariable+"="+r.version,
		"-o", programs+string(filepath.Separator),
		"./cmd/devserver", "./cmd/motionlab",
	)
	if err != nil {
		return "", err
	}

	pack, extension := packTarGz, ".tar.gz"
	if strings.HasPrefix(platform, "windows") {
		pack, extension = packZip, ".zip"
	}
	var packed bytes.Buffer
	if err := pack(&packed, os.DirFS(contents)); err != nil {
		return "", err
	}
	archive := filepath.Join(r.out, name+extension)
	return archive, os.WriteFile(archive, packed.Bytes(), 0o666)
}

func packZip(w io.Writer, contents fs.FS) error {
	archive := zip.NewWriter(w)
	if err := archive.AddFS(contents); err != nil {
		return err
	}
	return archive.Close()
}

func packTarGz(w io.Writer, contents fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	if err := archive.AddFS(contents); err != nil {
		return err
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return compressed.Close()
}
