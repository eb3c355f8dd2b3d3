package demand

import (
	"github.com/ears-sdd/ears-sdd/conflict/internal/partition"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// families joins each compound demand with all that name one of its effects, or something that clashes with one.
// Reports number their components by that.
func (d *Table) families(distinct []*spec.Rule) map[intentions.Effect]int {
	joined, firstNear := partition.New(len(distinct)), map[intentions.Effect]int{}
	namedBy := map[intentions.Effect][]int{}
	for i, rule := range distinct {
		for _, effect := range Named(rule) {
			namedBy[effect] = append(namedBy[effect], i)
		}
	}
	inFamily := make([]bool, len(distinct))
	for i, rule := range distinct {
		if rule.Demand() == nil {
			continue
		}
		inFamily[i] = true
		for _, effect := range Named(rule) {
			for _, near := range append(d.Declared(effect), effect) {
				if namedBy[near] != nil {
					partition.JoinByKey(joined, firstNear, near, i)
				}
			}
		}
	}
	for effect, first := range firstNear {
		for _, i := range namedBy[effect] {
			inFamily[i] = true
			joined.Join(i, first)
		}
	}
	family := make(map[intentions.Effect]int, len(distinct))
	for i, rule := range distinct {
		if inFamily[i] {
			family[rule.Effect()] = joined.Root(i)
		}
	}
	return family
}
