package task_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/wire"
	"github.com/acmotion/motionlab/viz"
)

// cross takes a value from one end of an exchange to the other.
func cross[T any](t *testing.T, from, to *task.Codec, value T) (crossed T) {
	t.Helper()
	message, err := from.Encode(&value)
	if err == nil {
		err = to.Decode(message, &crossed, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return crossed
}

func TestARunCrossesWhole(t *testing.T) {
	for seed := range uint64(testkit.Count(50, 500)) {
		sent := task.Export{Scenario: randomplay.Everything(seed, 40), To: 30, Speed: 0.25}
		got := cross(t, new(task.Codec), new(task.Codec), sent)
		if got.Ghost != nil || got.To != 30 || got.Speed != 0.25 {
			t.Fatalf("seed %d: got %+v", seed, got)
		}
		lastFrame := func(e task.Export) string {
			return testkit.JSON(t, sim.NewPlayer(e.Scenario.Script, nil).Seek(e.Scenario.End).Frame())
		}
		if lastFrame(got) != lastFrame(sent) {
			t.Errorf("seed %d: the run ends otherwise after crossing:\n%v", seed, sent.Scenario)
		}
	}
}

func TestATableCrossesOnceAndComesBackAsItself(t *testing.T) {
	whole, err := table.Parse(table.HumanID, strings.Join(table.Human().Lines(), "\n"))
	if err != nil {
		t.Fatal(err)
	}
	s := testkit.Scenario(t, "0 down forward")
	s.Table = whole.Excerpt(whole.Keys()[:3])

	var page, worker task.Codec
	request := cross(t, &page, &worker, task.Check{Table: whole, Input: s})
	if !reflect.DeepEqual(request.Table.Lines(), whole.Lines()) || request.Input.Table.Source() != request.Table {
		t.Error("the worker did not get one table, with the same lines")
	}
	reply := cross(t, &worker, &page, task.Checked{Scenario: request.Input})
	if got := reply.Scenario.Table; got.Source() != whole || !reflect.DeepEqual(got.Lines(), s.Table.Lines()) {
		t.Errorf("the excerpt came back as %v, or before another table", got.Lines())
	}
}

func TestLongListsCrossWhole(t *testing.T) {
	series := func(value float32) tape.Series { return tape.Series{{Tick: 1, Value: value}, {Tick: 9, Value: -value}} }
	trail := task.Trail{
		Places: []task.Place{{Tick: 3, Position: [3]float32{1, 2, 3}, Heading: 45}},
		Path:   tape.Path{{Tick: 3, X: 1, Y: 2}, {Tick: 4, X: 90, Gap: true}},
		Plots:  viz.Client{Speed: series(1), Height: series(2)},
		Legs:   []viz.Leg{{From: 1, To: 2, Fit: viz.Missed, Label: "too slow"}},
	}
	if got := cross(t, new(task.Codec), new(task.Codec), trail); !reflect.DeepEqual(got, trail) {
		t.Errorf("got %+v, want %+v", got, trail)
	}

	traffic := task.Traffic{
		Records: []task.Record{{Time: 0.1, Packet: 700, Client: 1, Untimed: true, Kind: wire.Jump, Bytes: []byte{0, 255}}},
		Clients: []task.Client{{Number: 1, Address: "10.0.0.1:5", Sent: 1, To: 0.1}},
	}
	if got := cross(t, new(task.Codec), new(task.Codec), traffic); !reflect.DeepEqual(got, traffic) {
		t.Errorf("got %+v, want %+v", got, traffic)
	}
}

func TestOnlyWhatLeavesNoDoubtIsObvious(t *testing.T) {
	const link = "https://example.org/#s=1.abc"
	for head, want := range map[string]task.Kind{
		"0 down forward\n1 mistyped":          task.Scenario,
		"# mine\r\n\r\ntitle {a}":             task.Scenario,
		"```\nmotionlab 1\n```":               task.Scenario,
		"\xFF\xFE0\x00 \x00e\x00n\x00d\x00":   task.Scenario,
		"See " + link + " please":             task.Scenario,
		link + "\ndef":                        task.Scenario,
		"0 dwon forward":                      task.Scenario,
		"0000 4c f7":                          task.Unknown,
		"#lesson=queue":                       task.Scenario,
		"## A\n\n[Open it in motionlab](<x>)": task.Scenario,
		` { "motionlab_runs": 1}`:             task.Runs,
		"":                                    task.Unknown,
		"title,time,x\na,0,1":                 task.Unknown,
		"note\ttime\tx\na\t0\t1":              task.Unknown,
		"# from " + link + "\ntime,x\n0,1":    task.Unknown,
		`{"time": 0, "from": "` + link + `"}`: task.Unknown,
	} {
		if got := task.ObviousKind([]byte(head)); got != want {
			t.Errorf("%q is of kind %d, want %d", head, got, want)
		}
	}
}
