package settings

import (
	"math"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Budgets bounds the analysis by counts.
type Budgets struct {
	States, Steps              uint64
	WholeComponents, EveryPair bool
}

// BudgetsForInferredTerms has no limit on states, unless the file or the rule set asks for one.
// Agents join many terms in a guard, which makes many states and little work. The step budget bounds the work.
func (c Config) BudgetsForInferredTerms() Budgets {
	budgets := c.Budgets
	if !c.setsStates && !budgets.WholeComponents && !budgets.EveryPair {
		budgets.States = math.MaxUint64
	}
	return budgets
}

func (c *Config) readBudgets(root tomlfile.Table) {
	c.setsStates = readCount(root, report.StateSpaceBudget, &c.Budgets.States)
	readCount(root, report.StepBudget, &c.Budgets.Steps)

	value := root.Get("budget_scope")
	scope, ok := value.Text()
	c.Budgets.WholeComponents = scope == "component"
	if ok && scope != "component" && scope != "question" {
		value.Reject(`must be "question" or "component"`)
	}
}

func readCount(root tomlfile.Table, limit report.Limit, into *uint64) (isSet bool) {
	value := root.Get(string(limit))
	count, ok := value.Int()
	if count < 0 {
		value.Reject("must not be negative")
		return false
	}
	if ok {
		*into = uint64(count)
	}
	return ok
}
