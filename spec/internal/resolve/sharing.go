package resolve

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/intentions"
)

// countSharing counts, for each feature, the requirements that another could contradict at all.
func (p *Project) countSharing() {
	// namer holds the only requirement that names an effect, or nil when several do.
	namer := map[intentions.Effect]*Requirement{}
	for _, rule := range p.Rules {
		for _, effect := range rule.Effects() {
			if first, named := namer[effect]; !named {
				namer[effect] = rule.Requirement
			} else if first != rule.Requirement {
				namer[effect] = nil
			}
		}
	}
	feature := 0
	var counted *Requirement
	for _, rule := range p.Rules {
		isAnothers := func(effect intentions.Effect) bool {
			only, named := namer[effect]
			return named && only != rule.Requirement
		}
		shares := func(effect intentions.Effect) bool {
			return isAnothers(effect) || slices.ContainsFunc(p.Effects.clashes[effect], isAnothers)
		}
		for p.Features[feature].Feature != rule.Requirement.Feature {
			feature++
		}
		if rule.Requirement != counted && slices.ContainsFunc(rule.Effects(), shares) {
			counted = rule.Requirement
			p.Features[feature].Sharing++
		}
	}
}
