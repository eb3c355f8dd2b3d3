// Package ctl states CTL model checking with justice as a circuit. It answers
// nothing itself: it asks its [Caller] when each fixpoint loop stops.
package ctl

import "github.com/ears-sdd/ears-sdd/bdd/circuit"

// Op is one of the operators that all of CTL is written in.
type Op uint8

// The operators, with the fields of [Formula] that each uses.
const (
	OpAtom      Op = iota // Gate
	OpNot                 // Left
	OpAnd                 // Left, Right
	OpEX                  // Left
	OpEU                  // Left, Right
	OpEG                  // Left
	OpBoundedEU           // some fair path keeps Left until Right holds at a step between From and To
	OpBoundedAU           // every fair path does
)

// Formula is a CTL formula. Subformulas may be shared, and are never changed.
type Formula struct {
	Op          Op
	Gate        circuit.Gate
	Left, Right *Formula
	From, To    int
}

// Atom holds in the states where a gate over the current state does.
func Atom(g circuit.Gate) *Formula { return &Formula{Gate: g} }

// Not is negation.
func Not(f *Formula) *Formula {
	if f.Op == OpNot {
		return f.Left
	}
	return &Formula{Op: OpNot, Left: f}
}

// And is conjunction.
func And(f, g *Formula) *Formula { return &Formula{Op: OpAnd, Left: f, Right: g} }

// Or is disjunction.
func Or(f, g *Formula) *Formula { return Not(And(Not(f), Not(g))) }

// Implies is implication.
func Implies(f, g *Formula) *Formula { return Or(Not(f), g) }

// Iff is equivalence.
func Iff(f, g *Formula) *Formula { return And(Implies(f, g), Implies(g, f)) }

// EX holds where f does after one step of some fair path.
func EX(f *Formula) *Formula { return &Formula{Op: OpEX, Left: f} }

// EU holds where some fair path keeps f until it reaches g.
func EU(f, g *Formula) *Formula { return &Formula{Op: OpEU, Left: f, Right: g} }

// EG holds where some fair path keeps f for ever.
func EG(f *Formula) *Formula { return &Formula{Op: OpEG, Left: f} }

// EF holds where some fair path reaches f.
func EF(f *Formula) *Formula { return EU(Atom(circuit.True), f) }

// AX holds where f does after one step of every fair path.
func AX(f *Formula) *Formula { return Not(EX(Not(f))) }

// AF holds where every fair path reaches f.
func AF(f *Formula) *Formula { return Not(EG(Not(f))) }

// AG holds where every fair path keeps f for ever.
func AG(f *Formula) *Formula { return Not(EF(Not(f))) }

// AU holds where every fair path keeps f until it reaches g.
func AU(f, g *Formula) *Formula { return And(Not(EU(Not(g), And(Not(f), Not(g)))), AF(g)) }

// BoundedUntil holds where f lasts until g holds at a step between from and to.
// With [EX] as step it speaks of some path, and with [AX] of all.
// It writes out every step, which [OpBoundedEU] and [OpBoundedAU] avoid.
func BoundedUntil(step func(*Formula) *Formula, f, g *Formula, from, to int) *Formula {
	until := g
	for range to - from {
		until = Or(g, And(f, step(until)))
	}
	for range from {
		until = And(f, step(until))
	}
	return until
}
