package search

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// group is the members of a cluster that have one effect.
type group struct {
	members []*member
	index   *index
	// rivals index the members whose effects clash with this one, perhaps its own.
	rivals []*index
	// wider is nil when the effect clashes with itself: its pairs conflict instead.
	wider *widerIndex
}

func (c *cluster) groupByEffect() map[intentions.Effect]*group {
	groups := map[intentions.Effect]*group{}
	var effects []intentions.Effect
	for _, m := range c.members {
		if groups[m.Effect] == nil {
			groups[m.Effect], effects = &group{}, append(effects, m.Effect)
		}
		groups[m.Effect].members = append(groups[m.Effect].members, m)
	}
	for _, effect := range effects {
		groups[effect].index = newIndex(groups[effect].members)
	}
	for _, effect := range effects {
		g, clashes := groups[effect], c.Demands.Declared(effect)
		var rivals []*group
		for _, other := range clashes {
			if groups[other] != nil {
				rivals = append(rivals, groups[other])
			}
		}
		g.rivals = indexRivals(len(g.members), rivals)
		if len(g.members) > 1 && !c.conflictsOnly && !slices.Contains(clashes, effect) {
			g.wider = c.newWiderIndex(g)
		}
	}
	return groups
}

// indexingCost is about how many questions it costs to put a member in a further index.
const indexingCost = 32

// indexRivals gives the small groups one index together, where that is cheaper than for each asker to visit each.
// Otherwise a prohibition that many rules share, and that many different effects break, costs their product.
func indexRivals(askers int, rivals []*group) (indexes []*index) {
	var pooled []*member
	for _, rival := range rivals {
		if len(rivals) > indexingCost && len(rival.members)*indexingCost < askers {
			pooled = append(pooled, rival.members...)
		} else {
			indexes = append(indexes, rival.index)
		}
	}
	if pooled != nil {
		indexes = append(indexes, newIndex(pooled))
	}
	return indexes
}

func (c *cluster) askPairs() {
	groups := c.groupByEffect()
	c.inTurn(func(m *member, own Ranks) {
		// An unordered pair is asked from its first member.
		earlier := Ranks{0, own.Last}
		g := groups[m.Effect]
		for _, rival := range g.rivals {
			c.refuseLargePairs(m, rival, earlier, anyNode)
			c.findConflicts(m, rival, earlier, anyNode)
		}
		if g.wider != nil && !m.Statement {
			c.refuseLargePairs(m, g.index, earlier, anyNode)
			c.findWider(m, g.wider, own)
		}
	})
}

func anyNode(*index) bool { return true }

// inTurn takes the members in rank order, which is the order findings are kept in.
// Each comes with the ranks that it is not paired with.
func (c *cluster) inTurn(ask func(m *member, own Ranks)) {
	// Guards were refused out of turn, so they must not use up the places of earlier pairs.
	c.tally = tally{limit: c.Cap}
	for _, m := range c.members {
		c.tally.settle()
		if c.tally.mayStop() || m.Rank > c.lastAsked {
			return
		}
		own := Ranks{m.Rank, m.Rank}
		if c.acrossFeatures {
			own = m.Feature
		}
		ask(m, own)
	}
}

// findConflicts reports the rivals that can apply with m. mayClash is exact for a leaf.
func (c *cluster) findConflicts(m *member, rivals *index, skip Ranks, mayClash func(*index) bool) {
	promising := func(node *index) bool {
		return mayClash(node) && !c.hasEnoughLike(m, node) && c.meetCover(m, node, false) != circuit.Unsatisfiable
	}
	c.descend(rivals, passOver(skip, m), promising, func(other *member) {
		if c.tooLarge(m, other) || !c.isFirstMeeting(m, other) {
			return
		}
		switch c.meet(m, other, false) {
		case circuit.Satisfiable:
			c.recordClash(Outcome{Kind: Conflict, Verdict: c.Judge(m.Rule, other.Rule), First: m.Rule, Second: other.Rule})
		case circuit.Undecided:
			c.record(Outcome{Kind: TooManySteps, First: m.Rule, Second: other.Rule})
		case circuit.Unsatisfiable:
		}
	})
}

// isFirstMeeting keeps a pair that clashes in several ways from being counted more than once.
func (c *cluster) isFirstMeeting(m, other *member) bool {
	first := other.lastMet != m
	other.lastMet = m
	return first
}

// hasEnoughLike tells whether all of m's conflicts under a node would have one verdict, of which no more are wanted.
func (c *cluster) hasEnoughLike(m *member, node *index) bool {
	wantsUnreachable := c.Reachable != nil && !c.tally.full(Class{Kind: Unreachable})
	if wantsUnreachable || !c.tally.anyConflictFull() || m.Overrides != nil || node.overrides {
		return false
	}
	if m.Intent == "" {
		return c.tally.full(Class{Conflict, intentions.Unclassified})
	}
	return node.alike && c.tally.full(Class{Conflict, c.Judge(m.Rule, node.sample.Rule)})
}
