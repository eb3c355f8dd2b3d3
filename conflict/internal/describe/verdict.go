package describe

import (
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Clash returns the detail of a conflict, without a verdict.
func (c Case) Clash() *report.Conflict {
	detail := &report.Conflict{}
	for _, rule := range c.Rules {
		detail.Requirements = append(detail.Requirements, FullName(rule))
		detail.Effects = append(detail.Effects, string(rule.Effect()))
		detail.Intents = append(detail.Intents, string(rule.Intent()))
	}
	return detail
}

// Judge returns the detail of a conflict with its verdict, and the verdict in words.
func (c Case) Judge(demands *demand.Table, precedence *intentions.Order) (detail *report.Conflict, words string) {
	var named []intentions.Effect
	var intents []intentions.ID
	for _, rule := range c.Rules {
		named = append(named, demands.Mentions(rule.Effect())...)
		intents = append(intents, rule.Intent())
	}
	detail = c.Clash()
	for _, effect := range slices.Compact(slices.Sorted(slices.Values(named))) {
		detail.EffectsNamed = append(detail.EffectsNamed, string(effect))
	}
	ranking, distinct := precedence.Among(named...), slices.Compact(slices.Sorted(slices.Values(intents)))
	nameOf := func(intent intentions.ID) string { return c.Names()[slices.Index(intents, intent)] }
	switch verdict, winner := ranking.Classify(intents...); verdict {
	case intentions.Adjudicated:
		detail.Winner = string(winner)
		losers := slices.DeleteFunc(distinct, func(id intentions.ID) bool { return id == winner })
		if len(losers) > 1 {
			return detail, fmt.Sprintf("%s wins, as `%.80s` outranks all the others", nameOf(winner), winner)
		}
		return detail, fmt.Sprintf("%s wins, as `%.80s` outranks `%.80s`", nameOf(winner), winner, losers[0])
	case intentions.Defect:
		return detail, fmt.Sprintf("each serves `%.80s`, so one of them is wrong", distinct[0])
	case intentions.Unadjudicated:
		detail.DeclarePrecedenceBetween = unrankedPairs(ranking, distinct)
		if len(detail.DeclarePrecedenceBetween) == 0 {
			return detail, "their intentions lie on a precedence cycle, so none wins"
		}
		pair := detail.DeclarePrecedenceBetween[0]
		return detail, fmt.Sprintf("nobody has ranked `%.80s` against `%.80s`", pair.A, pair.B)
	default:
		if len(distinct) == 1 {
			return detail, "none has an intent to decide by"
		}
		return detail, nameOf("") + " has no intent to decide by"
	}
}

// unrankedPairs returns the pairs, among the intentions that none outranks one-sidedly, that no entry ranks.
func unrankedPairs(ranking *intentions.Ranking, sorted []intentions.ID) []report.IntentionPair {
	maximal := slices.DeleteFunc(slices.Clone(sorted), func(id intentions.ID) bool {
		return slices.ContainsFunc(sorted, func(other intentions.ID) bool {
			return ranking.Outranks(other, id) && !ranking.Outranks(id, other)
		})
	})
	pairs := []report.IntentionPair{}
	for i, first := range maximal {
		for _, second := range maximal[i+1:] {
			if !ranking.Outranks(first, second) {
				pairs = append(pairs, report.IntentionPair{A: string(first), B: string(second)})
			}
		}
	}
	return pairs
}
