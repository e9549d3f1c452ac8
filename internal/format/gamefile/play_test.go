package gamefile_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

func playedWith(s *scenario.Scenario, motions *table.Table) *scenario.Scenario {
	s = s.Clone()
	s.Table = motions
	return s
}

// framesOf leaves out the mark of a gap, which only the built-in table has.
func framesOf(t *testing.T, s *scenario.Scenario) (frames []string) {
	t.Helper()
	for frame := range s.Frames {
		frames = append(frames, strings.ReplaceAll(testkit.JSON(t, frame), `,"not_modelled":true`, ""))
	}
	return frames
}

func checkFrames(t *testing.T, name string, got, want []string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d frames, want %d", name, len(got), len(want))
	}
	for tick := range want {
		if got[tick] != want[tick] {
			t.Fatalf("%s: tick %d is\n%s\nwant\n%s", name, tick, got[tick], want[tick])
		}
	}
}

// likeSource returns a check that both samples play a scenario as the table that they were written from does.
func likeSource(t *testing.T) func(name string, s *scenario.Scenario) {
	t.Helper()
	source := sampleSource(t)
	final := loadSample(t, "sample.dat", table.HumanID).Table
	older := loadSample(t, "sample-2013.dat", table.HumanID).Table
	return func(name string, s *scenario.Scenario) {
		want := framesOf(t, playedWith(s, source))
		checkFrames(t, "sample.dat, "+name, framesOf(t, playedWith(s, final)), want)
		checkFrames(t, "sample-2013.dat, "+name, framesOf(t, playedWith(s, older)), want)
	}
}

func observedPlay(seed uint64, stance motion.Command) *scenario.Scenario {
	s := randomplay.Everything(seed, 80)
	s.Settings = s.Settings.With(sim.Stance.ToWord(stance.String()), sim.Observer.ToWord("on"))
	return s
}

func TestTheSamplesPlayLikeTheirSourceInEveryStance(t *testing.T) {
	check := likeSource(t)
	seed := uint64(0)
	for _, stance := range table.Human().Styles() {
		for range testkit.Count(1, 10) {
			seed++
			check(fmt.Sprintf("%v, seed %d", stance, seed), observedPlay(seed, stance))
		}
	}
}

func TestTheSamplesPlayEveryCommandLikeTheirSource(t *testing.T) {
	check := likeSource(t)
	for _, key := range table.Human().Keys() {
		if key.Part != table.LinkPart && key.Part != table.CyclePart {
			continue
		}
		// At speed 10, nearly all end within the run.
		source := fmt.Sprintf("set stance %v\n", key.Style)
		if key.From != table.Anything {
			source += fmt.Sprintf("0 server %v 10\n", key.From)
		}
		source += fmt.Sprintf("0.2 server %v 10\n0.7 end", key.To)
		check(key.String(), testkit.Scenario(t, source))
	}
}

// pose gathers root frames with whole quaternions, as the client does. It shares no code with the product.
type pose struct {
	position mgl64.Vec3
	rotation mgl64.Quat
}

// rootRow is x, y and z, and then a quaternion's w, x, y and z.
type rootRow [7]float64

func (r rootRow) split() (mgl64.Vec3, mgl64.Quat) {
	return mgl64.Vec3{r[0], r[1], r[2]}, mgl64.Quat{W: r[3], V: mgl64.Vec3{r[4], r[5], r[6]}}.Normalize()
}

func (p *pose) forward(row rootRow) {
	move, turn := row.split()
	p.position = p.position.Add(p.rotation.Rotate(move))
	p.rotation = p.rotation.Mul(turn)
}

func (p *pose) reverse(row rootRow) {
	move, turn := row.split()
	p.rotation = p.rotation.Mul(turn.Conjugate())
	p.position = p.position.Sub(p.rotation.Rotate(move))
}

func (p *pose) check(t *testing.T, frame *sim.Frame) {
	t.Helper()
	facing := p.rotation.Rotate(mgl64.Vec3{0, 1, 0})
	heading := mgl64.RadToDeg(math.Atan2(facing.X(), facing.Y()))
	if off := math.Remainder(float64(frame.Heading)-heading, 360); math.Abs(off) > 1e-3 {
		t.Errorf("tick %d: the heading is %v, want %.4f", frame.Tick, frame.Heading, heading)
	}
	position := mgl64.Vec3{float64(frame.Position.X()), float64(frame.Position.Y()), float64(frame.Position.Z())}
	if position.Sub(p.position).Len() > 1e-5 {
		t.Errorf("tick %d: the position is %v, want %v", frame.Tick, position, p.position)
	}
}

func rootRows(t *testing.T, animation string) []rootRow {
	t.Helper()
	var sample struct {
		Animations map[string]struct{ Root []rootRow }
	}
	if err := json.Unmarshal(testkit.GameFile(t, "sample.json"), &sample); err != nil {
		t.Fatal(err)
	}
	return sample.Animations[animation].Root
}

func playCreature(t *testing.T, source string) *sim.Player {
	t.Helper()
	s := playedWith(testkit.Scenario(t, source), loadSample(t, "sample.dat", creatureID).Table)
	return sim.NewPlayer(s.Script, nil)
}

// The turn is a loop of 18 frames, one to a tick, and has no omega.
func TestTheCreatureTurnsByRootRotationAlone(t *testing.T) {
	rows := rootRows(t, "0x0300F005")
	right := playCreature(t, "set run-by-default off\n0 down turn-right")
	want := pose{rotation: mgl64.QuatIdent()}
	for tick := range 100 {
		frame := tick % len(rows)
		if frame == len(rows)-1 {
			frame = 0 // played forward, a loop applies its first frame in place of its last
		}
		want.forward(rows[frame])
		want.check(t, right.Seek(sim.Tick(tick+1)).Frame())
	}

	left := playCreature(t, "set run-by-default off\n0 down turn-left")
	want = pose{rotation: mgl64.QuatIdent()}
	for tick := range 100 {
		want.reverse(rows[len(rows)-1-tick%len(rows)])
		want.check(t, left.Seek(sim.Tick(tick+1)).Frame())
	}
}

// The cheer plays 24 frames, one to a tick, and then goes back from 17 to 6 at twice the rate.
func TestTheCreaturesCheerCurvesAndPartlyComesBack(t *testing.T) {
	rows := rootRows(t, "0x0300F006")
	player := playCreature(t, "0 do Cheer")
	want := pose{rotation: mgl64.QuatIdent()}
	for frame := range 23 { // the last is never applied
		want.forward(rows[frame])
		want.check(t, player.Seek(sim.Tick(frame+1)).Frame())
	}
	for tick, frame := sim.Tick(25), 17; frame > 6; tick, frame = tick+1, frame-2 {
		want.reverse(rows[frame])
		want.reverse(rows[frame-1])
		want.check(t, player.Seek(tick).Frame())
	}

	end := player.Seek(2 * sim.Second).Frame()
	want.check(t, end)
	if len(end.PendingMotions) > 0 {
		t.Errorf("after the cheer, %v is still pending", end.PendingMotions)
	}
	t.Logf("the cheer ends at %v, facing %v", end.Position, end.Heading)
}

// creaturePlay is random play in which the creature's own commands take the place of those that it lacks.
func creaturePlay(seed uint64, creature *table.Table) *scenario.Scenario {
	var own []motion.Command
	for _, key := range creature.Keys() {
		if key.Part == table.LinkPart && key.To != motion.Dead {
			own = append(own, key.To)
		}
	}
	styles := creature.Styles()
	s := playedWith(observedPlay(seed, styles[int(seed)%len(styles)]), creature)
	for i, event := range s.Events {
		isCommand := event.Verb == sim.Do || event.Verb == sim.Server
		if isCommand && i%4 != 0 {
			s.Events[i].Command = own[(i+int(seed))%len(own)]
		}
	}
	return s
}

func TestTheCreaturesQueuesStayInStep(t *testing.T) {
	creature := loadSample(t, "sample.dat", creatureID).Table
	for seed := range uint64(testkit.Count(60, 600)) {
		s := creaturePlay(seed, creature)
		for i := range s.Events {
			// This alone can start an action in mid-walk. Retail's count for an action leaves out the cycle
			// that resumes, so the first of the two clips of this creature's walk would be awaited by no node.
			s.Events[i].AsForward = false
		}
		sim.NewPlayer(s.Script, func(w *sim.World) {
			if fault := queueFault(w); fault != "" {
				t.Fatalf("seed %d, tick %d: %s", seed, w.Tick(), fault)
			}
		}).Seek(s.End)
	}
}

func queueFault(w *sim.World) string {
	frame := w.Frame()
	isSame := func(node motion.Node, animation sim.Animation) bool { return node.Motion == animation.Motion }
	if !slices.EqualFunc(frame.PendingMotions, frame.PendingAnimations, isSame) {
		return fmt.Sprintf("the queues are %v and %v", frame.PendingMotions, frame.PendingAnimations)
	}

	detail := w.Detail(sim.Mover)
	awaited := -detail.ClipsEnded
	for _, node := range frame.PendingAnimations {
		awaited += node.Count
	}
	// Leaving the world drops the nodes and keeps the links.
	allLinksCount := detail.InWorld && len(detail.Clips) < sim.DetailLimit
	if links := len(detail.Clips) - 1; allLinksCount && awaited != links {
		return fmt.Sprintf("the nodes await %d clips, but %d links are pending", awaited, links)
	}
	return ""
}

// checkLink opens a scenario's link as a reader with no game file would, and returns the link.
func checkLink(t *testing.T, name string, s *scenario.Scenario) string {
	t.Helper()
	link := s.Link("https://example.org/motionlab/", 0)
	opened, err := scenario.ParseLink(link)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if opened.Changed {
		t.Errorf("%s: the link's digest differs", name)
	}
	checkFrames(t, name, framesOf(t, opened.Scenario), framesOf(t, s))
	return link
}

func TestLinksToTheCreatureNeedNoGameFile(t *testing.T) {
	creature := loadSample(t, "sample.dat", creatureID).Table
	for seed := range uint64(testkit.Count(8, 100)) {
		checkLink(t, fmt.Sprint("seed ", seed), creaturePlay(seed, creature))
	}
}

const walkRunAndJump = `0 down shift
0 down forward
2 up shift
4 down jump
4.5 up jump
7 up forward
9 end`

func TestALinkToAWalkARunAndAJumpIsShort(t *testing.T) {
	human := loadSample(t, "sample.dat", table.HumanID).Table
	cases := map[string]*table.Table{
		"the creature":    loadSample(t, "sample.dat", creatureID).Table,
		"the human":       human,
		"an uneven human": uneven(t, human),
	}
	for name, motions := range cases {
		link := checkLink(t, name, playedWith(testkit.Scenario(t, walkRunAndJump), motions))
		t.Logf("%s: %d characters", name, len(link))
		if len(link) >= 2000 {
			t.Errorf("%s: the link has %d characters, want under 2,000", name, len(link))
		}
	}
}

// uneven gives every clip that moves a step of its own for each frame, with six digits of noise on both axes.
func uneven(t *testing.T, even *table.Table) *table.Table {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 0))
	noisy := func(mean float64) float32 {
		digits := strconv.FormatFloat(mean+0.02*(random.Float64()-0.5), 'g', 6, 64)
		rounded, _ := strconv.ParseFloat(digits, 32)
		return float32(rounded)
	}

	lines := even.Lines()
	for _, key := range even.Keys() {
		original := even.Find(key).Entry
		if original == nil {
			continue
		}
		entry := *original
		entry.Clips = slices.Clone(entry.Clips)
		for i, clip := range original.Clips {
			if clip.Total == (table.Step{}) {
				continue
			}
			for frame := range clip.Frames {
				mean := clip.Step(frame)
				step := table.Step{Right: noisy(mean.Right), Forward: noisy(mean.Forward)}
				entry.Clips[i].Steps = append(entry.Clips[i].Steps, step)
			}
		}
		lines = append(lines, key.String()+" "+entry.String()) // the last line for a key wins
	}

	parsed, err := table.Parse(even.ID(), strings.Join(lines, "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}
