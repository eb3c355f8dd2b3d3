package proof

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

var errUnanswered = errors.New("the prover left a question unanswered, saying that the step budget ran out")

// watch sees that a prover leaves no question unanswered. Nothing can prove that a question was too hard,
// so a prover could hide any answer behind that. Sessions need no watch: the verifier lets none give up.
type watch struct {
	// budgets has each product's step budget. A question with fewer steps is only a shortcut.
	budgets []uint64
	// gaveUp alone is no fault, since a shortcut may get the whole of a small budget.
	gaveUp atomic.Bool
}

func newWatch(project *spec.Project) *watch {
	w := &watch{}
	for _, product := range project.Products() {
		w.budgets = append(w.budgets, product.Budgets().Steps)
	}
	return w
}

// over returns the same run, with every answer passing through the watch.
func (w *watch) over(run certify.Run) certify.Run {
	return func(newSolver func(*circuit.Circuit) circuit.Solver, newSession func(*ctl.Model, uint64) ctl.Session) {
		run(func(c *circuit.Circuit) circuit.Solver { return watchedSolver{newSolver(c), w} }, newSession)
	}
}

// requireAnswers fails if a finding says that a question ran out of steps, or if one that said so may have been cut.
// That can be under another code, and with no notice where the code is switched off.
func (w *watch) requireAnswers(result *report.Report) error {
	mayBeCut := len(result.SwitchedOff) > 0
	for _, finding := range slices.Concat(result.Findings, result.SwitchedOff) {
		if budget := finding.Detail.Budget; budget != nil && budget.Limit == report.StepBudget {
			return errUnanswered
		}
		mayBeCut = mayBeCut || finding.Code == report.FindingsTruncated
	}
	if mayBeCut && w.gaveUp.Load() {
		return errUnanswered
	}
	return nil
}

func (w *watch) see(answer circuit.Answer, steps uint64) circuit.Answer {
	if answer == circuit.Undecided && slices.Contains(w.budgets, steps) {
		w.gaveUp.Store(true)
	}
	return answer
}

type watchedSolver struct {
	solver circuit.Solver
	watch  *watch
}

func (s watchedSolver) Meet(a, b circuit.Gate, steps uint64) circuit.Answer {
	return s.watch.see(s.solver.Meet(a, b, steps), steps)
}

func (s watchedSolver) Least(g circuit.Gate, vars []circuit.Var, steps uint64) ([]bool, circuit.Answer) {
	values, answer := s.solver.Least(g, vars, steps)
	return values, s.watch.see(answer, steps)
}
