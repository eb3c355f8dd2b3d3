package smv

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

const (
	// leastTies is how many conjuncts must tie variables together before their arrangement matters.
	leastTies = 8
	// easyBits is how much a diagram can remember at one level and stay small.
	easyBits = 10
	// untanglingDepth is how far below the top of a condition a conjunction is still looked for.
	untanglingDepth = 4
	// maxUntanglingWork bounds the gates and variables looked at in a model. Past it conditions stay as written.
	maxUntanglingWork = 3_000_000
)

// tangle is a conjunction that ties many variables together, such as "all of these differ". Built as it is
// written, its parts can be far larger than the whole. Built variable by variable, each is a smaller problem
// of the same kind.
type tangle struct {
	// order holds the variables that are tied, so that few ties cross any place in it.
	order []use
	// ties are the conjuncts over several variables, and singles the others.
	ties, singles []conjunct
}

type conjunct struct {
	gate circuit.Gate
	uses []use
}

// untangler is what the translator keeps about tangles.
type untangler struct {
	tangles        []tangle
	untangled      map[circuit.Gate]circuit.Gate
	untanglingWork int
}

func (u *untangler) affords(work int) bool {
	u.untanglingWork += work
	return u.untanglingWork <= maxUntanglingWork
}

// untangleConstraints rearranges INIT. INVAR and TRANS only guide the layout and stay in parts, since an image
// need not build the whole.
func (t *translator) untangleConstraints() {
	system := t.model.System
	if found, ok := t.findTangle(t.Conjuncts(t.All(system.Initial))); ok {
		system.Initial = []circuit.Gate{t.conjoin(found)}
	} else {
		for i, g := range system.Initial {
			system.Initial[i] = t.untangle(g, untanglingDepth)
		}
	}
	t.findTangle(system.Invariant)
	onNext := slices.DeleteFunc(slices.Clone(system.Transition), func(g circuit.Gate) bool {
		uses, ok := t.affordableUses(g)
		return !ok || slices.ContainsFunc(uses, func(u use) bool { return !u.next })
	})
	if found, ok := t.findTangle(onNext); ok {
		var types []circuit.Gate
		for _, u := range found.order {
			types = append(types, u.variable.valid(t.arithmetic, true))
		}
		system.Transition = append(types, system.Transition...)
	}
}

// untangle returns a gate that agrees with g wherever the variables have values of their types.
func (t *translator) untangle(g circuit.Gate, depth int) circuit.Gate {
	if g.Negated() {
		return t.untangle(g.Not(), depth).Not()
	}
	if known, ok := t.untangled[g]; ok {
		return known
	}
	if depth == 0 || !t.affords(1) {
		return g
	}
	result := g
	switch d := t.Definition(g); d.Op {
	case circuit.OpXor:
		result = t.Xor(t.untangle(d.Left, depth-1), t.untangle(d.Right, depth-1))
	case circuit.OpAnd:
		written := t.Conjuncts(g)
		t.affords(len(written))
		parts := make([]circuit.Gate, len(written))
		for i, part := range written {
			parts[i] = t.untangle(part, depth-1)
		}
		if found, ok := t.findTangle(parts); ok {
			result = t.conjoin(found)
		} else if !slices.Equal(parts, written) {
			result = t.All(parts)
		}
	default:
	}
	t.untangled[g] = result
	return result
}

// findTangle notes a conjunction that is a tangle, for the layout of the variables.
func (t *translator) findTangle(gates []circuit.Gate) (found tangle, ok bool) {
	if len(gates) < leastTies {
		return found, false
	}
	var tied [][]use
	for _, g := range gates {
		uses, ok := t.affordableUses(g)
		switch {
		case !ok:
			return found, false
		case len(uses) > 1 && uses[0].variable != uses[len(uses)-1].variable:
			found.ties, tied = append(found.ties, conjunct{g, uses}), append(tied, uses)
		default:
			found.singles = append(found.singles, conjunct{g, uses})
		}
	}
	graph := newTieGraph(tied)
	if len(graph.ties) < leastTies {
		return found, false
	}
	order := graph.declared()
	if graph.width(order) > easyBits && t.affords(len(order)*graph.size()) {
		order = graph.narrowOrder()
	}
	for _, position := range order {
		found.order = append(found.order, graph.uses[position])
	}
	t.tangles = append(t.tangles, found)
	return found, true
}

// affordableUses is usesIn, unless the work of untangling runs out.
func (t *translator) affordableUses(g circuit.Gate) (uses []use, ok bool) {
	seen := map[int]bool{0: true}
	for pending := []circuit.Gate{g}; len(pending) > 0; pending = pending[1:] {
		next := pending[0]
		if seen[next.Index()] {
			continue
		}
		seen[next.Index()] = true
		if !t.affords(1) {
			return nil, false
		}
		if d := t.Definition(next); d.Op == circuit.OpVar {
			uses = append(uses, t.model.owners[d.Var()])
		} else {
			pending = append(pending, d.Left, d.Right)
		}
	}
	slices.SortFunc(uses, compareUses)
	return slices.Compact(uses), true
}

func compareUses(a, b use) int {
	return cmp.Compare(a.variable.bitsAt(a.next)[0], b.variable.bitsAt(b.next)[0])
}

// conjoin starts from all that restricts single variables, their types included: ten values in four bits
// would otherwise count as sixteen. It then adds each variable's ties to those after it, from the last upward.
func (t *translator) conjoin(found tangle) circuit.Gate {
	var alone []circuit.Gate
	for _, single := range found.singles {
		alone = append(alone, single.gate)
	}
	places := map[use]int{}
	for place, u := range found.order {
		places[u], alone = place, append(alone, u.variable.valid(t.arithmetic, u.next))
	}
	startingAt := make([][]circuit.Gate, len(found.order))
	for _, tie := range found.ties {
		first := places[slices.MinFunc(tie.uses, func(a, b use) int { return places[a] - places[b] })]
		startingAt[first] = append(startingAt[first], tie.gate)
	}
	all := t.All(alone)
	for _, ties := range slices.Backward(startingAt) {
		all = t.And(all, t.All(ties))
	}
	return all
}
