package bdd

import (
	"cmp"
	"math/big"
	"slices"
)

// Least returns the least values of vars that let f hold: each variable in turn
// is false unless it must be true. The result depends on the order of vars and
// not on the manager's. It reports false when f never holds.
func (m *Manager) Least(f Ref, vars []Var) (values []bool, ok bool) {
	if f == False {
		return nil, false
	}
	values = make([]bool, len(vars))
	forced := make(map[Var]bool, len(vars))
	for i, v := range vars {
		f = m.stripForced(f, forced)
		var settled bool
		values[i], settled = forced[v]
		if !settled {
			values[i] = !m.Meet(f, m.Var(v).Not())
			f = m.Fix(f, v, values[i])
		}
	}
	return values, true
}

// stripForced records and removes the variables at f's top that can have only
// one value. A trace asks for the least of a single state again and again.
func (m *Manager) stripForced(f Ref, forced map[Var]bool) Ref {
	for !f.isConstant() {
		top := m.levelOf(f)
		low, high := m.branches(f, top)
		if low != False && high != False {
			break
		}
		forced[m.order.varAt(top)], f = low == False, max(low, high)
	}
	return f
}

// Count returns the number of assignments that satisfy f, out of those to the
// given number of variables. These must include every variable f depends on.
func (m *Manager) Count(f Ref, variables int) *big.Int {
	all := new(big.Int).Lsh(big.NewInt(1), uint(variables))
	known := map[Ref]*big.Int{False: new(big.Int)}
	var count func(Ref) *big.Int
	count = func(f Ref) *big.Int {
		if f.complement() != 0 {
			return new(big.Int).Sub(all, count(f.Not()))
		}
		total, ok := known[f]
		if !ok {
			m.Step()
			// Neither branch depends on this node's variable, so exactly half of
			// each branch's assignments come this way.
			n := m.nodes[f.index()]
			total = new(big.Int).Add(count(n.low), count(n.high))
			known[f] = total.Rsh(total, 1)
		}
		return total
	}
	return count(f)
}

// Holds returns f's value where each variable v has values[v].
func (m *Manager) Holds(f Ref, values []bool) bool {
	for !f.isConstant() {
		top := m.levelOf(f)
		low, high := m.branches(f, top)
		f = low
		if values[m.order.varAt(top)] {
			f = high
		}
	}
	return f == True
}

// CommonPoint returns the variables that are true at some point where f and g
// both hold, all others being false. There must be such a point.
func (m *Manager) CommonPoint(f, g Ref) (set []Var) {
	for !f.isConstant() || !g.isConstant() {
		top := min(m.levelOf(f), m.levelOf(g))
		f0, f1 := m.branches(f, top)
		g0, g1 := m.branches(g, top)
		f, g = f0, g0
		if !m.Meet(f0, g0) {
			f, g, set = f1, g1, append(set, m.order.varAt(top))
		}
	}
	return set
}

// Cube returns the function that holds only where each of vars has the value at the same position.
func (m *Manager) Cube(vars []Var, values []bool) Ref {
	positions := make([]int, len(vars))
	for i := range positions {
		positions[i] = i
	}
	slices.SortFunc(positions, func(a, b int) int { return cmp.Compare(m.order.levelOf(vars[b]), m.order.levelOf(vars[a])) })
	cube := True
	for _, i := range positions {
		if top := m.order.levelOf(vars[i]); values[i] {
			cube = m.makeNode(top, False, cube)
		} else {
			cube = m.makeNode(top, cube, False)
		}
	}
	return cube
}

// Size returns the number of nodes in f, counting no further than limit.
func (m *Manager) Size(f Ref, limit int) int {
	m.counted = append(m.counted, make(nodeSet, max(0, len(m.nodes)/64+1-len(m.counted)))...)
	var found []uint32
	add := func(f Ref) {
		if !f.isConstant() && len(found) < limit && !m.counted.has(f.index()) {
			m.counted.add(f.index())
			found = append(found, f.index())
		}
	}
	add(f)
	for i := 0; i < len(found); i++ {
		add(m.nodes[found[i]].low)
		add(m.nodes[found[i]].high)
	}
	for _, index := range found {
		m.counted[index/64] = 0
	}
	return len(found)
}
