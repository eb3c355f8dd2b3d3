package search

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// stepsPerVisit charges the search for sets to the step budget. Their number
// can be exponential, however cheap each question is.
const stepsPerVisit = 16

// findSets reports the sets of three or more rules, m the first, that apply together and clash.
func (c *cluster) findSets(m *member, groups map[intentions.Effect]*group) {
	for _, effects := range c.Sets[m.Effect] {
		var others []*group
		for _, effect := range effects {
			if effect != m.Effect {
				others = append(others, groups[effect])
			}
		}
		if slices.Contains(others, nil) || c.setVisits > c.Steps {
			continue
		}
		c.extendSet([]*Rule{m.Rule}, m.applies, others, c.Ranking(effects...))
		if c.setVisits > c.Steps {
			c.record(Outcome{Kind: TooManySteps, First: m.Rule, Second: others[0].members[len(others[0].members)-1].Rule})
		}
	}
}

// extendSet picks one rule from each group, as long as all picked can apply together.
func (c *cluster) extendSet(picked []*Rule, applying circuit.Gate, groups []*group, ranking *intentions.Ranking) {
	if len(groups) == 0 {
		c.askSet(slices.SortedFunc(slices.Values(picked), ByRank), applying, ranking)
		return
	}
	promising := func(node *index) bool {
		if c.setVisits > c.Steps || c.tally.mayStop() {
			return false
		}
		c.setVisits += stepsPerVisit
		c.buildCover(node)
		return c.solver.Meet(applying, node.cover, c.allowance(exactFactor*node.weight)) != circuit.Unsatisfiable
	}
	c.descend(groups[0].index, Ranks{0, picked[0].Rank}, promising, func(other *member) {
		c.extendSet(append(picked, other.Rule), c.circuit.And(applying, other.gate), groups[1:], ranking)
	})
}

func (c *cluster) askSet(rules []*Rule, applying circuit.Gate, ranking *intentions.Ranking) {
	if c.acrossFeatures && rules[0].Feature == rules[len(rules)-1].Feature {
		return
	}
	more, guards := rules[2:], Guards(rules...)
	outcome := Outcome{Kind: TooManyStates, First: rules[0], Second: rules[1], More: &more}
	answer := c.solver.Meet(applying, circuit.True, c.allowance(exactFactor*baseAllowance))
	if answer == circuit.Undecided {
		own := c.Pose(guards...)
		answer = c.NewSolver(own.Circuit).Meet(own.All(guards...), circuit.True, c.Steps)
	}
	switch {
	case answer == circuit.Unsatisfiable:
	case !c.Fits(guard.Finitize(guards...)):
		c.record(outcome)
	case answer == circuit.Undecided:
		outcome.Kind = TooManySteps
		c.record(outcome)
	default:
		intents := make([]intentions.ID, len(rules))
		for i, rule := range rules {
			intents[i] = rule.Intent
		}
		outcome.Kind = Conflict
		outcome.Verdict, _ = ranking.Classify(intents...)
		c.recordClash(outcome)
	}
}
