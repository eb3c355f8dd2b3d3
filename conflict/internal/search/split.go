package search

import (
	"maps"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
)

// smallCluster is a size whose tables stay in a processor's cache, so that splitting gains nothing.
const smallCluster = 200

// split divides a large cluster by the value of a term that every guard in it fixes, as a decision table's
// do. Rules that fix it differently never apply together, so no answer spans two parts. Each part is in rank order.
func (s *Settings) split(rules []*Rule) [][]*Rule {
	if len(rules) <= smallCluster || !s.everyPairFits(rules) {
		return [][]*Rule{rules}
	}
	return s.splitByEquations(rules)
}

// everyPairFits must hold for a split, since a pair over the state budget is refused even if it never meets.
func (s *Settings) everyPairFits(rules []*Rule) bool {
	most := map[guard.Term]count{}
	for _, rule := range rules {
		for _, block := range guard.Finitize(rule.Guard) {
			if cells := cellsInPair(block); cells > most[block.Term] {
				most[block.Term] = cells
			}
		}
		if len(most) > mostUsefulTerms {
			return false
		}
	}
	states := count(1)
	for _, cells := range most {
		states = states.times(cells)
	}
	return states <= count(s.States)
}

// cellsInPair bounds a term's cells in a pair of guards, of which neither cuts it finer than this.
func cellsInPair(block guard.Block) count {
	cells := count(block.Cells())
	if isCut(block) {
		return 2*cells - 1
	}
	return cells
}

func (s *Settings) splitByEquations(rules []*Rule) [][]*Rule {
	if len(rules) <= smallCluster {
		return [][]*Rule{rules}
	}
	for _, block := range guard.Finitize(rules[0].Guard) {
		byValue := groupByValue(rules, block.Term)
		if len(byValue) < 2 {
			continue
		}
		splitPart := func(value guard.Value) [][]*Rule { return s.splitByEquations(byValue[value]) }
		return slices.Concat(Map(s, slices.Sorted(maps.Keys(byValue)), splitPart)...)
	}
	return [][]*Rule{rules}
}

// groupByValue returns nil unless every guard fixes the term.
func groupByValue(rules []*Rule, term guard.Term) map[guard.Value][]*Rule {
	byValue := map[guard.Value][]*Rule{}
	for _, rule := range rules {
		value, fixed := rule.Guard.Fixes(term)
		if !fixed {
			return nil
		}
		byValue[value] = append(byValue[value], rule)
	}
	return byValue
}
