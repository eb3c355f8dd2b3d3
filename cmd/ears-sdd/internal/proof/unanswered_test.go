package proof

import (
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// always gives one answer to every question.
type always circuit.Answer

func (a always) Meet(_, _ circuit.Gate, _ uint64) circuit.Answer { return circuit.Answer(a) }

func (a always) Least(circuit.Gate, []circuit.Var, uint64) ([]bool, circuit.Answer) {
	return nil, circuit.Answer(a)
}

func TestACutFindingCannotHideAnUnansweredQuestion(t *testing.T) {
	askOnce := func(newSolver func(*circuit.Circuit) circuit.Solver, _ func(*ctl.Model, uint64) ctl.Session) {
		newSolver(nil).Meet(circuit.True, circuit.True, 1)
	}
	for _, c := range []struct {
		answer    circuit.Answer
		cut       report.Code
		isRefused bool
	}{
		{circuit.Undecided, report.ModelBudgetExceeded, true},
		{circuit.Undecided, report.ProseUncompared, true},
		{circuit.Undecided, report.MergeConflict, false},
		{circuit.Satisfiable, report.ModelBudgetExceeded, false},
	} {
		var answers watch
		answers.over(askOnce)(func(*circuit.Circuit) circuit.Solver { return always(c.answer) }, nil)
		notice := report.NewFinding(report.FindingsTruncated, report.StartOf("."), "cut")
		notice.Detail.Truncated = []report.Code{c.cut}
		err := answers.requireAnswers(&report.Report{Findings: []report.Finding{notice}})
		if (err != nil) != c.isRefused {
			t.Errorf("answer %d with %s cut: %v", c.answer, c.cut, err)
		}
	}
}
