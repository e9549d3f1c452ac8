package moveto

import (
	"fmt"

	"github.com/acmotion/motionlab/motion"
)

// This file words the lines of a trace that have figures. Without a trace, none of it allocates.

func (m *Manager) enterWithLength(name string, metres float32) {
	if m.trace != nil {
		m.trace.EnterWith(name, fmt.Sprintf("%.3f m", metres))
	}
}

func (m *Manager) enterWithHeading(name string, degrees float32) {
	if m.trace != nil {
		m.trace.EnterWith(name, fmt.Sprintf("%.2f°", degrees))
	}
}

func (m *Manager) enterWithCode(name string, code motion.Code) {
	if m.trace != nil {
		m.trace.EnterWith(name, code.String()+", "+code.Meaning())
	}
}

// noteFigure records a fact whose format has one number.
func (m *Manager) noteFigure(name, format string, figure float32) {
	if m.trace != nil {
		m.trace.Notef(name, format, figure)
	}
}
