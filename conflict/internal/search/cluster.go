package search

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/guard"
)

// cluster is one search. Its rules share a circuit and a solver, so that work
// on one question serves the next.
//
// The shared variable order may suit a guard badly. Work in it therefore gets
// only a small allowance of steps, and a question that runs out is asked again
// alone, in its own order and with the whole step budget.
type cluster struct {
	*Settings
	Pairing
	// conflictsOnly leaves out the search for wider guards.
	conflictsOnly bool
	members       []*member

	circuit  *circuit.Circuit
	encoding *guard.Encoding
	solver   circuit.Solver
	// possible holds in the states that break no assumption, and worldWeight estimates its size.
	possible    circuit.Gate
	worldWeight uint64
	setVisits   uint64
	suffixes    map[int]circuit.VarSet

	outcomes []Outcome
	tally    tally
}

// member is a rule in a cluster.
type member struct {
	*Rule
	// gate is the guard alone, and applies the guard in the possible states.
	gate, applies circuit.Gate
	blocks        []guard.Block
	states        count
	// weight estimates the size of a well-behaved diagram of the guard.
	weight uint64
	// alone is true when the guard is too large in the shared order.
	alone bool
	// shelf and leaf are the member's place in its group's widerIndex.
	shelf *shelf
	leaf  *index
	// claims are those on the topic of a search by claims.
	claims []*demand.Claim
	// lastMet is the last member that this one was paired with.
	lastMet *member
}

const (
	baseAllowance  = 256
	stepsPerWeight = 8
	// An exact question saved is a whole circuit not built, so it may take more than a shortcut.
	exactFactor = 16
)

func (c *cluster) allowance(weight uint64) uint64 {
	return min(c.Steps, baseAllowance+stepsPerWeight*(weight+c.worldWeight))
}

func (s *Settings) newCluster(rules []*Rule, pairing Pairing) *cluster {
	c := &cluster{Settings: s, Pairing: pairing, suffixes: map[int]circuit.VarSet{}, tally: tally{limit: s.Cap}}
	members := make([]member, len(rules))
	for i, rule := range rules {
		blocks := guard.Finitize(rule.Guard)
		members[i] = member{Rule: rule, blocks: blocks, states: statesOf(blocks)}
		c.members = append(c.members, &members[i])
	}
	question := s.pose(Guards(rules...), guard.NewCompactEncoding)
	c.circuit, c.encoding, c.possible = question.Circuit, question.Encoding, question.Possible
	c.solver = s.NewSolver(c.circuit)
	c.worldWeight = exactFactor * uint64(c.circuit.Len()-1)
	return c
}

// build encodes a member's guard, and tells whether it can hold if that is cheap to find.
func (c *cluster) build(m *member) circuit.Answer {
	m.gate, m.weight = c.encoding.Gate(m.Guard), uint64(c.encoding.Width(m.Guard))
	m.applies = c.circuit.And(m.gate, c.possible)
	answer := c.solver.Meet(m.applies, circuit.True, c.allowance(exactFactor*m.weight))
	m.alone = answer == circuit.Undecided
	return answer
}

func (c *cluster) buildAll() {
	for _, m := range c.members {
		c.build(m)
	}
}

// askGuards reports the guards that are dead or too large, and drops them:
// every pair they are in would only repeat the finding.
func (c *cluster) askGuards() {
	c.members = slices.DeleteFunc(c.members, func(m *member) bool {
		if m.states > count(c.States) {
			c.record(Outcome{Kind: TooManyStates, First: m.Rule})
			return true
		}
		answer := c.build(m)
		if m.alone {
			answer = c.meetAlone(m, m, false)
		}
		switch answer {
		case circuit.Undecided:
			c.record(Outcome{Kind: TooManySteps, First: m.Rule})
		case circuit.Unsatisfiable:
			c.record(Outcome{Kind: Dead, First: m.Rule})
		case circuit.Satisfiable:
			if c.Reachable != nil && !c.Reachable(m.Guard) {
				c.record(Outcome{Kind: NeverApplies, First: m.Rule})
			}
		}
		return answer != circuit.Satisfiable
	})
}

// meet tells whether a's guard can hold together with b's, or with its negation.
func (c *cluster) meet(a, b *member, negated bool) circuit.Answer {
	if !a.alone && !b.alone {
		answer := c.solver.Meet(a.applies, negateIf(b.gate, negated), c.allowance(exactFactor*(a.weight+b.weight)))
		if answer != circuit.Undecided {
			return answer
		}
	}
	return c.meetAlone(a, b, negated)
}

func (c *cluster) meetAlone(a, b *member, negated bool) circuit.Answer {
	own := c.Pose(a.Guard, b.Guard)
	return c.NewSolver(own.Circuit).Meet(own.All(a.Guard), negateIf(own.Gate(b.Guard), negated), c.Steps)
}

func negateIf(gate circuit.Gate, negated bool) circuit.Gate {
	if negated {
		return gate.Not()
	}
	return gate
}

// recordClash records rules that clash and whose guards hold together in a possible state.
func (c *cluster) recordClash(outcome Outcome) {
	if c.Reachable != nil && !c.Reachable(Guards(outcome.Rules()...)...) {
		outcome.Kind, outcome.Verdict = Unreachable, 0
	}
	if !c.tally.full(outcome.Class()) {
		c.record(outcome)
	}
}

func (c *cluster) record(outcome Outcome) {
	c.outcomes = append(c.outcomes, outcome)
	c.tally.add(outcome.Class(), c.Tolerated[outcome.Class()])
}
