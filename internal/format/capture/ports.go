package capture

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// Ports are the UDP ports that a server uses. The zero value is the usual ones.
type Ports struct {
	ranges []portRange
}

type portRange struct {
	first, last uint16
}

var usualPorts = []portRange{{9000, 10013}}

// ParsePorts reads ports and ranges, such as "19000, 19050-19060". An empty text gives the usual ones.
// A single port brings the next one with it, as a server sends from that.
func ParsePorts(source string) (Ports, error) {
	var ports Ports
	isSeparator := func(r rune) bool { return r == ',' || r == ' ' }
	for _, word := range strings.FieldsFunc(strings.Map(text.Plain, source), isSeparator) {
		firstWord, lastWord, isRange := strings.Cut(word, "-")
		first, err := strconv.ParseUint(firstWord, 10, 16)
		last := min(first+1, math.MaxUint16)
		if err == nil && isRange {
			last, err = strconv.ParseUint(lastWord, 10, 16)
		}
		if err != nil || first == 0 || last < first {
			return Ports{}, fmt.Errorf("%s is not a port from 1 to 65535, nor a range such as 19000-19010", text.Quote(word))
		}
		ports.ranges = append(ports.ranges, portRange{uint16(first), uint16(last)})
	}
	return ports, nil
}

func (p Ports) inForce() []portRange {
	if len(p.ranges) == 0 {
		return usualPorts
	}
	return p.ranges
}

func (p Ports) has(port uint16) bool {
	for _, r := range p.inForce() {
		if port >= r.first && port <= r.last {
			return true
		}
	}
	return false
}

// String is in the form that ParsePorts reads.
func (p Ports) String() string {
	var words []string
	for _, r := range p.inForce() {
		words = append(words, fmt.Sprintf("%d-%d", r.first, r.last))
	}
	return strings.Join(words, ",")
}
