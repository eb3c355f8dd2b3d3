package protocol

import (
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// Statement is all that some answers assert about one circuit.
type Statement struct {
	Circuit *circuit.Circuit
	// Order lists the variables from the root down. When it is nil, lower ones come first.
	Order      []circuit.Var
	Assertions []Assertion

	determined map[product][]circuit.Var
	among      *Statements
	charged    int
}

// levelTable holds the level of each variable in an order.
type levelTable map[circuit.Var]Level

func (s *Statement) levelTable() levelTable {
	levels := make(levelTable, len(s.Order))
	for level, v := range s.Order {
		levels[v] = Level(level)
	}
	return levels
}

// of puts the variables that the order leaves out below it, lower ones first.
func (t levelTable) of(v circuit.Var) Level {
	if level, ordered := t[v]; ordered {
		return level
	}
	return Level(v)
}

// Assertion says that A and B never hold together or, with Meet, that they do
// where the variables in Witness are true and all others false.
type Assertion struct {
	A, B    circuit.Gate
	Meet    bool
	Witness []circuit.Var
}

func (s *Statement) assert(assertions ...Assertion) {
	s.Assertions = append(s.Assertions, assertions...)
	s.charge()
}

func (s *Statement) assertEmpty(g circuit.Gate) { s.assert(Assertion{A: g, B: circuit.True}) }

func (s *Statement) assertAt(g circuit.Gate, point circuit.Point) {
	assertion := Assertion{A: g, B: circuit.True, Meet: true}
	for v, set := range point {
		if set {
			assertion.Witness = append(assertion.Witness, circuit.Var(v))
		}
	}
	s.assert(assertion)
}

// AssertingOracle passes a model checker's questions on, and adds what the
// answers assert to a statement. Only counts, and the choice among counterexamples, assert nothing.
type AssertingOracle struct {
	ctl.Oracle
	Model     *ctl.Model
	Statement *Statement
}

// Hold counts the gates so far, which every round of every loop passes through.
func (o AssertingOracle) Hold(g circuit.Gate) {
	o.Statement.charge()
	o.Oracle.Hold(g)
}

// Stop asserts that a loop has converged. "Not yet" needs no proof.
func (o AssertingOracle) Stop(changed circuit.Gate) bool {
	stop := o.Oracle.Stop(changed)
	if stop {
		o.Statement.assertEmpty(changed)
	}
	return stop
}

// Find asserts either answer.
func (o AssertingOracle) Find(g circuit.Gate) (circuit.Point, bool) {
	point, found := o.Oracle.Find(g)
	if found {
		o.Statement.assertAt(g, point)
	} else {
		o.Statement.assertEmpty(g)
	}
	return point, found
}

// Confirm asserts that the gate holds at the point.
func (o AssertingOracle) Confirm(g circuit.Gate, point circuit.Point) { o.Statement.assertAt(g, point) }

// List asserts that no state is in just one of the set and the list.
func (o AssertingOracle) List(states circuit.Gate) []uint64 {
	numbers, system := o.Oracle.List(states), o.Model.System
	c := system.Circuit
	o.Statement.assertEmpty(c.And(c.All(system.Invariant), c.Xor(states, c.OneOf(numbers, system.CurrentVars()))))
	return numbers
}

// AssertAnswer adds what a solver's answer on whether two gates meet asserts.
func (s *Statement) AssertAnswer(a, b circuit.Gate, answer circuit.Answer, witness []circuit.Var) {
	switch answer {
	case circuit.Unsatisfiable:
		s.assert(Assertion{A: a, B: b})
	case circuit.Satisfiable:
		// Each alone, since their product may be vast where the solver followed one path of it.
		s.assert(Assertion{a, circuit.True, true, witness}, Assertion{b, circuit.True, true, witness})
	case circuit.Undecided:
	}
}
