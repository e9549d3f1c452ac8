package capture

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/motion/wire"
)

// EmptyError is returned for a capture in which no motion message was found. It says what was seen instead.
type EmptyError struct {
	GamePorts   string // other ports that have motion messages, as ParsePorts reads them; it may be empty
	HasOtherUDP bool   // so another port may be worth a try

	message string
}

func (e *EmptyError) Error() string { return e.message }

// survey counts the packets that gave no motion message.
type survey struct {
	onPorts   int            // UDP on the server's ports
	otherUDP  map[uint16]int // by the lower of the two ports, which is most often the service's
	gamePorts map[uint16]int // of those, the ones with a motion message, by the server's port
	others    map[string]int // by what they are
}

func newSurvey() survey {
	return survey{otherUDP: map[uint16]int{}, gamePorts: map[uint16]int{}, others: map[string]int{}}
}

func (s *survey) addUDP(udp udpPacket) {
	for f, rest, ok := cutFragment(fragmentsIn(udp.payload)); ok; f, rest, ok = cutFragment(rest) {
		kind, isMotion := wire.KindOf(f.data)
		if !isMotion {
			continue
		}
		server := udp.from
		if kind.FromClient() {
			server = udp.to
		}
		s.gamePorts[server.port]++
		return
	}
	s.otherUDP[min(udp.from.port, udp.to.port)]++
}

// emptyError lists the commonest kinds of packet, and then the warnings.
func (s *scanner) emptyError(warnings []string) *EmptyError {
	const mostListed = 5
	counts := maps.Clone(s.seen.others)
	if s.seen.onPorts > 0 {
		counts["UDP on those ports"] = s.seen.onPorts
	}
	for port, count := range s.seen.otherUDP {
		counts[fmt.Sprint("UDP on port ", port)] = count
	}
	var gamePorts []string
	for _, port := range slices.Sorted(maps.Keys(s.seen.gamePorts)) {
		counts[fmt.Sprintf("UDP on port %d that looks like the game's", port)] = s.seen.gamePorts[port]
		gamePorts = append(gamePorts, fmt.Sprint(port))
	}

	kinds := slices.Sorted(maps.Keys(counts))
	sort.SliceStable(kinds, func(i, j int) bool { return counts[kinds[i]] > counts[kinds[j]] })
	var listed []string
	rest := 0
	for i, kind := range kinds {
		if i < mostListed {
			listed = append(listed, fmt.Sprintf("%s (%d)", kind, counts[kind]))
		} else {
			rest += counts[kind]
		}
	}
	if rest > 0 {
		listed = append(listed, fmt.Sprintf("others (%d)", rest))
	}

	found := "the capture has no packets"
	if len(listed) > 0 {
		found = fmt.Sprintf("no motion message was found on ports %v; the packets are %s", s.ports, strings.Join(listed, ", "))
	}
	return &EmptyError{
		GamePorts:   strings.Join(gamePorts, ","),
		HasOtherUDP: len(gamePorts)+len(s.seen.otherUDP) > 0,
		message:     strings.Join(append([]string{found}, warnings...), "; "),
	}
}

// leftOut warns of the packets that may hold more of the game's messages than were found.
func (s *survey) leftOut() []string {
	const mostListed = 5
	var unread []string
	for _, kind := range slices.Sorted(maps.Keys(s.others)) {
		if strings.HasSuffix(kind, notRead) {
			unread = append(unread, fmt.Sprintf("%d packets were left out, as they are %s", s.others[kind], kind))
		}
	}
	for _, port := range slices.Sorted(maps.Keys(s.gamePorts)) {
		unread = append(unread, fmt.Sprintf(
			"%d packets that look like the game's were left out, as port %d is not among those that are read", s.gamePorts[port], port))
	}
	if more := len(unread) - mostListed; more > 0 {
		return append(unread[:mostListed], fmt.Sprintf("so were packets of %d more kinds or ports", more))
	}
	return unread
}

const tooShort = "too short for their headers"

// notRead ends the name of each kind of packet that may have the game's traffic inside it.
const notRead = ", which motionlab does not read"

func linkName(link linkType) string {
	switch link {
	case 105, 119, 127, 163:
		return "Wi-Fi radio frames" + notRead
	default:
		return fmt.Sprintf("of link type %d", link) + notRead
	}
}

func etherTypeName(etherType uint16) string {
	switch etherType {
	case 0x0806:
		return "ARP"
	case 0x8847, 0x8848:
		return "MPLS" + notRead
	case 0x8863:
		return "PPPoE discovery"
	default:
		return fmt.Sprintf("of EtherType 0x%04X", etherType)
	}
}

func protocolName(protocol byte) string {
	switch protocol {
	case 1, 58:
		return "ICMP"
	case 6:
		return "TCP"
	case 4, 41, 47, 50:
		return "in a tunnel or VPN" + notRead
	case 43, 44, 51, 60:
		return "IP with extension headers" + notRead
	default:
		return fmt.Sprintf("of IP protocol %d", protocol)
	}
}
