package search

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/conflict/internal/partition"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// Decomposition is a set of rules, ready to be searched.
type Decomposition struct {
	// Components are joined by shared terms too. Reports number them, and a budget may apply to them.
	Components [][]*Rule
	// Clusters are joined by equal effects, or those that are declared to clash.
	Clusters [][]*Rule
	// Torn holds two rules whose effects clash across components. It is nil unless that self-check failed.
	Torn []*Rule

	rules   []*Rule
	numbers []int // of each rule's component
}

// ComponentOf returns the number of a rule's component.
func (d *Decomposition) ComponentOf(rule *Rule) int {
	position, _ := slices.BinarySearchFunc(d.rules, rule, ByRank)
	return d.numbers[position]
}

// Decompose divides rules, which must be in rank order.
func (s *Settings) Decompose(rules []*Rule) *Decomposition {
	clashes := clashesAmong(rules, s.Demands.Declared)
	byEffect := partition.New(len(rules))
	for i, rule := range rules {
		byEffect.Join(i, clashes.firstWith[rule.Effect])
	}
	clashes.join(byEffect)

	d := &Decomposition{Clusters: partition.Sets(byEffect, rules), rules: rules}
	d.Components, d.numbers = s.components(rules, clashes)
	d.Torn = findTornPair(rules, clashes, d.numbers)
	return d
}

// clashTable holds the clashes between effects that a set of rules demands.
// Each effect is represented by the position of the first rule that has it.
type clashTable struct {
	firstWith map[intentions.Effect]int
	pairs     [][2]int
	clashing  map[intentions.Effect]bool
}

func clashesAmong(rules []*Rule, clashesOf func(intentions.Effect) []intentions.Effect) clashTable {
	table := clashTable{firstWith: map[intentions.Effect]int{}, clashing: map[intentions.Effect]bool{}}
	for i, rule := range rules {
		if _, seen := table.firstWith[rule.Effect]; seen {
			continue
		}
		table.firstWith[rule.Effect] = i
		for _, effect := range clashesOf(rule.Effect) {
			if other, demanded := table.firstWith[effect]; demanded {
				table.pairs = append(table.pairs, [2]int{other, i})
				table.clashing[effect], table.clashing[rule.Effect] = true, true
			}
		}
	}
	return table
}

// components joins rules that share a term, or terms that the world ties, or whose demands can clash. They come in
// the order of their least terms, and then those that name no term. It also returns the number of each rule's.
func (s *Settings) components(rules []*Rule, clashes clashTable) (components [][]*Rule, numbers []int) {
	joined := partition.New(len(rules))
	firstNaming := map[guard.Term]int{}
	for i, rule := range rules {
		for _, block := range guard.Finitize(rule.Guard) {
			partition.JoinByKey(joined, firstNaming, s.World.Tie(block.Term), i)
		}
		if clashes.clashing[rule.Effect] {
			joined.Join(i, clashes.firstWith[rule.Effect])
		}
	}
	clashes.join(joined)
	s.joinFamilies(joined, rules)

	const afterEveryTerm guard.Term = "\x7f"
	var roots []int
	least := slices.Repeat([]guard.Term{afterEveryTerm}, len(rules))
	for i, rule := range rules {
		root := joined.Root(i)
		if root == i {
			roots = append(roots, root)
		}
		if blocks := guard.Finitize(rule.Guard); len(blocks) > 0 {
			least[root] = min(least[root], blocks[0].Term)
		}
	}
	slices.SortStableFunc(roots, func(a, b int) int { return cmp.Compare(least[a], least[b]) })

	components, numbers = make([][]*Rule, len(roots)), make([]int, len(rules))
	for number, root := range roots {
		numbers[root] = number
	}
	for i, rule := range rules {
		numbers[i] = numbers[joined.Root(i)]
		components[numbers[i]] = append(components[numbers[i]], rule)
	}
	return components, numbers
}

func (t clashTable) join(p partition.Partition) {
	for _, pair := range t.pairs {
		p.Join(pair[0], pair[1])
	}
}

func (s *Settings) joinFamilies(p partition.Partition, rules []*Rule) {
	firstOf := map[int]int{}
	for i, rule := range rules {
		if family, inOne := s.Demands.Family[rule.Effect]; inOne {
			partition.JoinByKey(p, firstOf, family, i)
		}
	}
}

// findTornPair returns two rules with clashing effects in different components. There should be none.
func findTornPair(rules []*Rule, clashes clashTable, numbers []int) []*Rule {
	rival := map[intentions.Effect]int{}
	for _, pair := range clashes.pairs {
		first, second := pair[0], pair[1]
		if numbers[first] != numbers[second] {
			return []*Rule{rules[first], rules[second]}
		}
		rival[rules[first].Effect], rival[rules[second].Effect] = second, first
	}
	for i, rule := range rules {
		if other, has := rival[rule.Effect]; has && numbers[other] != numbers[i] {
			return []*Rule{rules[other], rule}
		}
	}
	return nil
}
