package demand

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// dispute is the rules of a conflict.
type dispute struct {
	*Table
	demands []intentions.Effect
	parties []intentions.Party
}

func (d *Table) disputeOf(rules []*spec.Rule) dispute {
	q := dispute{d, make([]intentions.Effect, len(rules)), make([]intentions.Party, len(rules))}
	for i, rule := range rules {
		q.demands[i], q.parties[i] = rule.Effect(), PartyOf(rule)
	}
	return q
}

// PartyOf returns a rule as one side of a conflict.
func PartyOf(rule *spec.Rule) intentions.Party {
	subject := rule.Subject()
	return intentions.Party{
		Requirement: subject.Feature + ":" + subject.Requirement, Intent: rule.Intent(), Overrides: rule.Overrides(),
	}
}

// standing returns each side's contested claims that give way to nobody.
func (q dispute) standing() [][]*Claim {
	sides := q.contested(q.demands)
	for i, claims := range sides {
		sides[i] = slices.DeleteFunc(slices.Clone(claims), func(claim *Claim) bool {
			return slices.ContainsFunc(q.parties, func(other intentions.Party) bool {
				return q.parties[i].GivesWay(claim.Effects, other)
			})
		})
	}
	return sides
}

func (q dispute) clashBetween(sides [][]*Claim) *clash {
	claims := slices.Concat(sides...)
	// An effect that lists itself clashes only between two rules that demand just that effect.
	if q.demands[0] == q.demands[1] && len(claims) == 2 {
		return &clash{string(q.demands[0]), claims}
	}
	return q.clashAmong(claims)
}

// Decide rules on a conflict.
func (d *Table) Decide(rules []*spec.Rule, precedence *intentions.Order) intentions.Ruling {
	q := d.disputeOf(rules)
	givesWay := func(party int, to intentions.Party) bool {
		return namesAny(to.Overrides) && slices.ContainsFunc(d.claimsOf(q.demands[party]), func(claim *Claim) bool {
			return q.parties[party].GivesWay(claim.Effects, to)
		})
	}
	return Ranking(rules, precedence).Decide(q.parties, givesWay, func() bool { return q.clashBetween(q.standing()) == nil })
}

// Ranking returns the precedence that counts among some rules.
func Ranking(rules []*spec.Rule, precedence *intentions.Order) *intentions.Ranking {
	var named []intentions.Effect
	// Where one has no intention, no entry matters.
	if !slices.ContainsFunc(rules, func(rule *spec.Rule) bool { return rule.Intent() == "" }) {
		for _, rule := range rules {
			named = append(named, Named(rule)...)
		}
	}
	return precedence.Among(named...)
}

// Clash says what the rules of a conflict still disagree on after their overrides, or else before them.
func (d *Table) Clash(rules []*spec.Rule) *report.Clash {
	q := d.disputeOf(rules)
	sides := q.standing()
	least := q.clashBetween(sides)
	if least == nil {
		sides = q.contested(q.demands)
		least = q.clashBetween(sides)
	}
	shown := &report.Clash{Effect: least.name}
	for _, claims := range sides {
		var parts []*guard.Guard
		for _, claim := range claims {
			if slices.Contains(least.claims, claim) {
				parts = append(parts, claim.formula)
			}
		}
		shown.Demands = append(shown.Demands, guard.All(parts...).String())
	}
	return shown
}
