package prover

import (
	"math"
	"math/big"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

// ForModel returns the prover for [certify.Model]. The model must be the prover's own copy.
func ForModel(model *ctl.Model, options solve.Options) *Prover {
	return forModel(model, options, func(honest ctl.Oracle) ctl.Oracle { return honest })
}

func forModel(model *ctl.Model, options solve.Options, through func(ctl.Oracle) ctl.Oracle) *Prover {
	p := newProver(protocol.Large)
	p.budget.allow(options.Steps)
	p.answer = func() error {
		options.KeepForProof = true
		checker, statement := solve.NewChecker(model, options), p.statements.Open(model.System.Circuit)
		p.solvers = []solver{checker}
		hinting := hintingOracle{through(checker), &p.hints, model}
		result := checker.Run(protocol.AssertingOracle{Oracle: hinting, Model: model, Statement: statement})
		if result.Stopped != nil {
			return result.Stopped
		}
		p.hintEnding(statement, checker)
		return nil
	}
	return p
}

// hintEnding writes the final order, and what each relation determines.
func (p *Prover) hintEnding(statement *protocol.Statement, checker *solve.Checker) {
	for _, v := range checker.Kernel().Order() {
		statement.Order = append(statement.Order, circuit.Var(v))
	}
	protocol.AppendList(&p.hints, statement.Order)
	statement.AssertDetermined(func(relation circuit.Gate, vars []circuit.Var) []bool {
		answers := determined(checker, relation, vars)
		p.hints.Bits(answers)
		return answers
	})
}

// determined answers for [protocol.Statement.AssertDetermined]. "No" is always allowed, so it gives up early.
func determined(s solver, relation circuit.Gate, vars []circuit.Var) []bool {
	const steps = 1 << 20
	kernel, answers := s.Kernel(), make([]bool, len(vars))
	if rest, built := s.Built(relation); built {
		_ = kernel.Within(steps, func() {
			for i, v := range vars {
				low, high := kernel.Fix(rest, bdd.Var(v), false), kernel.Fix(rest, bdd.Var(v), true)
				answers[i] = !kernel.Meet(low, high)
				rest = kernel.Or(low, high)
			}
		})
	}
	return answers
}

// hintingOracle writes each answer down as the verifier reads it.
type hintingOracle struct {
	ctl.Oracle
	hints *protocol.Hints
	model *ctl.Model
}

func (o hintingOracle) Stop(changed circuit.Gate) bool {
	stop := o.Oracle.Stop(changed)
	o.hints.Bool(stop)
	return stop
}

func (o hintingOracle) Schedule() ctl.Schedule {
	schedule := o.Oracle.Schedule()
	for _, groups := range [][][]int{schedule.Backward, schedule.Forward, schedule.Invariant} {
		o.hints.Number(uint64(len(groups)))
		for _, group := range groups {
			protocol.AppendList(o.hints, group)
		}
	}
	return schedule
}

func (o hintingOracle) Find(g circuit.Gate) (circuit.Point, bool) {
	point, found := o.Oracle.Find(g)
	o.hints.Bool(found)
	if found {
		o.hints.Bits(point)
	}
	return point, found
}

func (o hintingOracle) Count(states circuit.Gate) *big.Int {
	count, bits := o.Oracle.Count(states), make([]bool, len(o.model.System.State)+1)
	for place := range bits {
		bits[place] = count.Bit(place) == 1
	}
	o.hints.Bits(bits)
	return count
}

func (o hintingOracle) List(states circuit.Gate) []uint64 {
	numbers, listed := o.Oracle.List(states), make([]bool, o.model.Numbered)
	for _, number := range numbers {
		listed[number] = true
	}
	o.hints.Bits(listed)
	return numbers
}

func (o hintingOracle) Counterexample(builder *ctl.Builder, property ctl.Property) *ctl.Trace {
	trace := o.Oracle.Counterexample(builder, property)
	o.hints.Number(uint64(len(trace.Points)))
	for _, point := range trace.Points {
		o.hints.Bits(point)
	}
	o.hints.Bool(trace.Loops)
	if trace.Loops {
		o.hints.Number(uint64(trace.LoopStart))
	}
	return trace
}

// ForQuestions returns the prover for [certify.Questions].
func ForQuestions(run certify.Run) *Prover {
	p := newProver(protocol.Large)
	p.statements.OfProject = true
	p.budget.memory = min(maxMemory*protocol.ProjectRoom, math.MaxInt)
	p.answer = func() error {
		var sessions []*hintingSession
		run(func(c *circuit.Circuit) circuit.Solver {
			s := hintingSolver{solve.New(c), &p.hints, p.statements.Open(c)}
			p.solvers = append(p.solvers, s.Solver)
			return s
		}, func(model *ctl.Model, steps uint64) ctl.Session {
			checker := solve.NewChecker(model, solve.Options{Steps: steps, KeepForProof: true})
			statement := p.statements.Open(model.System.Circuit)
			hinting := hintingOracle{checker, &p.hints, model}
			oracle := protocol.AssertingOracle{Oracle: hinting, Model: model, Statement: statement}
			p.solvers = append(p.solvers, checker)
			sessions = append(sessions, &hintingSession{AssertingOracle: oracle, checker: checker, hints: &p.hints})
			return sessions[len(sessions)-1]
		})
		for _, session := range sessions {
			if session.stopped != nil {
				return session.stopped
			}
			p.hintEnding(session.Statement, session.checker)
		}
		return nil
	}
	return p
}

type hintingSession struct {
	protocol.AssertingOracle
	checker *solve.Checker
	hints   *protocol.Hints
	stopped error
}

func (s *hintingSession) Do(work func() error) error {
	s.stopped = s.checker.Do(work)
	return s.stopped
}

func (s *hintingSession) Meet(a, b circuit.Gate) bool {
	answer := circuit.Unsatisfiable
	if s.checker.Meet(a, b) {
		answer = circuit.Satisfiable
	}
	hintAnswer(s.hints, s.Statement, a, b, answer, s.checker.CommonPoint)
	return answer == circuit.Satisfiable
}

func hintAnswer(
	hints *protocol.Hints, statement *protocol.Statement,
	a, b circuit.Gate, answer circuit.Answer, point func(a, b circuit.Gate) []circuit.Var,
) {
	var witness []circuit.Var
	hints.Number(uint64(answer))
	if answer == circuit.Satisfiable {
		witness = point(a, b)
		protocol.AppendList(hints, witness)
	}
	statement.AssertAnswer(a, b, answer, witness)
}

type hintingSolver struct {
	*solve.Solver
	hints     *protocol.Hints
	statement *protocol.Statement
}

func (s hintingSolver) Meet(a, b circuit.Gate, steps uint64) circuit.Answer {
	answer := s.Solver.Meet(a, b, steps)
	hintAnswer(s.hints, s.statement, a, b, answer, s.CommonPoint)
	return answer
}

func (s hintingSolver) Least(g circuit.Gate, vars []circuit.Var, steps uint64) ([]bool, circuit.Answer) {
	values, answer := s.Solver.Least(g, vars, steps)
	s.hints.Number(uint64(answer))
	if answer == circuit.Satisfiable {
		s.hints.Bits(values)
	} else {
		s.statement.AssertAnswer(g, circuit.True, answer, nil)
	}
	return values, answer
}
