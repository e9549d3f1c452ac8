package scenario

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
)

// A version 1 payload is base64url of: its own length in 3 bytes, the run's
// digest in 4, the deflated text, and a CRC-32 of all that. Big-endian throughout.
const (
	lengthSize, digestSize, checksumSize = 3, 4, 4

	// dictionary primes the compressor. It is part of version 1 and must never change.
	dictionary = "teleport halt blur mark set stamina set burden set terrain platforms\nset observer on\nset stance Magic\n" +
		"server Ready\ndo Wave\ndo Crouch\nexpect pending_motions.count refusals.0.code 0x48 state_velocity.x ground_velocity.length " +
		"within expect interp.sidestep_speed expect interp.forward_speed rules compare retail acdream\nmotionlab 1\ntitle note " +
		"set run-skill set jump-skill tap autorun\n tap stop\n down shift\n up shift\n down turn-left\n up turn-left\n down turn-right\n up turn-right\n" +
		" down strafe-left\n up strafe-left\n down strafe-right\n up strafe-right\n down backward\n up backward\n down jump\n up jump\n" +
		".033 .067 .100 .133 .167 .200 .233 .267 .300 end\n0.000 down forward\n up forward\n"
)

var (
	errNoLink  = errors.New("this is not a motionlab link: it has no #s= part")
	errDamaged = errors.New("the link is damaged: some of its characters were changed or lost on the way")
)

// Link returns the address that opens the scenario at a tick, in the copy of the page at base.
func (s *Scenario) Link(base string, tick sim.Tick) string {
	var packed bytes.Buffer
	packed.Write(binary.BigEndian.AppendUint32(make([]byte, lengthSize), s.digest()))
	// Neither the level nor writing to memory can fail.
	deflater, _ := flate.NewWriterDict(&packed, flate.BestCompression, []byte(dictionary))
	_, _ = io.WriteString(deflater, s.String())
	_ = deflater.Close()

	data := packed.Bytes()
	length := len(data) + checksumSize
	data[0], data[1], data[2] = byte(length>>16), byte(length>>8), byte(length)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	base, _, _ = strings.Cut(base, "#")
	return fmt.Sprintf("%s#s=%d.%s&t=%d", base, version, base64.RawURLEncoding.EncodeToString(data), tick)
}

// Opened is a scenario with what its link said about it.
type Opened struct {
	*Scenario
	Tick    sim.Tick // where to pause
	Changed bool     // the run differs from the one that the link's author saw
}

// Open reads scenario text or a link, whichever it is given.
func Open(textOrLink string) (Opened, error) {
	s, err := Parse(textOrLink)
	if err == nil {
		return Opened{Scenario: s}, nil
	}
	// A scenario with a fault must not give way to a link that its note happens to mention.
	var fault *Error
	if errors.As(err, &fault) && fault.Line > 1 && strings.Contains(textOrLink, "motionlab 1") {
		return Opened{}, err
	}
	opened, linkErr := ParseLink(textOrLink)
	if errors.Is(linkErr, errNoLink) && !strings.HasPrefix(strings.TrimSpace(textOrLink), "http") {
		return Opened{}, err
	}
	return opened, linkErr
}

// ParseLink reads a link from any host, as chat or mail may have left it.
func ParseLink(text string) (Opened, error) {
	if len(text) > 2*MaxBytes {
		return Opened{}, ErrTooLarge
	}
	first := errNoLink
	// Markdown and mail often hold a link twice, one copy shortened.
	for rest, tries := unwrap(text), 0; tries < maxCandidates && strings.Contains(rest, "s="); tries++ {
		_, rest, _ = strings.Cut(rest, "s=")
		opened, err := parseFragment(rest)
		if err == nil || errors.Is(err, ErrTooLarge) {
			return opened, err
		} else if errors.Is(first, errNoLink) {
			first = err
		}
	}
	if errors.Is(first, errNoLink) && strings.Contains(text, "#s") {
		first = errors.New("the link is cut off before its scenario begins")
	}
	return Opened{}, first
}

const maxCandidates = 8

// span splits text after its longest prefix made of the given characters.
func span(text, characters string) (prefix, rest string) {
	rest = strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}

const (
	digits = "0123456789"
	// A space in a payload is a line wrap that the address bar has flattened.
	payloadCharacters = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_ >="
)

// parseFragment reads what follows "s=".
func parseFragment(text string) (Opened, error) {
	number, rest := span(text, digits)
	if number == "" || !strings.HasPrefix(rest, ".") {
		return Opened{}, errNoLink
	}
	if n, err := strconv.Atoi(number); err != nil || n > version {
		return Opened{}, fmt.Errorf("the link is in format %.9s, from a newer motionlab; this one reads format %d", number, version)
	} else if n != version {
		return Opened{}, errDamaged
	}
	payload, rest := span(rest[1:], payloadCharacters)
	_, tickText, hasTick := strings.Cut(rest, "&t=")
	data, err := decodePayload(strings.NewReplacer(" ", "", ">", "", "=", "").Replace(payload), hasTick)
	if err != nil {
		return Opened{}, err
	}
	source, err := io.ReadAll(io.LimitReader(flate.NewReaderDict(bytes.NewReader(data[digestSize:]), []byte(dictionary)), MaxBytes+1))
	if err != nil {
		return Opened{}, errDamaged
	}
	s, err := Parse(string(source))
	if err != nil {
		return Opened{}, fmt.Errorf("in the link: %w", err)
	}
	s.Warnings = nil // they were about the author's file
	tickText, _ = span(tickText, digits)
	tick, _ := strconv.Atoi(tickText) // none is 0, and too many digits is the end
	return Opened{s, min(sim.Tick(tick), s.LastTick()), s.digest() != binary.BigEndian.Uint32(data)}, nil
}

// decodePayload checks the length and the checksum, and returns what lies between them.
func decodePayload(payload string, endsProperly bool) ([]byte, error) {
	encoding := base64.RawURLEncoding
	length := lengthSize + digestSize + checksumSize
	if head, err := encoding.DecodeString(payload[:min(len(payload), 4)]); err == nil && len(head) == lengthSize {
		length = max(length, int(head[0])<<16|int(head[1])<<8|int(head[2]))
	}
	need := encoding.EncodedLen(length)
	if len(payload) < need && !endsProperly {
		return nil, fmt.Errorf("the link is cut off: it has %d of its scenario's %d characters; ask for it again, or for the .motion file", len(payload), need)
	} else if len(payload) < need {
		return nil, errDamaged
	}
	data, err := encoding.DecodeString(payload[:need])
	body := length - checksumSize
	if err != nil || crc32.ChecksumIEEE(data[:body]) != binary.BigEndian.Uint32(data[body:]) {
		return nil, errDamaged
	}
	return data[lengthSize:body], nil
}
