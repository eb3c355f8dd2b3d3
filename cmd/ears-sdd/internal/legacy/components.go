package legacy

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// grouping is the components as 1.0 counts them. A requirement that names no term is in all of them, and joins none.
type grouping struct {
	components []component
	numbers    map[[2]string]int // by feature and id
}

type component struct {
	features []string
	terms    []guard.Term
}

func (p *projection) group() {
	byFeature := map[string][]*spec.Rule{}
	for _, rule := range p.project.Rules() {
		byFeature[rule.Subject().Feature] = append(byFeature[rule.Subject().Feature], rule)
	}
	p.local = map[string]grouping{}
	for name, rules := range byFeature {
		p.local[name] = p.groupingOf(rules)
	}
	if len(byFeature) > 1 {
		p.merged = p.groupingOf(p.project.Rules())
	}
}

func (p *projection) groupingOf(rules []*spec.Rule) grouping {
	// Terms stand for their rules, and the least of a set for the set.
	parents := map[guard.Term]guard.Term{}
	root := func(term guard.Term) guard.Term {
		for parents[term] != "" {
			term, parents[term] = parents[term], cmp.Or(parents[parents[term]], parents[term])
		}
		return term
	}
	join := func(a, b guard.Term) {
		a, b = root(a), root(b)
		if a != b {
			parents[max(a, b)] = min(a, b)
		}
	}
	byEffect := map[intentions.Effect][]guard.Term{}
	var everywhere []string
	for _, rule := range rules {
		blocks := guard.Finitize(rule.Guard())
		if len(blocks) == 0 {
			everywhere = append(everywhere, rule.Subject().Feature)
			continue
		}
		for _, block := range blocks {
			join(block.Term, blocks[0].Term)
		}
		byEffect[rule.Effect()] = append(byEffect[rule.Effect()], blocks[0].Term)
	}
	for effect, terms := range byEffect {
		isUnused := func(other intentions.Effect) bool { return byEffect[other] == nil }
		rivals := slices.DeleteFunc(p.project.Clashes(effect), isUnused)
		for _, other := range rivals {
			join(terms[0], byEffect[other][0])
		}
		for _, term := range terms {
			if len(rivals) > 0 {
				join(term, terms[0])
			}
		}
	}
	byRoot := map[guard.Term][]*spec.Rule{}
	for _, rule := range rules {
		if blocks := guard.Finitize(rule.Guard()); len(blocks) > 0 {
			byRoot[root(blocks[0].Term)] = append(byRoot[root(blocks[0].Term)], rule)
		}
	}
	if len(byRoot) == 0 {
		byRoot[""] = nil
	}
	g, everywhere := grouping{numbers: map[[2]string]int{}}, slices.Compact(everywhere)
	for number, least := range slices.Sorted(maps.Keys(byRoot)) {
		c := component{features: slices.Clone(everywhere)}
		for _, rule := range byRoot[least] {
			g.numbers[[2]string{rule.Subject().Feature, rule.Subject().Requirement}] = number
			c.features = append(c.features, rule.Subject().Feature)
			for _, block := range guard.Finitize(rule.Guard()) {
				c.terms = append(c.terms, block.Term)
			}
		}
		slices.Sort(c.features)
		slices.Sort(c.terms)
		terms := append([]guard.Term{}, slices.Compact(c.terms)...)
		g.components = append(g.components, component{slices.Compact(c.features), terms})
	}
	return g
}
