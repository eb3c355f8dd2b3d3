package describe

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

const (
	largestExactNumber = 1<<53 - 1
	contributorsShown  = 3
)

// refusals is the family of every refusal's fingerprint, whatever its code. Stored baselines depend on that.
const refusals = report.ModelBudgetExceeded

// Refusal reports a question that was over the state budget, or else took too many steps.
func (c Case) Refusal(code report.Code, kind search.Kind, budgets spec.Budgets) report.Finding {
	limit, allowed := report.StateSpaceBudget, budgets.States
	if kind == search.TooManySteps {
		limit, allowed = report.StepBudget, budgets.Steps
	}
	budget := measure(guard.Finitize(c.guards()...), limit, allowed)
	first := c.Rules[0]
	question := first.Subject().Requirement + " was not checked"
	if len(c.Rules) > 1 {
		question = nameFrom(first, c.Rules[1]) + " was not compared with " + nameFrom(c.Rules[1], first)
		for _, other := range c.Rules[2:] {
			question += " and " + nameFrom(other, first)
		}
	}
	finding := c.OnEntry(code, refusals, question+": "+explainBudget(budget))
	finding.Detail.Budget = budget
	return finding
}

// OutOfSteps reports a question that belongs to no component.
func OutOfSteps(
	code report.Code, at report.Location, about report.Subject, what string, steps uint64, guards ...*guard.Guard,
) report.Finding {
	budget := measure(guard.Finitize(guards...), report.StepBudget, steps)
	finding := report.NewFinding(code, at, what+": "+explainBudget(budget))
	finding.Fingerprint = report.Fingerprint(string(refusals), at.Path, what)
	finding.Subject, finding.Detail = about, report.Detail{Component: new(int), Budget: budget}
	return finding
}

// UnfinishedSets reports a family of demands whose clashing sets were not all found.
func UnfinishedSets(code report.Code, rule *spec.Rule, steps uint64) report.Finding {
	const what = "the sets of demands that clash with this one were not all found"
	return OutOfSteps(code, rule.DemandAt(), rule.Subject(), what, steps)
}

// LargeComponent reports a component, of a feature or of the merge, whose terms make more states than allowed.
func LargeComponent(first *spec.Rule, owner string, number int, blocks []guard.Block, allowed uint64) report.Finding {
	budget := measure(blocks, report.StateSpaceBudget, allowed)
	identity := []string{owner}
	if len(blocks) > 0 {
		identity = append(identity, string(blocks[0].Term))
	}
	finding := report.NewFinding(report.ModelBudgetExceeded, first.EntryAt(),
		fmt.Sprintf("component %d of %s was not checked: %s", number, owner, explainBudget(budget)), identity...)
	finding.Subject = first.Subject()
	finding.Detail = report.Detail{Component: &number, Budget: budget}
	return finding
}

func measure(blocks []guard.Block, limit report.Limit, allowed uint64) *report.Budget {
	contributors := make([]report.Contributor, len(blocks))
	for i, block := range blocks {
		contributors[i] = report.Contributor{Term: string(block.Term), Values: block.Cells()}
	}
	slices.SortStableFunc(contributors, func(a, b report.Contributor) int { return cmp.Compare(b.Values, a.Values) })
	states := product(contributors)
	budget := &report.Budget{
		Limit: limit, Allowed: allowed, Variables: len(blocks),
		States: largestExactNumber, StatesExact: states.String(),
		LargestContributors: slices.Clone(contributors[:min(len(contributors), contributorsShown)]),
	}
	if states.IsUint64() {
		budget.States = min(budget.States, states.Uint64())
	}
	return budget
}

// product multiplies by halves, which keeps a component of many terms from costing quadratic time.
func product(contributors []report.Contributor) *big.Int {
	switch len(contributors) {
	case 0:
		return big.NewInt(1)
	case 1:
		return big.NewInt(int64(contributors[0].Values))
	}
	half := len(contributors) / 2
	return new(big.Int).Mul(product(contributors[:half]), product(contributors[half:]))
}

func explainBudget(budget *report.Budget) string {
	states := budget.StatesExact
	if budget.States == largestExactNumber {
		states = fmt.Sprintf("at least 10^%d", len(states)-1)
	}
	cause := fmt.Sprintf("its terms make %s states, over the state budget of %d", states, budget.Allowed)
	if budget.Limit == report.StepBudget {
		cause = fmt.Sprintf("the question needs more than the step budget of %d", budget.Allowed)
	}
	var terms []string
	for _, contributor := range budget.LargestContributors {
		terms = append(terms, fmt.Sprintf("`%.80s` (%d values)", contributor.Term, contributor.Values))
	}
	if len(terms) == 0 {
		return cause
	}
	return cause + "; name fewer terms together, or narrow " + strings.Join(terms, ", ")
}
