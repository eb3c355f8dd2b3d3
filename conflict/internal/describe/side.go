package describe

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

func sideOf(rule *spec.Rule) report.Side {
	side := report.Side{
		When: rule.Guard().String(), Owner: rule.Owner(), Written: rule.Written(),
		Overrides: slices.Clone(rule.Overrides().Requirements),
	}
	for _, conjunct := range rule.Guard().Conjuncts() {
		for _, term := range conjunct.Terms() {
			side.Terms = append(side.Terms, string(term))
		}
	}
	for _, effect := range rule.Overrides().Effects {
		side.Overrides = append(side.Overrides, string(effect))
	}
	return side
}

// outranking asks effect by effect, since an entry for just one of them could close a cycle with a new entry for all.
func outranking(own intentions.ID, all []intentions.ID, effects []string, precedence *intentions.Order) (over []string) {
	if own == "" {
		return nil
	}
	for _, other := range all {
		outranksOn := func(effect string) bool { return precedence.Among(intentions.Effect(effect)).Outranks(other, own) }
		if other != own && slices.ContainsFunc(effects, outranksOn) {
			over = append(over, string(other))
		}
	}
	return over
}
