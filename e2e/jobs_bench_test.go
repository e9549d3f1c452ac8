package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/gopacket/gopacket/pcapgo"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
)

// job is one command, and the same work in the page.
type job struct {
	name    string
	command string // with the names of writeInputs, and SCALE for its scale

	// In the page, a file is opened and some controls are clicked. Only the last of those steps is timed.
	file   string
	clicks []string
	done   string // a condition; empty if the page has no such job
}

const downloaded = "window.downloads > 0"

var jobs = []job{
	{"run", "run run.motion", "run.motion", nil, `motionlab.text().includes("down")`},
	{"text", "text run.motion", "run.motion", []string{"menu-share", "save"}, downloaded},
	{"link", "link run.motion", "run.motion", []string{"menu-share", "share-link"}, `text("#notice").includes("clipboard")`},
	{name: "explain", command: "explain run.motion"},
	{"json", "run run.motion --json", "run.motion", []string{"menu-share", "export-json"}, downloaded},
	{"csv", "run run.motion --csv", "run.motion", []string{"menu-share", "export-csv"}, downloaded},
	{"svg", "svg run.motion", "run.motion", []string{"menu-share", "export-svg"}, downloaded},
	{"animate", "animate short.motion", "short.motion", []string{"menu-share", "export-animation"}, downloaded},
	{name: "gif", command: "animate short.motion --gif short.gif"},
	{"diff", "diff run.motion --against acdream", "run.motion", []string{"tab-diff", "against-acdream"}, `text("#diff").includes("ticks")`},
	{
		"shrink", "shrink run.motion --against acdream",
		"run.motion", []string{"tab-diff", "against-acdream", "shrink"}, `text("#notice").includes("Shrunk")`,
	},
	{
		"explore", "explore --against ace --runs SCALE000",
		"short.motion", []string{"tab-diff", "against-ace", "explore"}, `text("#notice").includes("Found")`,
	},
	{"check", "check clean.jsonl", "clean.jsonl", nil, `text("#diagnosis").includes("Clean")`},
	{"diagnose", "check quirk.jsonl", "quirk.jsonl", nil, `text("#diagnosis").includes("turn-half-pi")`},
	{"decode", "decode play.pcap", "play.pcap", nil, `text("#capture").includes("motion messages")`},
	{"import", "import play.pcap --client 1", "play.pcap", []string{"import"}, `motionlab.text().includes("mark")`},
	{name: "conform", command: "conform vectors.jsonl"},
	{name: "table", command: "table"},
}

// writeInputs makes a folder of inputs. At scale 1 they are usual ones: a busy minute, and a capture of a few minutes.
func writeInputs(b *testing.B, scale int) string {
	b.Helper()
	const seed, edgesPerMinute, edgesToAnimate = 77, 120, 5
	run := randomplay.Keys(seed, scale*edgesPerMinute)
	inputs := map[string][]byte{
		"run.motion":    []byte(run.String()),
		"short.motion":  []byte(randomplay.Keys(seed, scale*edgesToAnimate).String()),
		"play.pcap":     repeatCapture(b, testkit.Captured(b, "sample.pcap"), scale),
		"vectors.jsonl": bytes.Repeat(testkit.Read(b, "testdata/conformance/retail.jsonl"), scale),
	}
	for name, rules := range map[string]string{"clean.jsonl": "retail", "quirk.jsonl": "retail +turn-half-pi"} {
		run.Rules = must(motion.ParseRules(rules))(b)
		var log bytes.Buffer
		for _, e := range run.Events {
			fmt.Fprintf(&log, "{\"tick\":%d,\"event\":%q}\n", e.Tick, e)
		}
		check(b, export.JSONLines(&log, run, export.MaxInFile, nil))
		inputs[name] = log.Bytes()
	}

	folder := b.TempDir()
	for name, data := range inputs {
		check(b, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	return folder
}

// repeatCapture plays a capture's packets again and again, ten minutes apart, each time as another client.
func repeatCapture(b *testing.B, capture []byte, times int) []byte {
	b.Helper()
	var repeated bytes.Buffer
	writer := pcapgo.NewWriter(&repeated)
	for i := range times {
		reader := must(pcapgo.NewReader(bytes.NewReader(capture)))(b)
		if i == 0 {
			check(b, writer.WriteFileHeader(reader.Snaplen(), reader.LinkType()))
		}
		for packet, info, err := reader.ReadPacketData(); err == nil; packet, info, err = reader.ReadPacketData() {
			info.Timestamp = info.Timestamp.Add(time.Duration(i) * 10 * time.Minute)
			moveClientPort(packet, uint16(i))
			check(b, writer.WritePacket(info, packet))
		}
	}
	return repeated.Bytes()
}

// moveClientPort adds to the higher port of a UDP packet in IPv4 over Ethernet.
func moveClientPort(packet []byte, by uint16) {
	const portsAt = 14 + 20
	port, other := packet[portsAt:], packet[portsAt+2:]
	if binary.BigEndian.Uint16(port) < binary.BigEndian.Uint16(other) {
		port = other
	}
	binary.BigEndian.PutUint16(port, binary.BigEndian.Uint16(port)+by)
}

// BenchmarkJobs times each job by both roads, at two sizes. The page's time includes loading the worker, if the job needs that.
func BenchmarkJobs(b *testing.B) {
	for _, scale := range []int{1, 10} {
		folder := writeInputs(b, scale)
		for _, j := range jobs {
			b.Run(fmt.Sprintf("%s/x%d", j.name, scale), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(0, "ns/op")
					if j.done != "" && (scale == 1 || !strings.Contains(j.command, "SCALE")) {
						b.ReportMetric(j.timeInPage(b, folder).Seconds()*1000, "page-ms")
					}
					b.ReportMetric(j.timeCommand(b, folder, scale).Seconds()*1000, "command-ms")
				}
			})
		}
	}
}

func (j job) timeCommand(b *testing.B, folder string, scale int) time.Duration {
	b.Helper()
	b.Chdir(folder)
	args := strings.Fields(strings.ReplaceAll(j.command, "SCALE", fmt.Sprint(scale)))
	var stderr strings.Builder
	start := time.Now()
	if status := cli.Main(b.Context(), args, nil, io.Discard, &stderr); status > 1 {
		b.Fatalf("status %d: %s", status, &stderr)
	}
	return time.Since(start)
}

func (j job) timeInPage(b *testing.B, folder string) time.Duration {
	b.Helper()
	p := openPage(b, "")
	p.run(`window.downloads = 0; HTMLAnchorElement.prototype.click = () => window.downloads++`)
	start := time.Now()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{filepath.Join(folder, j.file)}))
	for _, name := range j.clicks {
		p.await(`motionlab.text().includes("down") || $("#capture")`)
		p.await(`!$("[data-do=cancel-job]")`)
		at := p.centre(control(name))
		start = time.Now()
		p.do(chromedp.MouseClickXY(at.X, at.Y))
	}
	p.await("%s", j.done)
	return time.Since(start)
}
