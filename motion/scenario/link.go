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
	"math"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

const (
	digits = "0123456789"

	// payloadCharacters are base64url's, and the three that wrapRemains removes.
	payloadCharacters = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_ >="

	// maxCandidates is how many places in a text are tried as the start of a link.
	maxCandidates = 8

	// maxLinkBytes is the most text in which a link is looked for.
	maxLinkBytes = 2 * MaxBytes
	maxLinkLines = maxLinkBytes / 64 // mail wraps at some 70 characters
)

// wrapRemains removes the characters that mail's line wraps leave in a link, once its lines are joined.
var wrapRemains = strings.NewReplacer(" ", "", ">", "", "=", "")

var (
	errNoLink  = errors.New("this is not a motionlab link: it has no #s= part")
	errDamaged = errors.New("the link is damaged: some of its characters were changed or lost on the way")
)

// Link returns the address that opens the scenario at a tick, in the copy of the page at base.
// It does not check the limits of a link; [Options.Link] does.
func (s *Scenario) Link(base string, tick sim.Tick) string {
	s, _ = Options{}.Carry(s) // only cancelling can fail
	link, _ := Options{}.link(s, s.String(), base, tick)
	return link
}

// Link is [Scenario.Link], but it returns an error in place of a link that could not be opened.
func (o Options) Link(s *Scenario, base string, tick sim.Tick) (string, error) {
	o = o.withinLimits()
	s, err := o.Carry(s)
	if err != nil {
		return "", err
	}
	source := s.String()
	_, err = o.Parse(source)
	if errors.Is(err, progress.ErrCancelled) {
		return "", err
	}
	if err != nil {
		return "", fmt.Errorf("a link to this run could not be opened: %w", err)
	}
	link, err := o.link(s, source, base, tick)
	if err != nil {
		return "", err
	}
	if len(link) > maxLinkBytes {
		return "", fmt.Errorf("the link would be longer than the limit of %d MB", maxLinkBytes>>20)
	}
	return link, nil
}

// link makes the link of a scenario whose text is source.
func (o Options) link(s *Scenario, source, base string, tick sim.Tick) (string, error) {
	played := newDigest()
	if _, err := play(s, played.add, o.OnProgress); err != nil {
		return "", err
	}
	page, _, _ := strings.Cut(base, "#")
	payload, err := encodePayload(source, played.whole(), o.OnProgress)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s#s=%d.%s&t=%d", page, s.version(), payload, tick), nil
}

// ParseLink reads a link from any host, as chat or mail may have left it.
func ParseLink(source string) (Opened, error) {
	return Options{}.parseLink(source)
}

func (o Options) parseLink(source string) (Opened, error) {
	if len(source) > maxLinkBytes {
		return Opened{}, ErrTooLarge
	}
	source = text.Decode(source)

	// Markdown and mail often hold a link twice, one copy shortened. So each "s=" is tried in turn.
	firstErr := errNoLink
	rest := unwrap(source)
	for range maxCandidates {
		_, fragment, found := strings.Cut(rest, "s=")
		if !found {
			break
		}
		opened, err := o.parseFragment(fragment)
		if err == nil || errors.Is(err, ErrTooLarge) || errors.Is(err, progress.ErrCancelled) {
			return opened, err
		}
		if errors.Is(firstErr, errNoLink) {
			firstErr = err
		}
		rest = fragment
	}

	if errors.Is(firstErr, errNoLink) && strings.Contains(source, "#s") {
		return Opened{}, errors.New("the link is cut off before its scenario begins")
	}
	return Opened{}, firstErr
}

// parseFragment reads what follows "s=": the format, a dot, the payload, and perhaps "&t=" and a tick.
func (o Options) parseFragment(fragment string) (Opened, error) {
	format, rest := cutWhile(fragment, digits)
	rest, hasDot := strings.CutPrefix(rest, ".")
	if format == "" || !hasDot {
		return Opened{}, errNoLink
	}
	n, err := strconv.Atoi(format)
	if err != nil || n > newestVersion {
		const message = "the link is in format %.9s, from a newer motionlab; this one reads up to format %d"
		return Opened{}, fmt.Errorf(message, format, newestVersion)
	}
	if n < firstVersion {
		return Opened{}, errDamaged
	}

	payload, rest := cutWhile(rest, payloadCharacters)
	_, rest, hasTick := strings.Cut(rest, "&t=")
	payload = wrapRemains.Replace(payload)
	source, stated, err := decodePayload(payload, hasTick)
	if err != nil {
		return Opened{}, err
	}
	s, err := o.Parse(source)
	if errors.Is(err, progress.ErrCancelled) {
		return Opened{}, err
	}
	if err != nil {
		return Opened{}, fmt.Errorf("in the link: %w", err)
	}
	s.Warnings = nil // they are about the author's file, which the reader cannot fix

	played := newDigest()
	last, err := o.playOpened(s, played.add)
	if err != nil {
		return Opened{}, err
	}
	allMatch := stated == played.whole()
	moverMatches := stated == uint32(played.mover)

	tickDigits, _ := cutWhile(rest, digits)
	tick, _ := strconv.Atoi(tickDigits) // no digits give 0, and too many give the largest int
	return Opened{
		Scenario: s,
		Tick:     min(sim.Tick(tick), last),
		Changed:  !allMatch && !moverMatches,
		IsLink:   true,
		HasTick:  tickDigits != "",

		OldObserver: !allMatch && moverMatches,
	}, nil
}

// cutWhile splits source after its longest prefix made of the given characters.
func cutWhile(source, characters string) (prefix, rest string) {
	rest = strings.TrimLeft(source, characters)
	return source[:len(source)-len(rest)], rest
}

// A payload is base64url of its own length, the run's digest, the deflated text,
// and a CRC-32 of all that. Numbers are big-endian. These are their sizes in bytes.
const (
	lengthSize   = 3
	digestSize   = 4
	checksumSize = 4
)

// dictionary is the compressor's preset dictionary. It is part of version 1 and must never change.
const dictionary = "" +
	"teleport halt blur mark set stamina set burden set terrain platforms\nset observer on\nset stance " +
	"Magic\nserver Ready\ndo Wave\ndo Crouch\nexpect pending_motions.count refusals.0.code 0x48 " +
	"state_velocity.x ground_velocity.length within expect interp.sidestep_speed expect " +
	"interp.forward_speed rules compare retail acdream\nmotionlab 1\ntitle note set run-skill set " +
	"jump-skill tap autorun\n tap stop\n down shift\n up shift\n down turn-left\n up turn-left\n down " +
	"turn-right\n up turn-right\n down strafe-left\n up strafe-left\n down strafe-right\n up " +
	"strafe-right\n down backward\n up backward\n down jump\n up jump\n.033 .067 .100 .133 .167 .200 " +
	".233 .267 .300 end\n0.000 down forward\n up forward\n"

var payloadEncoding = base64.RawURLEncoding

func encodePayload(source string, digest uint32, onProgress progress.Func) (string, error) {
	var deflated bytes.Buffer
	// The level is valid and the writer is memory, so only cancelling can fail.
	deflater, _ := flate.NewWriterDict(&deflated, flate.BestCompression, []byte(dictionary))
	if _, err := io.Copy(deflater, onProgress.Reader(strings.NewReader(source), len(source))); err != nil {
		return "", err
	}
	_ = deflater.Close()

	length := lengthSize + digestSize + deflated.Len() + checksumSize
	data := []byte{byte(length >> 16), byte(length >> 8), byte(length)}
	data = binary.BigEndian.AppendUint32(data, digest)
	data = append(data, deflated.Bytes()...)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return payloadEncoding.EncodeToString(data), nil
}

// decodePayload undoes encodePayload, and ignores any text after the payload's own length.
// A short payload was cut off, unless the link's end is there: then it lost something in the middle.
func decodePayload(payload string, hasLinkEnd bool) (source string, digest uint32, err error) {
	length := max(statedLength(payload), lengthSize+digestSize+checksumSize)
	characters := payloadEncoding.EncodedLen(length)
	if len(payload) < characters {
		if hasLinkEnd {
			return "", 0, errDamaged
		}
		return "", 0, fmt.Errorf("the link is cut off: it has %d of its scenario's %d characters; "+
			"ask for it again, or for the .motion file", len(payload), characters)
	}

	data, err := payloadEncoding.DecodeString(payload[:characters])
	if err != nil || len(data) != length {
		return "", 0, errDamaged
	}
	body, checksum := data[:length-checksumSize], data[length-checksumSize:]
	if crc32.ChecksumIEEE(body) != binary.BigEndian.Uint32(checksum) {
		return "", 0, errDamaged
	}

	digest = binary.BigEndian.Uint32(body[lengthSize:])
	deflated := bytes.NewReader(body[lengthSize+digestSize:])
	inflater := flate.NewReaderDict(deflated, []byte(dictionary))
	var inflated strings.Builder
	_, err = io.Copy(&inflated, io.LimitReader(inflater, MaxBytes+1)) // one more, so that Parse refuses it
	if err != nil {
		return "", 0, errDamaged
	}
	return inflated.String(), digest, nil
}

// statedLength reads the length at the start of a payload. It is 0 if there is none to read.
func statedLength(payload string) int {
	characters := payloadEncoding.EncodedLen(lengthSize)
	if len(payload) < characters {
		return 0
	}
	head, err := payloadEncoding.DecodeString(payload[:characters])
	if err != nil {
		return 0
	}
	return int(head[0])<<16 | int(head[1])<<8 | int(head[2])
}

const (
	fnvOffset = 2166136261
	fnvPrime  = 16777619

	// digestedNodes bounds the cost of a frame. The older nodes were digested when they were the newest.
	digestedNodes = 16
)

// digest is a hash of the position, heading, two states and pending_motions of every frame.
// Links carry one, so the way that it is computed must never change.
type digest struct {
	mover     hash // all that the first release's links cover
	copies    hash // the observer and the server's copy
	hasCopies bool
}

func newDigest() *digest {
	return &digest{mover: fnvOffset, copies: fnvOffset}
}

func (d *digest) add(f *sim.Frame) {
	d.mover.frame(f)
	d.copies.frame(f.Observer)
	d.copies.frame(f.ServerCopy)
	d.hasCopies = f.Observer != nil || f.ServerCopy != nil
}

// whole is the figure that a link carries. Without copies it is the mover's.
func (d *digest) whole() uint32 {
	whole := d.mover
	if d.hasCopies {
		whole.words(uint32(d.copies))
	}
	return uint32(whole)
}

// frame hashes one actor's frame, if there is one.
func (h *hash) frame(f *sim.Frame) {
	if f == nil {
		return
	}
	raw, interp := &f.Raw, &f.Interp
	h.words(
		math.Float32bits(f.Position[0]), math.Float32bits(f.Position[1]), math.Float32bits(f.Position[2]), math.Float32bits(f.Heading),
		uint32(raw.HoldKey), uint32(raw.ForwardHoldKey), uint32(raw.SidestepHoldKey), uint32(raw.TurnHoldKey),
		uint32(raw.Style), uint32(raw.Forward), uint32(raw.Sidestep), uint32(raw.Turn),
		uint32(interp.Style), uint32(interp.Forward), uint32(interp.Sidestep), uint32(interp.Turn),
		math.Float32bits(raw.ForwardSpeed), math.Float32bits(raw.SidestepSpeed), math.Float32bits(raw.TurnSpeed),
		math.Float32bits(interp.ForwardSpeed), math.Float32bits(interp.SidestepSpeed), math.Float32bits(interp.TurnSpeed),
		uint32(len(raw.Actions)), uint32(len(interp.Actions)), uint32(len(f.PendingMotions)),
	)

	first := max(len(f.PendingMotions)-digestedNodes, 0)
	for _, node := range f.PendingMotions[first:] {
		h.words(node.Context, uint32(node.Motion), uint32(node.JumpError))
	}
}

// hash is FNV-1a by words, with a shift so that high bits reach the low ones.
type hash uint32

func (h *hash) words(words ...uint32) {
	sum := *h
	for _, word := range words {
		sum = (sum ^ hash(word)) * fnvPrime
		sum ^= sum >> 15
	}
	*h = sum
}
