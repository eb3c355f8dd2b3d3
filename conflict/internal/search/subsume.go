package search

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/guard"
)

// widerIndex finds the members of a group that a given guard may imply.
//
// To imply a guard is to imply each of its conjuncts, and a guard that can hold
// cannot imply a conjunct that can fail unless they share a term, or
// terms that the world ties. So each member
// is filed under its rarest such conjunct, and only guards that name one of
// that conjunct's terms look there.
type widerIndex struct {
	byTerm map[guard.Term][]*shelf
	// open holds the members with no conjunct that is known to be able to fail.
	open shelf
}

type shelf struct {
	members []*member
	index   *index
	visitor *member // the last to look here
}

func (c *cluster) newWiderIndex(g *group) *widerIndex {
	mentions := map[guard.Term]int{}
	for _, m := range g.members {
		for _, block := range m.blocks {
			mentions[c.World.Tie(block.Term)]++
		}
	}
	wider := &widerIndex{byTerm: map[guard.Term][]*shelf{}}
	shelves := map[guard.Term]*shelf{"": &wider.open}
	for _, m := range g.members {
		if m.Statement {
			continue
		}
		terms := c.rarestConjunct(m, mentions)
		var key guard.Term
		for _, term := range terms {
			key += term + " "
		}
		if shelves[key] == nil {
			shelves[key] = &shelf{}
			for _, term := range terms {
				wider.byTerm[term] = append(wider.byTerm[term], shelves[key])
			}
		}
		shelves[key].members = append(shelves[key].members, m)
	}
	for _, s := range shelves {
		switch len(s.members) {
		case 0:
			continue
		case len(g.members):
			s.index = g.index
		default:
			s.index = newIndex(s.members)
		}
		s.index.forEachLeaf(func(leaf *index) { leaf.member.shelf, leaf.member.leaf = s, leaf })
	}
	return wider
}

// rarestConjunct returns the terms of the least mentioned conjunct that can fail.
func (c *cluster) rarestConjunct(m *member, mentions map[guard.Term]int) []guard.Term {
	type candidate struct {
		conjunct guard.Conjunct
		terms    []guard.Term
		mentions int
	}
	conjuncts := m.Guard.Conjuncts()
	candidates := make([]candidate, len(conjuncts))
	for i, conjunct := range conjuncts {
		candidates[i] = candidate{conjunct: conjunct, terms: conjunct.Terms()}
		for j, term := range candidates[i].terms {
			candidates[i].terms[j] = c.World.Tie(term)
			candidates[i].mentions += mentions[candidates[i].terms[j]]
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.mentions, b.mentions) })
	for _, best := range candidates {
		fails := c.encoding.ConjunctGate(best.conjunct).Not()
		if c.solver.Meet(fails, c.possible, c.allowance(m.weight)) == circuit.Satisfiable {
			return best.terms
		}
	}
	return nil
}

func (c *cluster) findWider(m *member, wider *widerIndex, skip Ranks) {
	if c.tally.full(Class{Kind: Subsumed}) {
		return
	}
	found := func(other *member) { c.askImplies(m, other) }
	look := func(s *shelf) {
		if s.visitor == m || len(s.members) == 0 {
			return
		}
		promising := func(node *index) bool {
			return c.meetCover(m, node, true) != circuit.Satisfiable && (s == &wider.open || c.mayFailTogether(m, node))
		}
		s.visitor = m
		if s == m.shelf {
			c.descendBeside(m.leaf, passOver(skip, m), promising, found)
		} else {
			c.descend(s.index, passOver(skip, m), promising, found)
		}
	}
	look(&wider.open)
	for _, block := range m.blocks {
		for _, s := range wider.byTerm[c.World.Tie(block.Term)] {
			look(s)
		}
	}
}

// mayFailTogether prunes guards too wide for a cover to help, such as "x != 7".
// Wherever a wider guard fails, the narrower one fails too.
func (c *cluster) mayFailTogether(m *member, node *index) bool {
	return m.alone || node.member != nil ||
		c.solver.Meet(m.gate.Not(), c.coreOf(node).Not(), c.allowance(m.weight+node.weight)) != circuit.Unsatisfiable
}

// askImplies reports m when it implies other. Of two equivalent guards, the first is reported.
func (c *cluster) askImplies(m, other *member) {
	if c.tooLarge(m, other) || overridesMore(m, other) {
		return
	}
	escapes := c.meet(m, other, true)
	if escapes == circuit.Unsatisfiable && other.Rank < m.Rank && !overridesMore(other, m) {
		switch c.meet(other, m, true) {
		case circuit.Unsatisfiable:
			return
		case circuit.Undecided:
			escapes = circuit.Undecided
		case circuit.Satisfiable:
		}
	}
	switch escapes {
	case circuit.Unsatisfiable:
		c.record(Outcome{Kind: Subsumed, First: m.Rule, Second: other.Rule})
	case circuit.Undecided:
		if other.Rank < m.Rank {
			m, other = other, m
		}
		c.record(Outcome{Kind: TooManySteps, First: m.Rule, Second: other.Rule})
	case circuit.Satisfiable:
	}
}

// overridesMore tells whether a is an exception to something that b is not, and so adds to it.
func overridesMore(a, b *member) bool {
	if a.Overrides == nil || b.Overrides == nil {
		return a.Overrides != nil
	}
	return !isSubset(a.Overrides.Effects, b.Overrides.Effects) || !isSubset(a.Overrides.Requirements, b.Overrides.Requirements)
}

func isSubset[T cmp.Ordered](some, sorted []T) bool {
	return !slices.ContainsFunc(some, func(element T) bool {
		_, found := slices.BinarySearch(sorted, element)
		return !found
	})
}
