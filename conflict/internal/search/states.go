package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
)

// count is a number of states that stops at its largest value, which is above every budget.
type count uint64

func (a count) times(b count) count {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high != 0 {
		return math.MaxUint64
	}
	return count(low)
}

func statesOf(blocks []guard.Block) count {
	states := count(1)
	for _, block := range blocks {
		states = states.times(count(block.Cells()))
	}
	return states
}

// Fits reports whether the blocks' states are within the state budget.
func (s *Settings) Fits(blocks []guard.Block) bool { return statesOf(blocks) <= count(s.States) }

func (c *cluster) tooLarge(a, b *member) bool {
	return a.states.times(b.states) > count(c.States) && !c.Fits(guard.Finitize(a.Guard, b.Guard))
}

// refuseLargePairs reports m's partners with which it has too many states. It
// counts before any search, so a refusal does not depend on what a shortcut could prove.
func (c *cluster) refuseLargePairs(m *member, partners *index, skip Ranks, isPartner func(*index) bool) {
	if c.tally.full(Class{Kind: TooManyStates}) {
		return
	}
	mayExceed := func(node *index) bool {
		return m.states.times(node.mostStates) > count(c.States) && isPartner(node) &&
			node.shapeOf().statesWith(m.blocks) > count(c.States)
	}
	c.descend(partners, passOver(skip, m), mayExceed, func(other *member) {
		if c.tooLarge(m, other) && c.isFirstMeeting(m, other) {
			c.record(Outcome{Kind: TooManyStates, First: m.Rule, Second: other.Rule})
		}
	})
}

// No budget allows this many terms of two values each.
const mostUsefulTerms = 64

// shape bounds the states of the guards under a node. A term that they all name
// is kept apart, because it counts only once in a pair.
type shape struct {
	common map[guard.Term]count // the most cells in any one guard
	rest   count                // the largest product of one guard's other terms
	// all is like common for the terms that any guard names, or nil when those are too many to help.
	all map[guard.Term]count
}

// shapeOf reads the leaves, not the children's shapes, since mostly only the root's is needed.
func (node *index) shapeOf() *shape {
	if node.shape != nil {
		return node.shape
	}
	type use struct {
		guards int
		cells  count
	}
	uses, guards := map[guard.Term]*use{}, 0
	node.forEachLeaf(func(leaf *index) {
		guards++
		for _, block := range leaf.member.blocks {
			u := uses[block.Term]
			if u == nil {
				u = &use{}
				uses[block.Term] = u
			}
			u.guards, u.cells = u.guards+1, max(u.cells, count(block.Cells()))
		}
	})
	s := &shape{common: map[guard.Term]count{}, rest: 1}
	if len(uses) <= mostUsefulTerms {
		s.all = map[guard.Term]count{}
	}
	for term, u := range uses {
		if u.guards == guards {
			s.common[term] = u.cells
		}
		if s.all != nil {
			s.all[term] = u.cells
		}
	}
	node.forEachLeaf(func(leaf *index) {
		rest := count(1)
		for _, block := range leaf.member.blocks {
			if len(s.common) < len(uses) && uses[block.Term].guards < guards {
				rest = rest.times(count(block.Cells()))
			}
		}
		s.rest = max(s.rest, rest)
	})
	node.shape = s
	return s
}

// statesWith bounds the states of a pair of one guard with these blocks and one of this shape.
func (s *shape) statesWith(blocks []guard.Block) count {
	states := s.rest.times(jointStates(blocks, s.common))
	if s.all != nil {
		return min(states, jointStates(blocks, s.all))
	}
	return states
}

func jointStates(blocks []guard.Block, others map[guard.Term]count) count {
	states := count(1)
	for _, block := range blocks {
		cells := count(block.Cells())
		if other, shared := others[block.Term]; shared && isCut(block) {
			cells += other - 1
		}
		states = states.times(cells)
	}
	byTerm := func(b guard.Block, t guard.Term) int { return cmp.Compare(b.Term, t) }
	for term, cells := range others {
		if _, own := slices.BinarySearchFunc(blocks, term, byTerm); !own {
			states = states.times(cells)
		}
	}
	return states
}

// isCut reports whether two guards together can cut a term into more cells than either does.
func isCut(block guard.Block) bool {
	return block.Domain.Kind() == guard.Int || block.Domain.IsInferred()
}
