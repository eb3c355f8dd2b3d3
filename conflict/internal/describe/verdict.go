package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Clash returns the detail of a conflict, without a verdict.
func (c Case) Clash() *report.Conflict {
	detail := &report.Conflict{}
	for _, rule := range c.Rules {
		detail.Requirements = append(detail.Requirements, FullName(rule))
		detail.Effects = append(detail.Effects, string(rule.Effect()))
		detail.Intents = append(detail.Intents, string(rule.Intent()))
		detail.Sides = append(detail.Sides, sideOf(rule))
	}
	return detail
}

// Judge returns the detail of a conflict with its verdict, and the verdict in words.
func (c Case) Judge(demands *demand.Table, precedence *intentions.Order) (detail *report.Conflict, words string) {
	detail = c.Clash()
	var intents []intentions.ID
	for _, rule := range c.Rules {
		detail.EffectsNamed = uniteSorted(detail.EffectsNamed, demand.Named(rule))
		intents = append(intents, rule.Intent())
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(intents)))
	for i, intent := range intents {
		detail.Sides[i].Under = outranking(intent, distinct, detail.EffectsNamed, precedence)
	}
	nameOf := func(intent intentions.ID) string { return c.Names()[slices.Index(intents, intent)] }
	ruling := demands.Decide(c.Rules, precedence)
	winner := ruling.Winner
	switch {
	case ruling.Verdict == intentions.Adjudicated && ruling.Overriding != nil:
		detail.Winner, detail.Overriding = string(winner), ruling.Overriding
		return detail, c.whoOverrides(ruling.Overriding)
	case ruling.Overriding != nil:
		return detail, fmt.Sprintf("%s, but precedence has %s win by `%.80s`, so nothing is decided",
			c.whoOverrides(ruling.Overriding), nameOf(winner), winner)
	}
	switch ruling.Verdict {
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
		detail.DeclarePrecedenceBetween = unrankedPairs(demand.Ranking(c.Rules, precedence), distinct)
		if len(detail.DeclarePrecedenceBetween) == 0 {
			return detail, "their intentions lie on a precedence cycle, so none wins"
		}
		pair := detail.DeclarePrecedenceBetween[0]
		return detail, fmt.Sprintf("nobody has ranked `%.80s` against `%.80s`", pair.A, pair.B)
	default:
		if len(distinct) == 1 {
			return detail, "nothing says which wins"
		}
		return detail, nameOf("") + " has no intent to decide by"
	}
}

// uniteSorted merges two lists in byte order, and keeps each name once.
func uniteSorted(names []string, effects []intentions.Effect) []string {
	united := make([]string, 0, len(names)+len(effects))
	for _, effect := range effects {
		for len(names) > 0 && names[0] < string(effect) {
			united, names = append(united, names[0]), names[1:]
		}
		if len(names) == 0 || names[0] != string(effect) {
			united = append(united, string(effect))
		}
	}
	return append(united, names...)
}

// whoOverrides says what each of some requirements is an exception to, of all that the case holds.
func (c Case) whoOverrides(overriding []string) string {
	names := c.Names()
	var clauses []string
	for _, requirement := range overriding {
		at := slices.IndexFunc(c.Rules, func(rule *spec.Rule) bool { return FullName(rule) == requirement })
		clauses = append(clauses, names[at]+" overrides "+strings.Join(c.overriddenBy(c.Rules[at], names), " and "))
	}
	return strings.Join(clauses, ", and ")
}

func (c Case) overriddenBy(exception *spec.Rule, names []string) (overridden []string) {
	to := demand.PartyOf(exception)
	for i, rule := range c.Rules {
		if rule == exception {
			continue
		}
		party := demand.PartyOf(rule)
		if party.GivesWay(nil, to) {
			overridden = append(overridden, names[i])
			continue
		}
		var effects []string
		for _, effect := range demand.Named(rule) {
			if party.GivesWay([]intentions.Effect{effect}, to) {
				effects = append(effects, fmt.Sprintf("`%.80s`", effect))
			}
		}
		if len(effects) > effectsShown {
			effects = append(effects[:effectsShown], fmt.Sprintf("%d more", len(effects)-effectsShown))
		}
		if effects != nil {
			overridden = append(overridden, names[i]+" on "+strings.Join(effects, ", "))
		}
	}
	return slices.Compact(overridden)
}

const effectsShown = 3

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
