// Package exact checks each feature's modelled rules, and then the merge, by the same steps.
package exact

import (
	"cmp"
	"slices"
	"sync"

	"github.com/ears-sdd/ears-sdd/conflict/internal/behavior"
	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// check is one search of a problem.
type check struct {
	*problem.Problem
	// settings is the problem's, with what the behaviour adds.
	settings search.Settings
	behavior *behavior.Behavior
	features map[search.Ranks]*scope
	merge    *scope
	twins    map[search.Ranks]func() []int
}

// scope is a feature or the merge, decomposed.
type scope struct {
	*search.Decomposition
	// searched holds the rules that no budget has taken out, in rank order.
	searched []*search.Rule
	findings []report.Finding
}

// Check returns the findings on a problem's rules, and the codes that have more than were described.
// With a behaviour, which may be nil, conflicts are judged by the states that it reaches.
func Check(
	p *problem.Problem, b *behavior.Behavior, tunings []report.Tuning,
) (findings []report.Finding, cut []report.Code) {
	features := p.Runs(func(a, b report.Subject) bool { return a.Feature == b.Feature })
	c := &check{Problem: p, settings: p.Search, behavior: b, features: map[search.Ranks]*scope{}}
	c.twins, c.settings.Tolerated = lazyTwins(p.Rules, features), toleratedBy(tunings)
	if b != nil {
		c.settings.Reachable, c.settings.InOrder = b.Reaches, true
	}
	// A rule whose own guard or demand is dead or refused has its finding, and is in no pair.
	settled := make([]bool, len(p.Rules))
	for rank, rule := range p.Rules {
		settled[rank] = p.Demands.Unsatisfiable[rule.Effect()]
	}
	var outcomes []search.Outcome
	isSettled := func(r *search.Rule) bool { return settled[r.Rank] }
	pass := func(ask func([]*search.Rule) []search.Outcome, pairing search.Pairing, scopes ...*scope) {
		var clusters [][]*search.Rule
		for _, s := range scopes {
			findings = append(findings, s.findings...)
			for _, cluster := range s.Clusters {
				clusters = append(clusters, slices.DeleteFunc(cluster, isSettled))
			}
		}
		for _, o := range c.settings.AskEach(clusters, ask) {
			if o.Second == nil && o.Kind != search.NeverApplies {
				settled[o.First.Rank] = true
			}
			outcomes = append(outcomes, o)
		}
		var searched [][]*search.Rule
		for _, s := range scopes {
			searched = append(searched, slices.DeleteFunc(s.searched, isSettled))
		}
		outcomes = append(outcomes, c.settings.AskClaims(searched, pairing)...)
	}

	// Decomposing the merge is one core's work and asks no question, so it goes on beside the features.
	var decomposing sync.WaitGroup
	if len(features) > 1 {
		decomposing.Go(func() { c.merge = c.decompose(slices.Concat(features...), true) })
	}
	scopes := search.Map(&c.settings, features, func(rules []*search.Rule) *scope { return c.decompose(rules, false) })
	for i, rules := range features {
		c.features[rules[0].Feature] = scopes[i]
	}
	pass(c.settings.Within, search.AllPairs, scopes...)
	decomposing.Wait()
	if c.merge != nil {
		pass(c.settings.Across, search.AcrossFeatures, c.merge)
	}
	if p.Budgets.EveryPair {
		outcomes = c.settings.BudgetEveryPair(features, p.Budgets.States, settled, outcomes)
	}
	outcomes, cut = firstOfEachCode(outcomes, c.settings.Cap)
	described := search.Map(&c.settings, outcomes, c.describe)
	assignGroups(described)
	return append(findings, described...), cut
}

func (c *check) decompose(rules []*search.Rule, merge bool) *scope {
	s := &scope{Decomposition: c.settings.Decompose(rules), searched: slices.Clone(rules)}
	if c.Budgets.WholeComponents {
		c.refuseLargeComponents(s, merge)
	}
	if torn := s.Torn; torn != nil {
		s.findings = append(s.findings, c.caseOf(torn, s).Torn(s.ComponentOf(torn[0]), s.ComponentOf(torn[1])))
	}
	return s
}

// refuseLargeComponents reports the components that are over the state budget, and takes them out of the search.
func (c *check) refuseLargeComponents(s *scope, merge bool) {
	refused := make([]bool, len(s.Components))
	for number, component := range s.Components {
		blocks := guard.Finitize(search.Guards(component...)...)
		refused[number] = !c.settings.Fits(blocks)
		// A component of the merge that lies in one feature was reported there.
		if !refused[number] || merge && !crossFeatures(component) {
			continue
		}
		first := c.Rules[component[0].Rank]
		owner := first.Subject().Feature
		if merge {
			owner = "the merge"
		}
		s.findings = append(s.findings, describe.LargeComponent(first, owner, number, blocks, c.Budgets.States))
	}
	isRefused := func(r *search.Rule) bool { return refused[s.ComponentOf(r)] }
	for i, cluster := range s.Clusters {
		s.Clusters[i] = slices.DeleteFunc(cluster, isRefused)
	}
	s.searched = slices.DeleteFunc(s.searched, isRefused)
}

// firstOfEachCode orders outcomes by their rules, and applies the cap, so that
// witnesses are found only for what can be shown.
func firstOfEachCode(outcomes []search.Outcome, limit int) (first []search.Outcome, cut []report.Code) {
	slices.SortFunc(outcomes, func(a, b search.Outcome) int {
		if order := search.ByRank(a.First, b.First); order != 0 {
			return order
		}
		return cmp.Or(slices.CompareFunc(a.Rules(), b.Rules(), search.ByRank), cmp.Compare(a.Kind, b.Kind))
	})
	kept := map[report.Code]int{}
	first = slices.DeleteFunc(slices.CompactFunc(outcomes, search.Outcome.Equal), func(o search.Outcome) bool {
		code := codeOf(o)
		if kept[code] == limit {
			cut = append(cut, code)
		}
		kept[code]++
		return kept[code] > limit
	})
	return first, cut
}
