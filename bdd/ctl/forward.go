package ctl

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// The questions here are answered from the initial states forwards. An image backwards
// ranges over unreachable states too, and one can cost more than the whole search.

// longestWalk bounds the search for a loop, after which the fair states are computed after all.
const longestWalk = 32

// avoided returns f if the formula is "not EF f", as AG is.
func avoided(formula *Formula) (f *Formula, ok bool) {
	if formula.Op != OpNot || formula.Left.Op != OpEU || *formula.Left.Left != *Atom(circuit.True) {
		return nil, false
	}
	return formula.Left.Right, true
}

// isCondition reports whether a formula is an atom or its negation.
func isCondition(f *Formula) bool { return f.Op == OpAtom || f.Op == OpNot && f.Left.Op == OpAtom }

// onlyInvariants reports whether a formula is a conjunction of AGs of conditions.
func onlyInvariants(formula *Formula) bool {
	if formula.Op == OpAnd {
		return onlyInvariants(formula.Left) && onlyInvariants(formula.Right)
	}
	f, ok := avoided(formula)
	return ok && isCondition(f)
}

func isFound(oracle Oracle, g circuit.Gate) bool {
	_, found := oracle.Find(g)
	return found
}

// fails reports whether [Builder.Violations] is not empty.
func (b *Builder) fails(oracle Oracle, p Property) bool {
	if p.Formula == nil || b.model.Numbered > 0 {
		return isFound(oracle, b.Violations(p))
	}
	if p.Formula.Op == OpAnd {
		return b.fails(oracle, Property{Formula: p.Formula.Left}) || b.fails(oracle, Property{Formula: p.Formula.Right})
	}
	f, ok := avoided(p.Formula)
	if !ok {
		return isFound(oracle, b.Violations(p))
	}
	// Only states with a fair path count. The way to one is fair too, from its initial state on.
	reached := b.hold(b.circuit.And(b.Reachable(), b.States(f)))
	defer b.caller.Release(reached)
	return isFound(oracle, reached) && isFound(oracle, b.circuit.And(reached, b.Fair()))
}

// vacuous reports whether [Builder.Judged] is empty. Where the verdicts
// may not need the fair states, one path that loops is tried in their place.
func (b *Builder) vacuous(oracle Oracle) bool {
	formulas := slices.DeleteFunc(slices.Clone(b.model.Properties), func(p Property) bool { return p.Formula == nil })
	needsFair := len(b.model.System.Justice) > 0 || b.model.Numbered > 0 ||
		slices.ContainsFunc(formulas, func(p Property) bool { return !onlyInvariants(p.Formula) })
	if len(formulas) > 0 && !needsFair && b.walksIntoLoop(oracle) {
		return false
	}
	return !isFound(oracle, b.Judged())
}

// walksIntoLoop follows one path from an initial state, and reports whether it soon has a step back into itself.
func (b *Builder) walksIntoLoop(oracle Oracle) bool {
	c, visited, ahead := b.circuit, circuit.False, b.initial
	for range longestWalk {
		point, found := oracle.Find(ahead)
		if !found {
			return false
		}
		state := b.stateAt(point)
		visited, ahead = c.Or(visited, state), b.after(state)
		if isFound(oracle, c.And(ahead, visited)) {
			return true
		}
	}
	return false
}

// stateAt returns the set of just a point's state.
func (b *Builder) stateAt(point circuit.Point) circuit.Gate {
	var literals []circuit.Gate
	for _, v := range b.model.System.CurrentVars() {
		literal := b.circuit.Var(v)
		if !point[v] {
			literal = literal.Not()
		}
		literals = append(literals, literal)
	}
	return b.circuit.All(literals)
}
