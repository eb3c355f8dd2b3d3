package ctl

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/internal/cone"
)

// Oracle answers the questions of a run: a solver does, or a verifier that
// reads a prover's answers and then has them proved.
type Oracle interface {
	Caller
	Schedule() Schedule
	// Find returns a point at which a gate holds, if there is one.
	Find(circuit.Gate) (circuit.Point, bool)
	// Confirm notes that the run relies on a gate holding at a point.
	Confirm(circuit.Gate, circuit.Point)
	// Count returns the number of states in a set, and List their numbers in a numbered model.
	Count(circuit.Gate) *big.Int
	List(circuit.Gate) []uint64
	Counterexample(*Builder, Property) *Trace
}

// Session is an oracle that goes on answering after [Decide].
type Session interface {
	Oracle
	// Meet reports whether two gates can hold together.
	Meet(a, b circuit.Gate) bool
	// Do runs work, from which alone the other methods may be called, within the
	// step budget. After an error the session must not be used again.
	Do(work func() error) error
}

// Decide fills in a result as it goes, so that what it has found stands if the
// oracle abandons the run. All verdicts come before any trace, in order. It returns the builder, unless a fault occurs.
func Decide(model *Model, oracle Oracle, countReachable bool, result *Result) (*Builder, error) {
	result.Properties = make([]Outcome, len(model.Properties))
	for i, fault := range model.Faults {
		if point, occurs := oracle.Find(fault); occurs {
			if !model.System.Circuit.HoldsAt(fault, point) {
				return nil, errors.New("a fault does not occur at the point given for it")
			}
			result.Fault = &Fault{i, point}
			return nil, nil
		}
	}
	builder, err := NewBuilder(reduce(model, oracle), oracle.Schedule(), oracle)
	if err != nil {
		return nil, err
	}
	whole := builder
	if countReachable {
		if whole, err = whole.widen(model, oracle); err != nil {
			return nil, err
		}
		result.Reachable = oracle.Count(whole.Reachable())
	}
	builder.judge(oracle, result)

	for i, property := range model.Properties {
		if result.Properties[i].Verdict != Fails {
			continue
		}
		if whole, err = whole.widen(model, oracle); err == nil {
			result.Properties[i].Trace, err = whole.Refute(oracle, property)
		}
		if err != nil {
			clear(result.Properties)
			return nil, err
		}
	}
	return builder, nil
}

// reduce returns the model that gives the verdicts: the cone of all properties together, if the oracle can follow.
// Faults, the count and traces are always of the whole model.
func reduce(model *Model, oracle Oracle) *Model {
	follower, follows := oracle.(cone.Follower)
	if !follows || model.Numbered > 0 {
		return model
	}
	system, reduced := cone.Of(model.System, model.Assignments, atoms(model.Properties)), *model
	follower.FollowCone(system)
	reduced.System = system.System
	return &reduced
}

// widen returns a builder with the steps of the whole system, which is b if it has them.
func (b *Builder) widen(model *Model, oracle Oracle) (*Builder, error) {
	if b.model.System == model.System {
		return b, nil
	}
	whole, err := NewBuilder(model, oracle.Schedule(), oracle)
	if err != nil {
		return nil, err
	}
	whole.cone = b
	return whole, nil
}

// judge gives the verdicts.
func (b *Builder) judge(oracle Oracle, result *Result) {
	result.Vacuous = b.vacuous(oracle)
	for i, property := range b.model.Properties {
		outcome := Outcome{Verdict: Holds}
		if b.fails(oracle, property) {
			outcome.Verdict = Fails
		}
		if b.model.Numbered > 0 && property.Formula != nil {
			outcome.Satisfying = oracle.List(b.States(property.Formula))
		}
		result.Properties[i] = outcome
	}
}

// Refute returns a replayed counterexample to a property that fails.
func (b *Builder) Refute(oracle Oracle, p Property) (*Trace, error) {
	violations := b.Violations(p)
	defer oracle.Release(violations)
	trace := oracle.Counterexample(b, p)
	if err := trace.Replay(b.model.System); err != nil {
		return nil, fmt.Errorf("a counterexample failed its replay: %w", err)
	}
	if p.OverSteps && (len(trace.Points) < 2 || b.circuit.HoldsAt(p.Invariant, trace.violation(p))) {
		return nil, errors.New("a counterexample failed its replay: its last step keeps the invariant")
	}
	oracle.Confirm(violations, trace.violation(p))
	return trace, nil
}

// violation returns the state of a counterexample that breaks the property.
func (t *Trace) violation(p Property) circuit.Point {
	switch last := len(t.Points) - 1; {
	case p.Formula != nil:
		return t.Points[0]
	case p.OverSteps:
		return t.Points[max(last-1, 0)]
	default:
		return t.Points[last]
	}
}
