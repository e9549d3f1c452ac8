package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/internal/format/gzipped"
	"github.com/acmotion/motionlab/motion/text"
)

// The advice that several kinds share.
const (
	unpackIt   = "unpack it first"
	saveAsPcap = "open it in Wireshark, and save it as pcapng"
	notRead    = "motionlab does not read those"
)

// foreignFormats are kinds of file that users may bring by mistake. They are told apart only to be named.
var foreignFormats = []*Format{
	foreign("zip archive or Office document", "unpack it, or save it as text or CSV", "PK\x03\x04", "PK\x05\x06"),
	foreign("7-Zip archive", unpackIt, "7z\xBC\xAF"),
	foreign("RAR archive", unpackIt, "Rar!\x1A"),
	foreign("file packed with xz, zstd, bzip2 or lz4", unpackIt, "\xFD7zXZ", "\x28\xB5\x2F\xFD", "BZh9", "\x04\x22\x4D\x18"),
	foreign("Network Monitor, snoop or modified pcap capture", saveAsPcap, "GMBU", "snoop\x00", "\x34\xCD\xB2\xA1"),
	foreign("PNG image", notRead, "\x89PNG"),
	foreign("JPEG image", notRead, "\xFF\xD8\xFF"),
	foreign("GIF image", notRead, "GIF87a", "GIF89a"),
	foreign("drawing in SVG", notRead, "<svg "),
	foreign("PDF document", notRead, "%PDF-"),
	foreign("rich text document", "save it as plain text", `{\rtf`),
	foreign("web page", "download the file itself, not the page that shows it", "<!DOCTYPE html", "<!doctype html"),
	refused("binary file of an unknown kind", "if it is meant to be text, save it as UTF-8", isBinary),
}

// otherGzipped is a gzipped file of a kind that is read only plain, if at all.
var otherGzipped = refused("gzipped file that holds no capture or log", unpackIt, gzipped.Recognise)

// foreign is a kind of file that starts with one of some signatures, even if it has been gzipped since.
func foreign(name, advice string, signatures ...string) *Format {
	return refused(name, advice, func(head []byte) bool {
		head = gzipped.Head(head)
		return slices.ContainsFunc(signatures, func(start string) bool { return bytes.HasPrefix(head, []byte(start)) })
	})
}

// refused is a format with a limit of no bytes, so whoever checks the limit gets the error that names it.
func refused(name, advice string, detect func(head []byte) bool) *Format {
	return &Format{Name: name, Detect: detect, ErrTooLarge: fmt.Errorf("this is a %s; %s", name, advice)}
}

// isBinary reports whether a file's start has more control characters than text in any 8-bit encoding would.
// Random bytes have one in nine.
func isBinary(head []byte) bool {
	decoded := text.Decode(string(gzipped.Head(head)))
	decoded = strings.Trim(decoded, "\x00") // a crash can leave a log with a run of zeros at either end
	controls := 0
	for _, r := range decoded {
		if r < ' ' && !strings.ContainsRune("\t\n\x1B", r) {
			controls++
		}
	}
	return controls > 2 && controls > utf8.RuneCountInString(decoded)/20
}
