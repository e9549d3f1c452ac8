package anim

import "slices"

// removeRedundantLinks skips a detour. If the latest motion that has links is also
// queued earlier, every node since that earlier one gets a count of 0. No node is removed.
func (m *Manager) removeRedundantLinks() {
	match, found := m.findEarlierMatch()
	if !found {
		return
	}

	keep, _ := slices.BinarySearch(m.counted.Items(), match+1)
	dropped := 0
	for _, serial := range m.counted.Items()[keep:] {
		node := m.node(serial)
		dropped += node.Count
		m.pending.Set(serial-m.headSerial, Node{Motion: node.Motion})
	}
	m.counted.Truncate(keep)
	m.sequence.dropLinks(dropped)

	if m.trace != nil {
		cmd := m.node(match).Motion
		m.trace.Notef("remove_redundant_links", "%v is already on its way; links dropped: %v", cmd, dropped)
	}
}

// findEarlierMatch finds the node that makes the latest counted one redundant.
func (m *Manager) findEarlierMatch() (serial int, found bool) {
	counted := m.counted.Items()
	if len(counted) == 0 {
		return 0, false
	}

	latest := counted[len(counted)-1]
	wanted := m.node(latest).Motion
	switch {
	case wanted.IsSubstate() && !wanted.IsModifier():
		return m.findEarlierSubstate(latest)
	case wanted.IsStyle():
		return m.findEarlierStyle(latest)
	default:
		return 0, false
	}
}

// findEarlierSubstate searches back through the counted nodes, as far as a style, a modifier or an action.
func (m *Manager) findEarlierSubstate(latest int) (serial int, found bool) {
	wanted := m.node(latest).Motion
	counted := m.counted.Items()
	for _, serial := range slices.Backward(counted[:len(counted)-1]) {
		cmd := m.node(serial).Motion
		if cmd == wanted {
			return serial, true
		}
		if cmd.IsStyle() || cmd.IsModifier() || cmd.IsAction() {
			break
		}
	}
	return 0, false
}

// findEarlierStyle searches back through all the nodes, as far as a counted substate, modifier or action.
func (m *Manager) findEarlierStyle(latest int) (serial int, found bool) {
	if latest == m.unmatchedStyle { // otherwise each node pushed behind it would repeat the whole search
		return 0, false
	}
	wanted := m.node(latest).Motion
	for serial := latest - 1; serial >= m.headSerial; serial-- {
		node := m.node(serial)
		cmd := node.Motion
		if cmd == wanted {
			return serial, true
		}
		if node.Count > 0 && (cmd.IsSubstate() || cmd.IsModifier() || cmd.IsAction()) {
			break
		}
	}
	m.unmatchedStyle = latest
	return 0, false
}

func (m *Manager) node(serial int) Node {
	return m.Pending()[serial-m.headSerial]
}
