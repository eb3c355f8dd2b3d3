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
	// rivals are the groups whose effects clash with this one, perhaps itself.
	rivals []rival
	// wider is nil when the effect clashes with itself: its pairs conflict instead.
	wider *widerIndex
}

type rival struct {
	*group
	ranking *intentions.Ranking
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
		g, clashes := groups[effect], c.Clashes(effect)
		g.index = newIndex(g.members)
		for _, other := range clashes {
			if groups[other] != nil {
				g.rivals = append(g.rivals, rival{groups[other], c.Ranking(effect, other)})
			}
		}
		if len(g.members) > 1 && !c.conflictsOnly && !slices.Contains(clashes, effect) {
			g.wider = c.newWiderIndex(g)
		}
	}
	return groups
}

// askPairs takes the members in rank order, which is the order findings are kept in.
func (c *cluster) askPairs() {
	groups := c.groupByEffect()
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
		// An unordered pair is asked from its first member.
		earlier := Ranks{0, own.Last}
		g := groups[m.Effect]
		for _, r := range g.rivals {
			c.refuseLargePairs(m, r.index, earlier)
			c.findConflicts(m, r, earlier)
		}
		c.findSets(m, groups)
		if g.wider != nil {
			c.refuseLargePairs(m, g.index, earlier)
			c.findWider(m, g.wider, own)
		}
	}
}

func (c *cluster) findConflicts(m *member, r rival, skip Ranks) {
	verdictWith := func(other *member) intentions.Verdict {
		verdict, _ := r.ranking.Classify(m.Intent, other.Intent)
		return verdict
	}
	promising := func(node *index) bool {
		oneVerdict := node.oneIntent || m.Intent == ""
		wantsUnreachable := c.Reachable != nil && !c.tally.full(Class{Kind: Unreachable})
		if oneVerdict && !wantsUnreachable && c.tally.full(Class{Conflict, verdictWith(node.sample)}) {
			return false
		}
		return c.meetCover(m, node, false) != circuit.Unsatisfiable
	}
	c.descend(r.index, skip, promising, func(other *member) {
		if c.tooLarge(m, other) {
			return
		}
		switch c.meet(m, other, false) {
		case circuit.Satisfiable:
			c.recordClash(Outcome{Kind: Conflict, Verdict: verdictWith(other), First: m.Rule, Second: other.Rule})
		case circuit.Undecided:
			c.record(Outcome{Kind: TooManySteps, First: m.Rule, Second: other.Rule})
		case circuit.Unsatisfiable:
		}
	})
}
