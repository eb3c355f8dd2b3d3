package certify

import (
	"errors"
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// Run asks questions of the solvers and sessions that it makes. It must ask one at a time,
// and the same ones whenever it gets the same answers.
type Run func(newSolver func(*circuit.Circuit) circuit.Solver, newSession func(model *ctl.Model, steps uint64) ctl.Session)

// Questions does a run with the prover's answers, has every "yes" and "no" among
// them proved, and returns the chance that one is wrong. After an error, whatever
// the run made must be thrown away.
//
// That a point is least, and that a question is too large to answer, are taken on trust.
func Questions(run Run, prover Prover, bound float64) (float64, error) {
	statements := protocol.Statements{OfProject: true}
	err := withHints(prover, func(hints *protocol.HintReader) {
		var sessions []protocol.AssertingOracle
		run(func(c *circuit.Circuit) circuit.Solver {
			return hintedSolver{hints, statements.Open(c)}
		}, func(model *ctl.Model, _ uint64) ctl.Session {
			statement := statements.Open(model.System.Circuit)
			oracle := protocol.AssertingOracle{Oracle: hintedOracle{hints, model}, Model: model, Statement: statement}
			sessions = append(sessions, oracle)
			return hintedSession{oracle, hintedSolver{hints, oracle.Statement}}
		})
		for _, session := range sessions {
			readEnding(hints, session.Statement, session.Model)
		}
	})
	if err != nil {
		return 0, err
	}
	return verify(statements.List, prover, bound)
}

type hintedSession struct {
	ctl.Oracle
	solver hintedSolver
}

func (s hintedSession) Meet(a, b circuit.Gate) bool {
	answer := s.solver.Meet(a, b, 0)
	if answer == circuit.Undecided {
		s.solver.hints.Refuse(errors.New("a question on the behaviour has no answer"))
	}
	return answer == circuit.Satisfiable
}

// Do has no budget to run out of, so an error is the prover's fault.
func (s hintedSession) Do(work func() error) error {
	if err := work(); err != nil {
		s.solver.hints.Refuse(err)
	}
	return nil
}

// hintedSolver answers from hints.
type hintedSolver struct {
	hints     *protocol.HintReader
	statement *protocol.Statement
}

func (s hintedSolver) answer() circuit.Answer {
	return circuit.Answer(s.hints.Below(uint64(circuit.Satisfiable) + 1))
}

func (s hintedSolver) Meet(a, b circuit.Gate, _ uint64) circuit.Answer {
	answer := s.answer()
	var witness []circuit.Var
	if answer == circuit.Satisfiable {
		witness = protocol.ReadList[circuit.Var](s.hints, math.MaxUint32)
	}
	s.statement.AssertAnswer(a, b, answer, witness)
	return answer
}

// Least takes a propositional gate over no other variables than vars, so a point needs only evaluating.
func (s hintedSolver) Least(g circuit.Gate, vars []circuit.Var, _ uint64) ([]bool, circuit.Answer) {
	answer := s.answer()
	if answer != circuit.Satisfiable {
		s.statement.AssertAnswer(g, circuit.True, answer, nil)
		return nil, answer
	}
	values, point := s.hints.Bits(len(vars)), make(circuit.Point, slices.Max(append(vars, 0))+1)
	for i, v := range vars {
		point[v] = values[i]
	}
	if !s.statement.Circuit.HoldsAt(g, point) {
		s.hints.Refuse(errors.New("a witness does not satisfy its guards"))
	}
	return values, answer
}
