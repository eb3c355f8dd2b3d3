package fsm_test

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/fsm"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

// refusalOf returns why a formula is refused, or else "" once both engines have given it the same verdict.
func refusalOf(t *testing.T, formula string) string {
	t.Helper()
	structure := input.Decode("m", []byte("STATES 2 ARCS 2 ATOMIC p; #0 0 1 #1 1 0 #END"))
	model, err := fsm.Read(structure, input.Questions{Formulas: []*input.Source{input.Decode("f", []byte(formula))}})
	if err != nil {
		return err.Error()
	}
	labelled, err := model.Label()
	if err != nil {
		t.Fatal(err)
	}
	symbolic, err := model.Symbolic()
	if err != nil {
		t.Fatal(err)
	}
	verdict := solve.Check(&symbolic.Model, solve.Options{Steps: 5_000_000}).Properties[0].Verdict
	if verdict == ctl.Undecided || (verdict == ctl.Holds) != labelled.Outcomes[0].Holds {
		t.Errorf("%.40s: the engines differ", formula)
	}
	return ""
}

func TestEveryNestingEndsAtTheStatedDepth(t *testing.T) {
	for before, after := range map[string]string{
		"(": ")", "~": "", "~(": ")", "p & (": ")", "p -> ": "", "(p) -> (": ")",
		"AX ": "", "AG(": ")", "EU(p, ": ")", "E[p U ": "]",
	} {
		nested := func(depth int) string { return strings.Repeat(before, depth) + "p" + strings.Repeat(after, depth) }
		if got := refusalOf(t, nested(10_000)); got != "" {
			t.Errorf("%s 10,000 deep: %s", before, got)
		}
		if got := refusalOf(t, nested(10_001)); !strings.Contains(got, "nested deeper than the limit of 10,000") {
			t.Errorf("%s 10,001 deep: %q", before, got)
		}
	}
}

func TestChainsAreNotNesting(t *testing.T) {
	for _, link := range []string{" & p", " | AX p", " <-> ~p"} {
		if got := refusalOf(t, "~p"+strings.Repeat(link, 30_000)); got != "" {
			t.Errorf("%s: %s", link, got)
		}
	}
}

func TestFormulaEndsAtTheStatedSize(t *testing.T) {
	if got := refusalOf(t, "p"+strings.Repeat("&p", 7_500_000)); !strings.Contains(got, "limit of 15,000,000") {
		t.Errorf("15,000,001 operators and operands: %q", got)
	}
}
