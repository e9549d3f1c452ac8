package moveto

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
)

const (
	reportInterval = time.Second / 2  // a target looks at its watchers no more often than this
	reportDistance = 0.5              // metres by which its predicted place must have changed
	watchTimeout   = 10 * time.Second // for a target that has never reported
)

// watch is the one target that an object watches, on behalf of its order or its stick.
// Retail keeps half of this with the target, as one of its voyeurs.
type watch struct {
	target   ID
	quantum  float32 // seconds by which the target predicts its place
	began    time.Duration
	reported bool
	lastSent mgl32.Vec3 // the prediction behind the last report

	hasChecked bool // the target's timer outlasts any one watch
	lastCheck  time.Duration
}

// report is retail's TargetInfo.
type report struct {
	target   ID
	ok       bool       // it has not left the world, teleported or stayed silent
	position mgl32.Vec3 // the true one. The prediction decides only when a report is sent
}

// Watching returns the target that is watched, or 0, and the seconds by which it predicts its place.
func (m *Manager) Watching() (target ID, quantum float32) { return m.watch.target, m.watch.quantum }

// setTarget is SetTarget (0x0051ac30). A known target reports at once, inside the call.
func (m *Manager) setTarget(id ID, quantum float32) {
	m.trace.Enter("SetTarget")
	m.watch.target = id
	m.watch.quantum = quantum
	m.watch.began = m.host.Now()
	m.watch.reported = false

	target, known := m.host.Find(id)
	if known {
		m.watch.reported = true
		m.watch.lastSent = target.Position
		m.receive(report{target: id, ok: true, position: target.Position})
	}
	m.trace.Leave()
}

// clearTarget is ClearTarget.
func (m *Manager) clearTarget() {
	m.watch.target = 0
	m.watch.quantum = 0
}

// HandleTargetting (0x0051aa90), with CheckAndUpdateVoyeur (0x0051a650), is the watched target's
// part of a step. It says whether there was a report.
func (m *Manager) HandleTargetting() (reported bool) {
	w := &m.watch
	now := m.host.Now()
	if w.hasChecked && now-w.lastCheck < reportInterval {
		return false
	}
	w.hasChecked = true
	w.lastCheck = now
	if w.target == 0 {
		return false
	}

	if !w.reported && now-w.began > watchTimeout {
		m.NotifyVoyeurOfEvent(w.target)
		return true
	}
	target, known := m.host.Find(w.target)
	if !known || !w.reported {
		return false
	}
	predicted := target.Position.Add(exact.Scale(target.Velocity, w.quantum))
	shift := distanceBetween(w.lastSent, predicted)
	if shift <= reportDistance {
		return false
	}

	m.trace.Enter("HandleTargetting")
	m.noteFigure("report", "the target's predicted place has changed by %v m", shift)
	w.lastSent = predicted
	m.receive(report{target: w.target, ok: true, position: target.Position})
	m.trace.Leave()
	return true
}

// NotifyVoyeurOfEvent is the bad report of an object that leaves the world or teleports.
// If it is the one that is watched, that ends the order or the stick.
func (m *Manager) NotifyVoyeurOfEvent(id ID) {
	if id == 0 || id != m.watch.target {
		return
	}
	m.trace.Enter("NotifyVoyeurOfEvent")
	m.receive(report{target: id})
	m.trace.Leave()
}

// ExitWorld is for a body that itself leaves the world. It keeps its order, but gets no more of the target's reports.
func (m *Manager) ExitWorld() {
	m.Unstick()
	m.clearTarget()
}

// receive hands a report to the order, and then to the stick.
func (m *Manager) receive(r report) {
	m.handleUpdateTarget(r)
	if !r.ok && r.target == m.stick.target {
		m.Unstick()
	}
}

// handleUpdateTarget is HandleUpdateTarget (0x0052a7d0).
func (m *Manager) handleUpdateTarget(r report) {
	if r.target != m.order.Target {
		return
	}
	m.trace.Enter("HandleUpdateTarget")
	isGone := m.trace.Fails("the target is still there", !r.ok)
	switch {
	case isGone && m.planned:
		m.CancelMoveTo(motion.TargetLost)
	case isGone:
		m.CancelMoveTo(motion.TargetNotFound)
	case !m.planned && m.order.Type == MoveToObject:
		m.planMoveToObject(r.position)
	case !m.planned:
		m.planTurnToObject(r.position)
	case m.order.Type == MoveToObject:
		m.trace.Note("goal", "it moves to where the target is now")
		m.order.Goal.Position = r.position
		m.resetProgress(math.MaxFloat32)
	default:
		m.trace.Note("ignored", "a turn keeps to its first bearing")
	}
	m.trace.Leave()
}
