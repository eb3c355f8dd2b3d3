package search

import (
	"encoding/binary"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// stepsPerVisit charges the search for sets to the step budget. Their number
// can be exponential, however cheap each question is.
const stepsPerVisit = 16

// setSearch finds the rules that make up sets of claims, with one member as their first.
type setSearch struct {
	*cluster
	// makers has an index of the members for each class of claims.
	makers map[*demand.Claim]*index
	// asked holds the sets of three or more rules so far, since several sets of claims may lead to one.
	asked map[string]bool
}

// findSets reports the rules, m the first, that apply together and make all the claims of a set.
func (c *cluster) findSets(m *member, makers map[*demand.Claim]*index) {
	s := setSearch{c, makers, map[string]bool{}}
	isUnmade := func(class *demand.Claim) bool { return makers[class] == nil }
	for _, claim := range m.claims {
		for _, set := range claim.Class.Sets {
			if slices.ContainsFunc(set, isUnmade) || c.setVisits > c.Steps {
				continue
			}
			s.extend([]*member{m}, m.applies, set)
			if c.setVisits > c.Steps {
				c.record(Outcome{Kind: TooManySteps, First: m.Rule, Second: s.lastPartner(m, set)})
			}
		}
	}
}

// lastPartner returns the last rule that makes the first claim of a set that m does not.
func (s setSearch) lastPartner(m *member, set []*demand.Claim) *Rule {
	lacking := slices.IndexFunc(set, func(class *demand.Claim) bool { return !m.makes(class) })
	rank := s.makers[set[lacking]].ranks.Last
	return s.members[slices.IndexFunc(s.members, func(other *member) bool { return other.Rank == rank })].Rule
}

func (m *member) makes(class *demand.Claim) bool {
	return slices.ContainsFunc(m.claims, func(claim *demand.Claim) bool { return claim.Class == class })
}

// extend picks a rule for each claim that none picked makes, as long as all picked can apply together.
func (s setSearch) extend(picked []*member, applying circuit.Gate, lacking []*demand.Claim) {
	if len(lacking) == 0 {
		s.ask(picked, applying)
		return
	}
	if slices.ContainsFunc(picked, func(m *member) bool { return m.makes(lacking[0]) }) {
		s.extend(picked, applying, lacking[1:])
		return
	}
	promising := func(node *index) bool {
		if s.setVisits > s.Steps || s.tally.mayStop() {
			return false
		}
		if len(picked) > 1 { // pairs alone cannot be exponentially many
			s.setVisits += stepsPerVisit
		}
		s.buildCover(node)
		return s.solver.Meet(applying, node.cover, s.allowance(exactFactor*node.weight)) != circuit.Unsatisfiable
	}
	s.descend(s.makers[lacking[0]], passOver(Ranks{0, picked[0].Rank}, picked...), promising, func(other *member) {
		s.extend(append(picked, other), s.circuit.And(applying, other.gate), lacking[1:])
	})
}

// ask goes on with the picked rules if they are new, and if none of them is needless for a clash.
func (s setSearch) ask(picked []*member, applying circuit.Gate) {
	rules, effects := make([]*Rule, len(picked)), make([]intentions.Effect, len(picked))
	for i, m := range picked {
		rules[i], effects[i] = m.Rule, m.Effect
	}
	slices.SortFunc(rules, ByRank)
	if s.acrossFeatures && rules[0].Feature == rules[len(rules)-1].Feature {
		return
	}
	if len(picked) == 2 {
		if s.isFirstMeeting(picked[0], picked[1]) {
			s.askSet(rules, applying)
		}
		return
	}
	var key []byte
	for _, rule := range rules {
		key = binary.AppendVarint(key, int64(rule.Rank))
	}
	if !s.asked[string(key)] && s.Demands.NeedsAll(effects) {
		s.askSet(rules, applying)
	}
	s.asked[string(key)] = true
}

func (c *cluster) askSet(rules []*Rule, applying circuit.Gate) {
	guards := Guards(rules...)
	outcome := Outcome{Kind: TooManyStates, First: rules[0], Second: rules[1]}
	if len(rules) > 2 {
		outcome.More = new(rules[2:])
	}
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
		outcome.Kind, outcome.Verdict = Conflict, c.Judge(rules...)
		c.recordClash(outcome)
	}
}
