package resolve

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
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
	var counted *Requirement
	compareName := func(f report.Feature, name string) int { return strings.Compare(f.Feature, name) }
	feature, isListed := 0, false
	for _, rule := range p.Rules {
		isAnothers := func(effect intentions.Effect) bool {
			only, named := namer[effect]
			return named && only != rule.Requirement
		}
		shares := func(effect intentions.Effect) bool {
			return isAnothers(effect) || slices.ContainsFunc(p.Effects.clashes[effect], isAnothers)
		}
		if !isListed || p.Features[feature].Feature != rule.Requirement.Feature {
			feature, isListed = slices.BinarySearchFunc(p.Features, rule.Requirement.Feature, compareName)
		}
		if isListed && !rule.Requirement.Statement && rule.Requirement != counted &&
			slices.ContainsFunc(rule.Effects(), shares) {
			counted = rule.Requirement
			p.Features[feature].Sharing++
		}
	}
}
