package demand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// clash is some claims that cannot all be met, and the names of their effects.
type clash struct {
	name   string
	claims []*Claim
}

// precedes puts a clash on fewer effects first, so that no effect is named that the clash can do without.
func (c *clash) precedes(other *clash) bool {
	return cmp.Or(cmp.Compare(strings.Count(c.name, ","), strings.Count(other.name, ",")), cmp.Compare(c.name, other.name)) < 0
}

// clashAmong returns the clash that precedes the others, or nil if all the claims can be met.
func (d *Table) clashAmong(claims []*Claim) (least *clash) {
	found := func(clashing ...*Claim) {
		var names []string
		for _, claim := range clashing {
			for _, effect := range claim.Effects {
				names = append(names, string(effect))
			}
		}
		slices.Sort(names)
		candidate := &clash{strings.Join(slices.Compact(names), ", "), slices.Clone(clashing)}
		if least == nil || candidate.precedes(least) {
			least = candidate
		}
	}
	single := slices.DeleteFunc(slices.Clone(claims), (*Claim).ties)
	slices.SortFunc(single, func(a, b *Claim) int { return cmp.Compare(a.Effects[0], b.Effects[0]) })
	on := func(effect intentions.Effect) []*Claim {
		first, _ := slices.BinarySearchFunc(single, effect, func(c *Claim, e intentions.Effect) int { return cmp.Compare(c.Effects[0], e) })
		end := first
		for end < len(single) && single[end].Effects[0] == effect {
			end++
		}
		return single[first:end]
	}
	for rest := single; len(rest) > 0; {
		effect := rest[0].Effects[0]
		own := on(effect)
		rest = rest[len(own):]
		if len(commonTo(own)) == 0 {
			found(own...)
		}
		if !slices.ContainsFunc(own, (*Claim).demandsTrue) {
			continue
		}
		for _, rival := range d.Declared(effect) {
			if effect < rival && slices.ContainsFunc(on(rival), (*Claim).demandsTrue) {
				found(slices.DeleteFunc(slices.Concat(own, on(rival)), func(c *Claim) bool { return !c.demandsTrue() })...)
			}
		}
	}
	if len(single) < len(claims) {
		d.knots.forEachWithin(distinctClasses(claims), func(set []*Claim) {
			found(slices.DeleteFunc(slices.Clone(claims), func(c *Claim) bool { return !slices.Contains(set, c.Class) })...)
		})
	}
	return least
}

func (c *Claim) demandsTrue() bool { return slices.Equal(c.Values, onlyTrue) }

// commonTo returns the values that meet some claims on one effect.
func commonTo(claims []*Claim) Values {
	common := claims[0].Values
	for _, claim := range claims[1:] {
		common = common.Intersect(claim.Values)
	}
	return common
}

func distinctClasses(claims []*Claim) []*Claim {
	classes := make([]*Claim, len(claims))
	for i, claim := range claims {
		classes[i] = claim.Class
	}
	slices.SortFunc(classes, byNumber)
	return slices.Compact(classes)
}

// NeedsAll reports whether demands that clash stop doing so without any one of them.
func (d *Table) NeedsAll(demands []intentions.Effect) bool {
	for dropped := range demands {
		var rest []*Claim
		for i, demand := range demands {
			if i != dropped {
				rest = append(rest, d.claims[demand]...)
			}
		}
		if d.clashAmong(rest) != nil {
			return false
		}
	}
	return true
}

// dispute is the rules of a conflict, each with its claims.
type dispute struct {
	*Table
	rules   []*spec.Rule
	parties []intentions.Party
	sides   [][]*Claim
}

// disputeOf leaves out the claims if nobody overrides anything, unless they are asked for.
func (d *Table) disputeOf(rules []*spec.Rule, withClaims bool) dispute {
	q := dispute{d, rules, make([]intentions.Party, len(rules)), make([][]*Claim, len(rules))}
	overrides := slices.ContainsFunc(rules, HasOverrides)
	for i, rule := range rules {
		q.parties[i] = intentions.Party{Intent: rule.Intent(), Overrides: rule.Overrides()}
		if overrides {
			q.parties[i].Requirement = rule.Subject().Feature + ":" + rule.Subject().Requirement
		}
		if overrides || withClaims {
			q.sides[i] = d.claimsOf(rule.Effect())
		}
	}
	return q
}

// standing returns each side's claims that give way to nobody.
func (q dispute) standing() [][]*Claim {
	sides := make([][]*Claim, len(q.sides))
	for i, claims := range q.sides {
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
	if effect := q.rules[0].Effect(); effect == q.rules[1].Effect() && len(claims) == 2 {
		return &clash{string(effect), claims}
	}
	return q.clashAmong(claims)
}

// Decide rules on a conflict.
func (d *Table) Decide(rules []*spec.Rule, precedence *intentions.Order) intentions.Ruling {
	q := d.disputeOf(rules, false)
	var named []intentions.Effect
	parts := make([][][]intentions.Effect, len(rules))
	for i, rule := range rules {
		named = append(named, Named(rule)...)
		for _, claim := range q.sides[i] {
			parts[i] = append(parts[i], claim.Effects)
		}
	}
	return precedence.Among(named...).Decide(q.parties, parts, func() bool { return q.clashBetween(q.standing()) == nil })
}

// Clash says what the rules of a conflict still disagree on after their overrides, or else before them.
func (d *Table) Clash(rules []*spec.Rule) *report.Clash {
	q := d.disputeOf(rules, true)
	sides := q.standing()
	least := q.clashBetween(sides)
	if least == nil {
		sides, least = q.sides, q.clashBetween(q.sides)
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
