package anim

import "slices"

func (m *Manager) node(serial int) *Node { return &m.Pending()[serial-m.finished] }

// removeRedundantLinks skips a detour: when the latest motion with links is
// already on its way, everything since is given a count of 0. No node is removed.
func (m *Manager) removeRedundantLinks() {
	match, found := m.earlierTwin()
	if !found {
		return
	}
	keep, _ := slices.BinarySearch(m.counted.Items(), match+1)
	dropped := 0
	for _, serial := range m.counted.Items()[keep:] {
		dropped += m.node(serial).Count
		m.node(serial).Count = 0
	}
	m.counted.Truncate(keep)
	m.sequence.dropLinks(dropped)
	if m.trace != nil {
		m.trace.Notef("remove_redundant_links", "%v is already on its way; links dropped: %v", m.node(match).Motion, dropped)
	}
}

// earlierTwin finds the node that makes the latest counted one redundant.
func (m *Manager) earlierTwin() (serial int, found bool) {
	counted := m.counted.Items()
	if len(counted) == 0 {
		return 0, false
	}
	latest := counted[len(counted)-1]
	switch wanted := m.node(latest).Motion; {
	case wanted.IsSubstate() && !wanted.IsModifier():
		for _, serial := range slices.Backward(counted[:len(counted)-1]) {
			if c := m.node(serial).Motion; c == wanted || c.IsStyle() || c.IsModifier() || c.IsAction() {
				return serial, c == wanted
			}
		}
	case wanted.IsStyle():
		for serial := latest - 1; serial >= m.finished; serial-- {
			n := m.node(serial)
			if c := n.Motion; c == wanted || n.Count > 0 && (c.IsSubstate() || c.IsModifier() || c.IsAction()) {
				return serial, c == wanted
			}
		}
	}
	return 0, false
}
