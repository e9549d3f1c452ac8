package testclient

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/acmotion/motionlab/motion"
)

type key string

const (
	forwardKey     key = "forward"
	backwardKey    key = "backward"
	turnLeftKey    key = "turn-left"
	turnRightKey   key = "turn-right"
	strafeLeftKey  key = "strafe-left"
	strafeRightKey key = "strafe-right"
	shiftKey       key = "shift"
	jumpKey        key = "jump"
)

var bindings = map[key]command{
	forwardKey: walkForward, backwardKey: walkBackwards,
	turnLeftKey: turnLeft, turnRightKey: turnRight,
	strafeLeftKey: sideStepLeft, strafeRightKey: sideStepRight,
}

// player presses keys, runs the client's frames and writes its log.
type player struct {
	body
	random *rand.Rand

	now, nextFrame, lastStep float64 // seconds
	held                     [axisCount][]command
	isCharging               bool
	chargedSince             float64

	log    strings.Builder
	origin mgl64.Vec3 // of the world, in the log's coordinates
	north  float64    // the world's north, as a heading of the log in radians
}

func newPlayer(s *Session) *player {
	random := rand.New(rand.NewPCG(s.Seed, 3))
	p := &player{random: random}
	p.interpreter = interpreter{session: s, animation: newAnimation(), raw: idle, interpreted: idle, holdsRun: true}
	p.world = newWorld(s, random)
	p.position[2], _ = p.world.groundAt(p.position)
	p.heading = p.between(0, 2*math.Pi)
	p.origin = mgl64.Vec3{p.between(-5000, 5000), p.between(-5000, 5000), p.between(0, 200)}
	p.north = p.between(0, 2*math.Pi)
	return p
}

func (p *player) between(least, most float64) float64 { return between(p.random, least, most) }

func (p *player) either(a, b key) key { return []key{a, b}[p.random.IntN(2)] }

// play makes every move twice, in a random order, so that any wrong figure shows.
func (p *player) play() {
	anyTurn := func() key { return p.either(turnLeftKey, turnRightKey) }
	anyStrafe := func() key { return p.either(strafeLeftKey, strafeRightKey) }
	moves := []func(){
		func() { p.hold(p.between(2.5, 4), forwardKey) },
		func() { p.hold(p.between(2, 3), shiftKey, forwardKey) },
		func() { p.hold(p.between(2, 3.5), backwardKey) },
		func() { p.hold(p.between(2, 3.5), anyStrafe()) },
		func() { p.hold(p.between(1.5, 3), anyTurn()) },
		func() { p.hold(p.between(0.5, 2), forwardKey, anyTurn()) },
		func() { p.hold(p.between(0.5, 2), forwardKey, anyStrafe()) },
		func() { p.leap(p.between(0.1, 0.4)) },
		func() { p.leap(p.between(1.1, 1.3)) },
		p.runAndLeap,
		p.mash,
	}
	moves = append(moves, moves...)

	if p.session.LogsEvents {
		p.logEvent(fmt.Sprint("set run-rate ", p.session.RunRate))
	}
	fmt.Fprintf(&p.log, `{"time":0,"event":"set jump-skill %d"}`+"\n", p.session.JumpSkill)
	p.wait(p.between(0.3, 1))
	for _, i := range p.random.Perm(len(moves)) {
		moves[i]()
		p.wait(p.between(0.1, 1.2))
		p.leaveWall()
	}
	p.wait(1)
}

// hold presses keys one after another, waits, and releases them in the opposite order.
func (p *player) hold(seconds float64, keys ...key) {
	for _, k := range keys {
		p.wait(p.between(0.07, 0.4))
		p.press(k)
	}
	p.wait(seconds)
	for _, k := range slices.Backward(keys) {
		p.wait(p.between(0.07, 0.4))
		p.release(k)
	}
}

func (p *player) leap(seconds float64) {
	p.hold(seconds, jumpKey)
	for p.isAirborne {
		p.wait(0.3)
	}
}

func (p *player) runAndLeap() {
	p.press(forwardKey)
	p.leap(p.between(0.2, 1.1))
	p.wait(p.between(0.1, 1))
	p.release(forwardKey)
}

// mash presses and releases keys at random, opposite ones too.
func (p *player) mash() {
	keys := []key{forwardKey, backwardKey, turnLeftKey, turnRightKey, strafeLeftKey, strafeRightKey, shiftKey}
	var down []key
	for presses := 0; presses < 4 || len(down) > 0; p.wait(p.between(0.08, 0.6)) {
		k := keys[p.random.IntN(len(keys))]
		if presses < 4 && !slices.Contains(down, k) {
			presses++
			down = append(down, k)
			p.press(k)
			continue
		}
		i := p.random.IntN(len(down))
		p.release(down[i])
		down = slices.Delete(down, i, i+1)
	}
}

// leaveWall turns to the middle of the room and runs a little, if a wall is near.
func (p *player) leaveWall() {
	if max(math.Abs(p.position.X()), math.Abs(p.position.Y())) < p.world.reach-1 {
		return
	}
	toMiddle := math.Atan2(-p.position.X(), -p.position.Y())
	angle := math.Remainder(toMiddle-p.heading, 2*math.Pi)
	k := turnRightKey
	if angle < 0 {
		k = turnLeftKey
	}
	p.press(k)
	p.wait(max(math.Abs(angle)/(1.5*turnRate), 0.1))
	p.release(k)
	p.hold(p.between(0.8, 1.5), forwardKey)
	p.wait(p.between(0.1, 1))
}

// wait runs the frames that fall in some seconds. The body moves only once a thirtieth of a second has passed.
func (p *player) wait(seconds float64) {
	until := p.now + seconds
	for p.nextFrame <= until {
		p.now = p.nextFrame
		if passed := p.now - p.lastStep; passed >= 1.0/30 {
			p.step(passed)
			p.lastStep = p.now
		}
		p.logFrame()
		p.nextFrame += (1 + p.between(-p.session.Jitter, p.session.Jitter)) / p.session.FrameRate
	}
	p.now = until
}

func (p *player) press(k key) {
	p.logEvent("down " + string(k))
	switch k {
	case shiftKey:
		p.holdsRun = false
		p.reapply()
	case jumpKey:
		p.isCharging = true
		p.chargedSince = p.now
		p.standingLongJump = !p.isAirborne && p.isIdle()
	default:
		c := bindings[k]
		p.held[axisOf(c)] = append(p.held[axisOf(c)], c)
		p.start(c)
	}
}

func (p *player) release(k key) {
	p.logEvent("up " + string(k))
	switch k {
	case shiftKey:
		p.holdsRun = true
		p.reapply()
	case jumpKey:
		p.jump(p.charge())
		p.isCharging = false
	default:
		p.releaseCommand(bindings[k])
	}
}

func (p *player) releaseCommand(c command) {
	held := p.held[axisOf(c)]
	wasNewest := held[len(held)-1] == c
	held = slices.DeleteFunc(held, func(other command) bool { return other == c })
	p.held[axisOf(c)] = held
	if len(held) == 0 {
		p.stop(c)
	} else if wasNewest {
		p.start(held[len(held)-1])
	}
}

// charge is the level of the jump bar.
func (p *player) charge() float64 {
	if !p.isCharging {
		return 0
	}
	level := p.now - p.chargedSince
	if p.session.Rules.Has(motion.ChargeDoubleRate) {
		level *= 2
	}
	return min(level, 1)
}

func (p *player) logEvent(event string) {
	if p.session.LogsEvents {
		fmt.Fprintf(&p.log, `{"time":%.4f,"event":%q}`+"\n", p.now, event)
	}
}

func (p *player) logFrame() {
	east, north := rotate(p.position.X(), p.position.Y(), p.north)
	place := p.origin.Add(mgl64.Vec3{east, north, p.position.Z()})
	degrees := 180 + math.Remainder(mgl64.RadToDeg(p.heading+p.north)-180, 360)
	fmt.Fprintf(&p.log, `{"time":%.4f,"position":[%.4f,%.4f,%.4f],"heading":%.3f`, p.now, place[0], place[1], place[2], degrees)
	if p.session.LogsRaw {
		holdKey := "None"
		if p.holdsRun {
			holdKey = "Run"
		}
		fmt.Fprintf(&p.log, `,"raw":{"hold_key":%q,%s}`, holdKey, p.raw.fields())
	}
	if p.session.LogsInterpreted {
		fmt.Fprintf(&p.log, `,"interp":{%s}`, p.interpreted.fields())
	}
	if p.session.LogsPhysics {
		east, north := rotate(p.velocity.X(), p.velocity.Y(), p.north)
		fmt.Fprintf(&p.log, `,"grounded":%v,"physics_velocity":[%.4f,%.4f,%.4f]`, !p.isAirborne, east, north, p.velocity.Z())
	}
	if !p.session.LogsEvents {
		fmt.Fprintf(&p.log, `,"run_rate":%v,"jump_charge":%.4f`, p.session.RunRate, p.charge())
	}
	p.log.WriteString("}\n")
}

func (s state) fields() string {
	return fmt.Sprintf(`"forward":%q,"forward_speed":%.6g,"sidestep":%q,"sidestep_speed":%.6g,"turn":%q,"turn_speed":%.6g`,
		s[forward].command, s[forward].speed, s[sidestep].command, s[sidestep].speed, s[turn].command, s[turn].speed)
}
