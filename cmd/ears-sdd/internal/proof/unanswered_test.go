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
	const budget = 1000
	cutOf := func(code report.Code) *report.Report {
		notice := report.NewFinding(report.FindingsTruncated, report.StartOf("."), "cut")
		notice.Detail.Truncated = []report.Code{code}
		return &report.Report{Findings: []report.Finding{notice}}
	}
	switchedOff := &report.Report{SwitchedOff: []report.Finding{{Code: report.ProseConflict}}}
	for i, c := range []struct {
		answer    circuit.Answer
		steps     uint64
		result    *report.Report
		isRefused bool
	}{
		{circuit.Undecided, budget, cutOf(report.ModelBudgetExceeded), true},
		{circuit.Undecided, budget, cutOf(report.ProseUncompared), true},
		{circuit.Undecided, budget, cutOf(report.ProseConflict), true},
		{circuit.Undecided, budget, switchedOff, true},
		{circuit.Undecided, budget, &report.Report{}, false},
		{circuit.Undecided, budget - 1, cutOf(report.MergeConflict), false},
		{circuit.Undecided, budget - 1, switchedOff, false},
		{circuit.Satisfiable, budget, cutOf(report.ModelBudgetExceeded), false},
	} {
		askOnce := func(newSolver func(*circuit.Circuit) circuit.Solver, _ func(*ctl.Model, uint64) ctl.Session) {
			newSolver(nil).Meet(circuit.True, circuit.True, c.steps)
		}
		answers := watch{budgets: []uint64{budget}}
		answers.over(askOnce)(func(*circuit.Circuit) circuit.Solver { return always(c.answer) }, nil)
		if err := answers.requireAnswers(c.result); (err != nil) != c.isRefused {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}
