package proof

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// watch sees that a prover leaves no question unanswered. Nothing can prove that a question was too hard,
// so a prover could hide any answer behind that.
type watch struct {
	// gaveUp alone is no fault, since the analysis also asks questions that are only shortcuts.
	gaveUp atomic.Bool
}

// over returns the same run, with every answer passing through the watch.
func (w *watch) over(run certify.Run) certify.Run {
	return func(newSolver func(*circuit.Circuit) circuit.Solver, newSession func(*ctl.Model, uint64) ctl.Session) {
		run(
			func(c *circuit.Circuit) circuit.Solver { return watchedSolver{newSolver(c), w} },
			func(model *ctl.Model, steps uint64) ctl.Session { return watchedSession{newSession(model, steps), w} },
		)
	}
}

// requireAnswers fails if a question ran out of steps, even if its finding is switched off or may have been cut.
func (w *watch) requireAnswers(result *report.Report) error {
	for _, finding := range slices.Concat(result.Findings, result.SwitchedOff) {
		if budget := finding.Detail.Budget; budget != nil && budget.Limit == report.StepBudget {
			return errors.New("the prover left a question unanswered, saying that the step budget ran out")
		}
		for _, cut := range finding.Detail.Truncated {
			if w.gaveUp.Load() && (cut == report.ModelBudgetExceeded || cut == report.ProseUncompared) {
				return fmt.Errorf("an unanswered question may be among the cut %s findings; raise --max-findings", cut)
			}
		}
	}
	return nil
}

func (w *watch) see(answer circuit.Answer) circuit.Answer {
	if answer == circuit.Undecided {
		w.gaveUp.Store(true)
	}
	return answer
}

type watchedSolver struct {
	solver circuit.Solver
	watch  *watch
}

func (s watchedSolver) Meet(a, b circuit.Gate, steps uint64) circuit.Answer {
	return s.watch.see(s.solver.Meet(a, b, steps))
}

func (s watchedSolver) Least(g circuit.Gate, vars []circuit.Var, steps uint64) ([]bool, circuit.Answer) {
	values, answer := s.solver.Least(g, vars, steps)
	return values, s.watch.see(answer)
}

type watchedSession struct {
	ctl.Session
	watch *watch
}

func (s watchedSession) Do(work func() error) error {
	err := s.Session.Do(work)
	if err != nil {
		s.watch.gaveUp.Store(true)
	}
	return err
}
