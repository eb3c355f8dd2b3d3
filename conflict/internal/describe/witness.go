package describe

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Finder returns a state in which some guards hold, and the evidence that shows it.
type Finder func([]*guard.Guard) (*report.Evidence, guard.State, circuit.Answer)

// LeastState finds the least possible state.
func LeastState(s *search.Settings) Finder {
	return func(guards []*guard.Guard) (*report.Evidence, guard.State, circuit.Answer) {
		question := s.Pose(guards...)
		state, answer := question.Least(s.NewSolver(question.Circuit), question.All(guards...), s.Steps)
		if answer != circuit.Satisfiable {
			return nil, nil, answer
		}
		return State(state, question.Blocks()), state, answer
	}
}

// Witness returns a state in which the rules apply together, only if every guard and assumption, evaluated
// without the solver, accepts it. Otherwise it returns the finding that takes the conflict's place: a refusal
// with the given code, or a fault.
func (c Case) Witness(
	find Finder, world *search.World, refusal report.Code, budgets spec.Budgets,
) (evidence *report.Evidence, instead report.Finding) {
	guards := c.guards()
	evidence, state, answer := find(guards)
	breaks := func(g *guard.Guard) bool { return !g.Holds(state) }
	switch {
	case answer == circuit.Undecided:
		return nil, c.Refusal(refusal, search.TooManySteps, budgets)
	case answer == circuit.Unsatisfiable || slices.ContainsFunc(append(guards, world.Facts(guards...)...), breaks):
		return nil, c.fault("they seemed to overlap, but no witness satisfies their guards")
	}
	return evidence, report.Finding{}
}

func (c Case) guards() []*guard.Guard {
	guards := make([]*guard.Guard, len(c.Rules))
	for i, rule := range c.Rules {
		guards[i] = rule.Guard()
	}
	return guards
}

// State shows the values of some terms.
func State(state guard.State, blocks []guard.Block) *report.Evidence {
	parts := make([]string, len(blocks))
	for i, block := range blocks {
		parts[i] = block.Show(state[block.Term])
	}
	return &report.Evidence{Witness: strings.Join(parts, ", "), Assignment: Assignment(state, blocks)}
}

// Assignment gives the values of some terms, with one number for each region.
func Assignment(state guard.State, blocks []guard.Block) map[string]report.Value {
	assignment := make(map[string]report.Value, len(blocks))
	for _, block := range blocks {
		var value report.Value
		switch sample := block.Sample(state[block.Term]); block.Domain.Kind() {
		case guard.Bool:
			value.Bool = new(sample == "true")
		case guard.Enum:
			value.Enum = &sample
		case guard.Int:
			if whole, err := strconv.ParseInt(sample, 10, 64); err == nil {
				value.Int = &whole
			} else {
				value.Decimal = new(json.Number(sample))
			}
		}
		assignment[string(block.Term)] = value
	}
	return assignment
}
