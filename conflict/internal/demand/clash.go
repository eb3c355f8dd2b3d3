package demand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/intentions"
)

// clash is some claims that cannot all be met, and the names of their effects.
type clash struct {
	name   string
	claims []*Claim
}

// precedes puts a clash on fewer effects first, so that no effect is named that the clash can do without.
func (c *clash) precedes(other *clash) bool {
	moreEffects := strings.Count(c.name, ",") - strings.Count(other.name, ",")
	return cmp.Or(moreEffects, cmp.Compare(c.name, other.name)) < 0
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
	byEffect := func(c *Claim, effect intentions.Effect) int { return cmp.Compare(c.Effects[0], effect) }
	on := func(effect intentions.Effect) []*Claim {
		first, _ := slices.BinarySearchFunc(single, effect, byEffect)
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
	sides := d.contested(demands)
	for dropped := range sides {
		if d.clashAmong(slices.Concat(slices.Concat(sides[:dropped]...), slices.Concat(sides[dropped+1:]...))) != nil {
			return false
		}
	}
	return true
}

// contested returns the claims of some demands, each of which can be met alone. The longest, which
// a pattern can make very long, keeps only those on the topics of the others.
func (d *Table) contested(demands []intentions.Effect) [][]*Claim {
	sides, longest := make([][]*Claim, len(demands)), 0
	for i, demand := range demands {
		sides[i] = d.claimsOf(demand)
		if len(sides[i]) > len(sides[longest]) {
			longest = i
		}
	}
	if len(sides[longest]) == 1 {
		return sides
	}
	sides[longest] = nil
	var topics []Topic
	for _, claim := range slices.Concat(sides...) {
		topics = append(topics, claim.topic)
	}
	slices.Sort(topics)
	for _, topic := range slices.Compact(topics) {
		sides[longest] = append(sides[longest], d.ClaimsOn(demands[longest], topic)...)
	}
	return sides
}
