package demand

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/intentions"
)

// findAllValueSets finds the three or more claims on one effect that clash though no fewer do, as
// `n <= 5`, `n >= 5` and `n != 5`. A claim of a single value is in none: some one other would rule that value out.
func (d *Table) findAllValueSets(claims []*Claim, steps uint64) {
	var effects []intentions.Effect
	wide := map[intentions.Effect][]*Claim{}
	for _, claim := range claims {
		if claim.ties() || len(claim.Values) == 0 || claim.Values.isSingle() {
			continue
		}
		effect := claim.Effects[0]
		if wide[effect] == nil {
			effects = append(effects, effect)
		}
		wide[effect] = append(wide[effect], claim)
	}
	for _, effect := range effects {
		if s := (valueSearch{allowed: steps}); !s.run(wide[effect]) {
			d.Unfinished = append(d.Unfinished, wide[effect][0].maker)
		}
	}
}

type valueSearch struct{ steps, allowed uint64 }

// run starts from each claim with a hole in its values, since unbroken runs that meet in pairs all meet.
func (s *valueSearch) run(claims []*Claim) (complete bool) {
	common := anyValue
	for _, claim := range claims {
		common = common.Intersect(claim.Values)
	}
	if len(common) > 0 {
		return true
	}
	slices.SortStableFunc(claims, func(a, b *Claim) int { return len(b.Values) - len(a.Values) })
	for i, first := range claims {
		if len(first.Values) > 1 && !s.extend([]*Claim{first}, first.Values, []Values{anyValue}, claims[i+1:]) {
			return false
		}
	}
	return true
}

// extend adds candidates to the chosen claims, which leave the common values, until none is left.
// without holds what would be left without each chosen claim.
func (s *valueSearch) extend(chosen []*Claim, common Values, without []Values, candidates []*Claim) (complete bool) {
	if len(common) == 0 {
		if len(chosen) > 2 {
			addSet(slices.Clone(chosen))
		}
		return true
	}
	s.steps += uint64(len(candidates) * len(chosen))
	if s.steps > s.allowed {
		return false
	}
	// Some claim must rule out the highest value, which few do for the "any other" of an inferred enum.
	highest := common[len(common)-1].high
	var ruleOut, others []*Claim
	for _, claim := range candidates {
		switch {
		case slices.ContainsFunc(without, func(rest Values) bool { return !rest.Meets(claim.Values) }):
		case claim.Values.meetsRun(run{highest, highest}):
			others = append(others, claim)
		default:
			ruleOut = append(ruleOut, claim)
		}
	}
	for _, claim := range ruleOut {
		left := common.Intersect(claim.Values)
		narrowed := make([]Values, len(without), len(without)+1)
		for i, rest := range without {
			narrowed[i] = rest.Intersect(claim.Values)
		}
		oneIsNeedless := slices.ContainsFunc(narrowed, func(rest Values) bool { return slices.Equal(rest, left) })
		if !oneIsNeedless && !s.extend(append(chosen, claim), left, append(narrowed, common), others) {
			return false
		}
		others = append(others, claim)
	}
	return true
}
