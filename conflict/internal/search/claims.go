package search

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// topicRules is the rules that make claims on one topic, in rank order.
type topicRules struct {
	topic demand.Topic
	rules []*Rule
}

// AskClaims finds the conflicts that involve compound demands, one topic at a time. Each scope
// holds rules in rank order. Rules that clash on several topics are returned once for each.
func (s *Settings) AskClaims(scopes [][]*Rule, pairing Pairing) []Outcome {
	var searches []topicRules
	for _, rules := range scopes {
		byTopic := map[demand.Topic][]*Rule{}
		for _, rule := range rules {
			for _, topic := range s.Demands.Topics(rule.Effect) {
				byTopic[topic] = append(byTopic[topic], rule)
			}
		}
		for _, topic := range slices.Sorted(maps.Keys(byTopic)) {
			searches = append(searches, topicRules{topic, byTopic[topic]})
		}
	}
	return slices.Concat(Map(s, searches, func(t topicRules) (outcomes []Outcome) {
		if !s.mayConflict(t, pairing) {
			return nil
		}
		for _, part := range s.split(t.rules) {
			outcomes = append(outcomes, s.askTopic(topicRules{t.topic, part}, pairing)...)
		}
		return outcomes
	})...)
}

// mayConflict saves the circuit of rules that are not compared, or that all claim the same.
func (s *Settings) mayConflict(t topicRules, pairing Pairing) bool {
	first, last := t.rules[0], t.rules[len(t.rules)-1]
	if first.Rank > pairing.lastAsked || pairing.acrossFeatures && first.Feature == last.Feature {
		return false
	}
	claims := s.Demands.ClaimsOn(first.Effect, t.topic)
	return slices.ContainsFunc(t.rules[1:], func(other *Rule) bool {
		return !slices.Equal(claims, s.Demands.ClaimsOn(other.Effect, t.topic))
	})
}

func (s *Settings) askTopic(t topicRules, pairing Pairing) []Outcome {
	if !s.mayConflict(t, pairing) {
		return nil
	}
	c := s.newCluster(t.rules, pairing)
	for _, m := range c.members {
		m.claims = s.Demands.ClaimsOn(m.Effect, t.topic)
		c.build(m)
	}
	byEffect, byClass := c.indexByEffect(), c.indexByClass()
	c.inTurn(func(m *member, own Ranks) {
		for _, claim := range m.claims {
			for effect, allowed := range s.Demands.Allows(claim) {
				if rivals := byEffect[effect]; rivals != nil {
					mayClash := func(node *index) bool { return !node.allowed.Meets(allowed) }
					c.refuseLargePairs(m, rivals, Ranks{0, own.Last}, mayClash)
					c.findConflicts(m, rivals, Ranks{0, own.Last}, mayClash)
				}
			}
		}
		c.findSets(m, byClass)
	})
	return c.outcomes
}

// indexByEffect indexes the claims on each single effect. Like claims lie together, so
// that a member passes over all that it agrees with at a few nodes.
func (c *cluster) indexByEffect() map[intentions.Effect]*index {
	type claimant struct {
		*member
		values demand.Values
	}
	claimants := map[intentions.Effect][]claimant{}
	for _, m := range c.members {
		for _, claim := range m.claims {
			if len(claim.Effects) == 1 {
				claimants[claim.Effects[0]] = append(claimants[claim.Effects[0]], claimant{m, claim.Values})
			}
		}
	}
	indexes := make(map[intentions.Effect]*index, len(claimants))
	for effect, some := range claimants {
		slices.SortFunc(some, func(a, b claimant) int {
			if order := cmp.Or(a.Version.compare(b.Version), a.values.Compare(b.values)); order != 0 {
				return order
			}
			return byIntentAndGuard(a.member, b.member)
		})
		members := make([]*member, len(some))
		for i, one := range some {
			members[i] = one.member
		}
		indexes[effect] = indexInOrder(members)
		indexes[effect].forEachLeaf(func(leaf *index) { leaf.allowed, some = some[0].values, some[1:] })
		indexes[effect].gatherAllowed()
	}
	return indexes
}

func (node *index) gatherAllowed() demand.Values {
	if node.member == nil {
		node.allowed = node.left.gatherAllowed().Intersect(node.right.gatherAllowed())
	}
	return node.allowed
}

// indexByClass indexes the claims that are in some set.
func (c *cluster) indexByClass() map[*demand.Claim]*index {
	makers := map[*demand.Claim][]*member{}
	for _, m := range c.members {
		for _, claim := range m.claims {
			if claim.Class.Sets != nil {
				makers[claim.Class] = append(makers[claim.Class], m)
			}
		}
	}
	indexes := make(map[*demand.Claim]*index, len(makers))
	for class, members := range makers {
		indexes[class] = newIndex(members)
	}
	return indexes
}

// ClashingSets returns the ranks of the minimal sets of rules whose demands clash,
// whatever their guards. It may stop once it has more than the limit.
func (s Settings) ClashingSets(rules []*Rule, limit int) (sets [][]Rank) {
	s.Cap, s.States, s.Steps = limit, math.MaxUint64, math.MaxInt64
	s.Judge = func(...*Rule) intentions.Verdict { return intentions.Unclassified }
	always := guard.All()
	var unguarded []*Rule
	for _, rule := range rules {
		if !s.Demands.Unsatisfiable[rule.Effect] {
			unguarded = append(unguarded, &Rule{
				Rank: rule.Rank, Feature: Ranks{rule.Rank, rule.Rank},
				Guard: always, Effect: rule.Effect, Version: rule.Version,
			})
		}
	}
	everyPair := func(cluster []*Rule) []Outcome { return s.Guess(cluster, math.MaxInt32) }
	declared := s.AskEach(s.Decompose(unguarded).Clusters, everyPair)
	outcomes := slices.Concat(declared, s.AskClaims([][]*Rule{unguarded}, AllPairs))
	for _, o := range outcomes {
		var set []Rank
		for _, rule := range o.Rules() {
			set = append(set, rule.Rank)
		}
		sets = append(sets, set)
	}
	slices.SortFunc(sets, slices.Compare)
	return slices.CompactFunc(sets, slices.Equal)
}
