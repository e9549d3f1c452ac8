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

const tooShort = "too short for their headers"

func linkName(link linkType) string {
	switch link {
	case 9, 50:
		return "PPP, which is not read"
	case 105, 119, 127, 163:
		return "Wi-Fi radio frames, which are not read"
	default:
		return fmt.Sprintf("of link type %d, which is not read", link)
	}
}

func etherTypeName(etherType uint16) string {
	switch etherType {
	case 0x0806:
		return "ARP"
	case 0x8847, 0x8848:
		return "MPLS, which is not read"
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
		return "in a tunnel or VPN"
	default:
		return fmt.Sprintf("of IP protocol %d", protocol)
	}
}
