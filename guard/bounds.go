package guard

import (
	"cmp"
	"slices"
)

// Range is the values from Low to High, both included.
type Range struct{ Low, High Value }

// Bounds encloses a guard between two boxes, each of which has a range for every block that [Finitize] gives it.
type Bounds struct {
	// Outer contains every state in which the guard holds.
	Outer []Range
	// Inner is not empty, and the guard holds all over it. It is nil when no such box was found.
	Inner []Range
	// Comparisons is how many the guard has.
	Comparisons int
}

// Bounds reads the boxes off the guard's structure, in one pass each. The guard must not be temporal.
func (g *Guard) Bounds() Bounds {
	terms := len(g.blocks)
	ranges := make([]Range, 2*terms)
	outer, inner := ranges[:terms:terms], ranges[terms:]
	for i, b := range g.blocks {
		outer[i] = Range{b.Domain.min, b.Domain.max}
	}
	copy(inner, outer)
	if !(box{g, outer, false}).narrow(&g.root, false) || !(box{g, inner, true}).narrow(&g.root, false) {
		inner = nil
	}
	return Bounds{outer, inner, len(g.atoms)}
}

// box is one of a guard's bounds under construction. Where the guard leaves a
// choice, an inner box takes the first way that is open, and an outer one stays as it is.
type box struct {
	guard  *Guard
	ranges []Range
	inner  bool
}

// narrow shrinks the box towards where e holds, or fails if negated, and reports whether anything is left.
func (b box) narrow(e *expr, negated bool) bool {
	switch {
	case e.op == opAtom:
		return b.narrowTo(&b.guard.atoms[e.atom], negated)
	case e.op == opNot:
		return b.narrow(&e.operands[0], !negated)
	case (e.op == opAll) != negated:
		for i := range e.operands {
			if !b.narrow(&e.operands[i], negated) {
				return false
			}
		}
		return true
	case !b.inner:
		return true
	}
	// A way that fails is not undone: any part of an inner box is one too.
	for i := range e.operands {
		if b.narrow(&e.operands[i], negated) {
			return true
		}
	}
	return false
}

var opposites = map[relation]relation{
	equal: unequal, unequal: equal, below: atLeast, atLeast: below, above: atMost, atMost: above,
}

// narrowTo leaves the box as it is when it fails.
func (b box) narrowTo(a *atom, negated bool) bool {
	at, _ := slices.BinarySearchFunc(b.guard.blocks, a.term, func(b Block, t Term) int { return cmp.Compare(b.Term, t) })
	r, relation := &b.ranges[at], a.relation
	if negated {
		relation = opposites[relation]
	}
	keepsLow, keepsHigh := relation.holds(r.Low, a.value), relation.holds(r.High, a.value)
	switch {
	case relation == equal && r.Low <= a.value && a.value <= r.High:
		*r = Range{a.value, a.value}
	case !keepsLow && !keepsHigh:
		return false
	case !keepsLow && relation == atLeast:
		r.Low = a.value
	case !keepsLow:
		r.Low = a.value + 1
	case !keepsHigh && relation == atMost:
		r.High = a.value
	case !keepsHigh, b.inner && relation == unequal && r.Low < a.value && a.value < r.High:
		r.High = a.value - 1
	}
	return true
}
