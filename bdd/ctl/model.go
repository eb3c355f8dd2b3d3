package ctl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/internal/cone"
)

// Model is a system and the questions about it.
type Model struct {
	System *circuit.System
	// Faults are gates that must be empty for the model to mean anything, such as "divides by zero".
	Faults     []circuit.Gate
	Properties []Property
	// Numbered, when it is not 0, says that the states are the numbers below it,
	// highest bit first, and asks which of them, reachable or not, satisfy each formula.
	Numbered int
	// Assignments is the SMV reader's note of the variables that a run may leave out. Nil has it keep them all.
	Assignments []cone.Assignment
}

// Property is a formula that must hold in every fair initial state or, when
// Formula is nil, an invariant. An invariant takes no notice of justice.
type Property struct {
	Formula *Formula
	// Invariant must hold in every reachable state or, with OverSteps, on every
	// step from one. Only then may it mention inputs and the next state.
	Invariant circuit.Gate
	OverSteps bool
}

// atoms returns the gates that the properties are made of.
func atoms(properties []Property) (gates []circuit.Gate) {
	var pending []*Formula
	for _, p := range properties {
		gates, pending = append(gates, p.Invariant), append(pending, p.Formula)
	}
	for seen := map[*Formula]bool{nil: true}; len(pending) > 0; pending = pending[1:] {
		if f := pending[0]; !seen[f] {
			seen[f] = true
			gates, pending = append(gates, f.Gate), append(pending, f.Left, f.Right)
		}
	}
	return gates
}

// Trace is a path from an initial state.
type Trace struct {
	// Points holds each state, with the inputs and next state of the step that
	// leaves it. The last point has only its state.
	Points []circuit.Point
	// Loops is true when the last state is the one at LoopStart again, and the path goes round for ever.
	Loops     bool
	LoopStart int
}

// Replay checks, by evaluating gates and nothing else, that the trace is a path
// of the system and that its loop is fair.
func (t *Trace) Replay(s *circuit.System) error {
	last := len(t.Points) - 1
	if last < 0 || t.Loops && (t.LoopStart < 0 || t.LoopStart >= last) {
		return errors.New("the trace is empty, or its loop is")
	}
	evaluator := s.Circuit.NewEvaluator(slices.Concat(s.Initial, s.Invariant, s.Transition, s.Justice)...)
	broken := func(gates []circuit.Gate) bool {
		return slices.ContainsFunc(gates, func(g circuit.Gate) bool { return !evaluator.Holds(g) })
	}
	unmet := slices.Clone(s.Justice)
	for i, point := range t.Points {
		evaluator.MoveTo(point)
		differs := func(b circuit.Bit) bool { return point[b.Next] != t.Points[i+1][b.Current] }
		switch {
		case i == 0 && broken(s.Initial):
			return errors.New("the first state is not initial")
		case broken(s.Invariant):
			return fmt.Errorf("state %d is not a state of the model", i)
		case i == last:
		case broken(s.Transition) || slices.ContainsFunc(s.State, differs):
			return fmt.Errorf("no transition leads from state %d to the next", i)
		case t.Loops && i >= t.LoopStart:
			unmet = slices.DeleteFunc(unmet, evaluator.Holds)
		}
	}
	isOpen := func(b circuit.Bit) bool { return t.Points[last][b.Current] != t.Points[t.LoopStart][b.Current] }
	switch {
	case !t.Loops:
	case slices.ContainsFunc(s.State, isOpen):
		return errors.New("the loop does not close")
	case len(unmet) > 0:
		return errors.New("the loop misses a justice constraint")
	}
	return nil
}
