package solve

import (
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

const unlimited = math.MaxInt

// Counterexample returns a trace for a property that fails.
func (c *Checker) Counterexample(builder *ctl.Builder, p ctl.Property) *ctl.Trace {
	c.builder = builder
	defer func() { c.loose = c.loose[:len(c.rings)+min(len(c.rings), 1)] }()
	gate := c.builder.Violations(p)
	defer c.Release(gate)
	violations := c.diagram(gate)
	if p.Formula != nil {
		return c.show(p.Formula, false, violations)
	}
	layers, found := c.searchFromInitial(violations)
	if p.OverSteps {
		broken := layer{c.leastState(found), c.keep(c.diagram(p.Invariant.Not()))}
		return c.leadFromInitial(c.leadUpTo(c.stayAt(c.after(broken)), []layer{broken}), layers)
	}
	return c.leadFromInitial(c.stayAt(found), layers)
}

// searchFromInitial is search for a goal that is known to be reachable. Many
// goals share its layers, which stay at the start of c.loose after the set of all of them.
func (c *Checker) searchFromInitial(goal bdd.Ref) (layers []layer, found bdd.Ref) {
	k := c.kernel
	if c.rings == nil {
		initial := c.keep(c.diagram(c.builder.Initial()))
		c.rings = []layer{{c.keep(initial), bdd.True}}
	}
	depth := 0
	for ; !k.Meet(c.rings[depth].states, goal); depth++ {
		if depth+1 == len(c.rings) {
			fresh := k.And(c.after(c.rings[depth]), c.loose[0].Not())
			c.loose[0] = k.Or(c.loose[0], fresh)
			c.rings = append(c.rings, layer{c.keep(fresh), bdd.True})
		}
	}
	return c.rings[:depth], c.keep(k.And(c.rings[depth].states, goal))
}

// leadFromInitial is leadUpTo for the first rings, whose steps all counterexamples share.
func (c *Checker) leadFromInitial(trace *ctl.Trace, rings []layer) *ctl.Trace {
	return &ctl.Trace{Points: c.pointsBefore(trace.Points, rings, c.earlier)}
}

// arrival is a step from a layer into one state.
type arrival struct {
	from bdd.Ref
	to   string
}

// pointsBefore gives the points that leadUpTo would, and finds each arrival only once.
func (c *Checker) pointsBefore(last []circuit.Point, layers []layer, known map[arrival]circuit.Point) []circuit.Point {
	points := append(make([]circuit.Point, len(layers)), last...)
	for i, from := range slices.Backward(layers) {
		key := arrival{from.states, c.stateKey(points[i+1])}
		if known[key] == nil {
			known[key] = c.leadUpTo(&ctl.Trace{Points: points[i+1 : i+2]}, layers[i:i+1]).Points[0]
		}
		points[i] = known[key]
	}
	return points
}

// stateKey packs a point's state, to look it up by.
func (c *Checker) stateKey(point circuit.Point) string {
	key := make([]byte, len(c.model.System.State)/8+1)
	for i, bit := range c.model.System.State {
		if point[bit.Current] {
			key[i/8] |= 1 << (i % 8)
		}
	}
	return string(key)
}

// where returns the states in which f has the given value.
func (c *Checker) where(f *ctl.Formula, value bool) bdd.Ref {
	if states := c.diagram(c.builder.States(f)); value {
		return states
	}
	return c.diagram(c.builder.States(f)).Not()
}

// show returns a path from one of the given states, in all of which f has the
// given value, that shows as much of the reason as one path can.
func (c *Checker) show(f *ctl.Formula, value bool, from bdd.Ref) *ctl.Trace {
	k := c.kernel
	k.Step()
	fairWhere := func(f *ctl.Formula) bdd.Ref { return c.keep(k.And(c.where(f, true), c.diagram(c.builder.Fair()))) }
	switch {
	case f.Op == ctl.OpNot:
		return c.show(f.Left, !value, from)
	case f.Op == ctl.OpAnd:
		return c.showAnd(f, value, from)
	case f.Op == ctl.OpBoundedEU || f.Op == ctl.OpBoundedAU:
		return c.showBounded(f, value, from)
	case f.Op == ctl.OpAtom || !value: // that no path exists, no path can show
		return c.stayAt(from)
	case f.Op == ctl.OpEX:
		goal, leaving := fairWhere(f.Left), layer{from, bdd.True}
		return c.leadUpTo(c.show(f.Left, true, c.keep(k.And(c.after(leaving), goal))), []layer{leaving})
	case f.Op == ctl.OpEU:
		layers, found := c.search(from, c.where(f.Left, true), fairWhere(f.Right), unlimited)
		return c.leadUpTo(c.show(f.Right, true, found), layers)
	default:
		return c.lasso(from, c.where(f, true))
	}
}

// showAnd explains a false conjunction by its false side with the shorter
// path, and a true one by the last side that has a path to show: in a broken
// implication that is the consequent.
func (c *Checker) showAnd(f *ctl.Formula, value bool, from bdd.Ref) (best *ctl.Trace) {
	for _, side := range []*ctl.Formula{f.Right, f.Left} {
		states := c.keep(c.kernel.And(from, c.where(side, value)))
		if states == bdd.False {
			continue
		}
		trace := c.show(side, value, states)
		if best == nil || value || len(trace.Points) < len(best.Points) {
			best = trace
		}
		if hasSteps := len(best.Points) > 1; hasSteps == value {
			break
		}
	}
	return best
}

// justice returns the constraints that a loop must meet. With none, it must still take a step.
func (c *Checker) justice() []circuit.Gate {
	if constraints := c.model.System.Justice; len(constraints) > 0 {
		return constraints
	}
	return []circuit.Gate{circuit.True}
}
