package scenario

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"github.com/acmotion/motionlab/motion/progress"
)

// A payload is base64url of its own length, the run's digest, the deflated text,
// and a CRC-32 of all that. Numbers are big-endian. These are their sizes in bytes.
const (
	lengthSize   = 3
	digestSize   = 4
	checksumSize = 4
)

// dictionary primes the compressor. It is part of version 1 and must never change.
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
