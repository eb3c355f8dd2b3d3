package search

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/partition"
	"github.com/ears-sdd/ears-sdd/guard"
)

// World holds the assumptions, which must be able to hold together, by the terms that they tie.
type World struct {
	// tiedTo leads from a term to the one that stands for its group. All events are in one group.
	tiedTo map[guard.Term]guard.Term
	facts  map[guard.Term][]*guard.Guard // by group
}

// NewWorld returns the world of the assumptions. It must be shown every other guard that questions will name.
func NewWorld(assumptions, others []*guard.Guard) *World {
	w := &World{tiedTo: map[guard.Term]guard.Term{}, facts: map[guard.Term][]*guard.Guard{}}
	var terms []guard.Term
	var groups partition.Partition
	position := map[guard.Term]int{}
	tie := func(a, b guard.Term) {
		for _, term := range []guard.Term{a, b} {
			if _, known := position[term]; !known {
				position[term] = len(terms)
				terms, groups = append(terms, term), append(groups, len(groups))
			}
		}
		groups.Join(position[a], position[b])
	}
	var firstEvent guard.Term
	for i, g := range slices.Concat(assumptions, others) {
		blocks := guard.Finitize(g)
		for _, block := range blocks {
			if block.Domain.IsEvent() {
				firstEvent = cmp.Or(firstEvent, block.Term)
				tie(block.Term, firstEvent)
			}
			if i < len(assumptions) {
				tie(block.Term, blocks[0].Term)
			}
		}
	}
	for i, term := range terms {
		w.tiedTo[term] = terms[groups.Root(i)]
	}
	for _, g := range assumptions {
		if blocks := guard.Finitize(g); len(blocks) > 0 {
			w.facts[w.Tie(blocks[0].Term)] = append(w.facts[w.Tie(blocks[0].Term)], g)
		}
	}
	return w
}

// Tie returns the same name for all terms whose values bear on one another.
func (w *World) Tie(term guard.Term) guard.Term { return cmp.Or(w.tiedTo[term], term) }

// binds reports whether a term is an event, or an assumption names it.
func (w *World) binds(term guard.Term) bool { return w.tiedTo[term] != "" }

// Facts returns the assumptions that bear on the guards' terms.
func (w *World) Facts(guards ...*guard.Guard) (facts []*guard.Guard) {
	if len(w.facts) == 0 {
		return nil
	}
	seen := map[guard.Term]bool{}
	for _, g := range guards {
		for _, block := range guard.Finitize(g) {
			if tie := w.Tie(block.Term); !seen[tie] {
				seen[tie], facts = true, append(facts, w.facts[tie]...)
			}
		}
	}
	return facts
}

// Constraints returns the gates of some facts, and one that lets at most one event among the blocks be true.
func Constraints(
	c *circuit.Circuit, encoding *guard.Encoding, facts []*guard.Guard, blocks []guard.Block,
) (gates []circuit.Gate) {
	for _, fact := range facts {
		gates = append(gates, encoding.Gate(fact))
	}
	var events []circuit.Var
	for _, block := range blocks {
		if block.Domain.IsEvent() {
			events = append(events, encoding.Vars(block.Term)...)
		}
	}
	slices.Sort(events)
	none, atMostOne := circuit.True, circuit.True
	for _, event := range slices.Backward(events) {
		atMostOne, none = c.Ite(c.Var(event), none, atMostOne), c.And(c.Var(event).Not(), none)
	}
	return append(gates, atMostOne)
}
