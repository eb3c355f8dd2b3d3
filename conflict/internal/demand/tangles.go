package demand

import (
	"maps"
	"slices"

	"github.com/ears-sdd/ears-sdd/conflict/internal/partition"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// tanglesAmong returns the groups of claims whose effects are tied by claims on several, or clash with one of those.
func (d *Table) tanglesAmong(claims []*Claim) [][]*Claim {
	tangled, naming := joinByEffect(claims)
	for i, claim := range claims {
		if !claim.ties() {
			continue
		}
		for _, effect := range claim.Effects {
			for _, rival := range d.Declared(effect) {
				if other, isNamed := naming[rival]; isNamed {
					tangled.Join(i, other)
				}
			}
		}
	}
	return slices.DeleteFunc(partition.Sets(tangled, claims), func(some []*Claim) bool {
		return !slices.ContainsFunc(some, (*Claim).ties)
	})
}

// joinByEffect also returns the position of the first claim that names each effect.
func joinByEffect(claims []*Claim) (partition.Partition, map[intentions.Effect]int) {
	joined, naming := partition.New(len(claims)), map[intentions.Effect]int{}
	for i, claim := range claims {
		for _, effect := range claim.Effects {
			partition.JoinByKey(joined, naming, effect, i)
		}
	}
	return joined, naming
}

// fewTies is how many claims on several effects are searched together, whatever their guards.
const fewTies = 16

// loosen divides the classes of a large tangle by a term that guards fix, such as the event. Rules that
// fix it differently never apply together, so every set that some rules can show lies within one result.
func (d *Table) loosen(classes []*Claim, rules []*spec.Rule) (tangles [][]*Claim) {
	ties := slices.DeleteFunc(slices.Clone(classes), func(class *Claim) bool { return !class.ties() })
	if len(ties) <= fewTies {
		return [][]*Claim{classes}
	}
	term := mostFixed(ties)
	inTangle := map[*Claim]bool{}
	for _, class := range classes {
		inTangle[class] = true
	}
	var unfixed []*Claim
	byValue := map[guard.Value][]*Claim{}
	for _, rule := range rules {
		value, isFixed := rule.Guard().Fixes(term)
		for _, claim := range d.claims[rule.Effect()] {
			switch {
			case !inTangle[claim.Class]:
			case isFixed:
				byValue[value] = append(byValue[value], claim)
			default:
				unfixed = append(unfixed, claim)
			}
		}
	}
	unfixed = distinctClasses(unfixed)
	// First the sets whose ties may apply at any value, and then those with a tie that needs one value.
	free := slices.DeleteFunc(slices.Clone(classes), func(class *Claim) bool {
		return class.ties() && !slices.Contains(unfixed, class)
	})
	if len(free) == len(classes) {
		return [][]*Claim{classes}
	}
	tangles = d.tanglesAmong(free)
	isBound := func(claim *Claim) bool { return claim.ties() && !slices.Contains(unfixed, claim) }
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		if !slices.ContainsFunc(byValue[value], isBound) {
			continue
		}
		for _, tangle := range d.tanglesAmong(distinctClasses(slices.Concat(byValue[value], unfixed))) {
			if slices.ContainsFunc(tangle, isBound) {
				tangles = append(tangles, tangle)
			}
		}
	}
	return tangles
}

// mostFixed returns the term that the guards of the claims' makers fix most often, or "".
func mostFixed(claims []*Claim) (most guard.Term) {
	counts := map[guard.Term]int{}
	for _, claim := range claims {
		for _, block := range guard.Finitize(claim.maker.Guard()) {
			if _, isFixed := claim.maker.Guard().Fixes(block.Term); isFixed && block.Domain.Kind() != guard.Bool {
				counts[block.Term]++
				if counts[block.Term] > counts[most] {
					most = block.Term
				}
			}
		}
	}
	return most
}
