package behavior

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Machine is a project's behaviour as a transition system. Every term is part of
// its state; those that no transition sets are just left free at each step.
type Machine struct {
	*circuit.System
	*guard.Encoding
	spec.Behavior
	world *search.World

	bits int // of the current state; the next one's variables follow
	// StateTerms holds an equation on each term that some transition sets.
	StateTerms map[guard.Term]*guard.Guard
	// choice spells the position of the transition taken, or their number when none is enabled.
	choice []circuit.Var
	// keepable holds, by tie, the values of the state terms for which some inputs keep the assumptions.
	keepable map[guard.Term]circuit.Gate
}

// NewMachine encodes a problem's behaviour. With none, every term is free.
func NewMachine(p *problem.Problem) *Machine {
	c, assumptions := circuit.New(), problem.GuardsIn(p.World.Assumptions)
	m := &Machine{
		System: &circuit.System{Circuit: c}, Encoding: guard.NewEncoding(c, append(p.QuestionGuards(), assumptions...)),
		world: p.Search.World, StateTerms: map[guard.Term]*guard.Guard{}, keepable: map[guard.Term]circuit.Gate{},
	}
	if p.World.Behavior != nil {
		m.Behavior = *p.World.Behavior
	}
	m.bits, _ = m.Encoding.Variables()
	for _, block := range m.Encoding.Blocks() {
		for _, v := range m.Vars(block.Term) {
			m.State = append(m.State, circuit.Bit{Current: v, Next: m.next(v)})
		}
	}
	for _, t := range m.Transitions {
		for _, s := range t.Set {
			m.StateTerms[s.Term] = guard.Is(s.Term, s.Domain, s.Value)
		}
	}
	for i := range bits.Len(uint(len(m.Transitions))) {
		m.choice = append(m.choice, circuit.Var(2*m.bits+i))
	}
	m.Inputs = slices.Clone(m.choice)
	m.layOut(slices.Concat(problem.BehaviorGuards(p.World.Behavior), assumptions, p.QuestionGuards()))

	m.System.Initial, m.System.Justice = m.gates(m.Behavior.Initial), m.gates(m.Behavior.Justice)
	m.Invariant = search.Constraints(c, m.Encoding, assumptions, m.Encoding.Blocks())
	m.Transition = []circuit.Gate{m.relation()}
	return m
}

func (m *Machine) next(v circuit.Var) circuit.Var { return v + circuit.Var(m.bits) }

func (m *Machine) gates(conditions []spec.Condition) (gates []circuit.Gate) {
	for _, condition := range conditions {
		gates = append(gates, m.Gate(condition.Guard))
	}
	return gates
}

// layOut puts the choice on top. Each state term follows the inputs of the
// transitions that set it, and the other terms come as the guards name them.
func (m *Machine) layOut(guards []*guard.Guard) {
	if len(m.choice) > 0 {
		m.System.Blocks = [][]circuit.Var{m.choice}
	}
	placed := map[guard.Term]bool{}
	place := func(term guard.Term) {
		var vars []circuit.Var
		for _, v := range m.Vars(term) {
			vars = append(vars, v, m.next(v))
		}
		if !placed[term] && vars != nil {
			placed[term], m.System.Blocks = true, append(m.System.Blocks, vars)
		}
	}
	var state []guard.Term
	inputsOf := map[guard.Term][]guard.Term{}
	for _, t := range m.Transitions {
		for _, setting := range t.Set {
			state = append(state, setting.Term)
			for _, block := range guard.Finitize(t.When) {
				if m.StateTerms[block.Term] == nil {
					inputsOf[setting.Term] = append(inputsOf[setting.Term], block.Term)
				}
			}
		}
	}
	for _, term := range state {
		for _, input := range inputsOf[term] {
			place(input)
		}
		place(term)
	}
	for _, g := range guards {
		for _, block := range guard.Finitize(g) {
			place(block.Term)
		}
	}
}

// relation returns the steps as one disjunction under the choice, and also lists them as moves.
func (m *Machine) relation() circuit.Gate {
	c := m.Circuit
	var stateVars, inputVars []circuit.Var
	for _, block := range m.Encoding.Blocks() {
		if m.StateTerms[block.Term] == nil {
			inputVars = append(inputVars, m.Vars(block.Term)...)
		}
	}
	for _, term := range slices.Sorted(maps.Keys(m.StateTerms)) {
		stateVars = append(stateVars, m.Vars(term)...)
	}
	// Without this, a union of guards would have to tell apart every set of events.
	oneEvent := c.All(search.Constraints(c, m.Encoding, nil, m.Encoding.Blocks()))
	step := func(position int, enabled circuit.Gate, set map[circuit.Var]bool) circuit.Gate {
		after, changes, result := make([]circuit.Gate, len(stateVars)), slices.Clone(inputVars), circuit.True
		for i, v := range stateVars {
			value := c.Var(v)
			if bit, isSet := set[v]; isSet {
				value = circuit.False
				if bit {
					value = circuit.True
				}
				changes, result = append(changes, v), c.And(result, c.Xor(c.Var(v), value).Not())
			}
			after[i] = c.Xor(c.Var(m.next(v)), value).Not()
		}
		m.Moves = append(m.Moves, circuit.Move{Enabled: enabled, Result: result, Changes: c.NewVarSet(changes)})
		return c.And(c.OneOf([]uint64{uint64(position)}, m.choice), c.And(c.And(enabled, oneEvent), c.All(after)))
	}
	var steps, enabled []circuit.Gate
	for i, t := range m.Transitions {
		enabled = append(enabled, c.And(m.Gate(t.When), m.KeepsAssumptions(t)))
		steps = append(steps, step(i, enabled[i], m.spell(t)))
		enabled[i] = c.And(enabled[i], oneEvent)
	}
	return c.Any(append(steps, step(len(steps), c.Any(enabled).Not(), nil)))
}

func (m *Machine) spell(t spec.Transition) map[circuit.Var]bool {
	set := map[circuit.Var]bool{}
	for _, setting := range t.Set {
		maps.Copy(set, m.Spell(setting.Term, setting.Value))
	}
	return set
}

// KeepsAssumptions holds in the states from which the transition leaves the inputs some values that keep every assumption.
func (m *Machine) KeepsAssumptions(t spec.Transition) circuit.Gate {
	keeps := circuit.True
	for _, setting := range t.Set {
		keeps = m.Circuit.And(keeps, m.keepableWith(setting.Term))
	}
	return m.Circuit.Fix(keeps, m.spell(t))
}

func (m *Machine) keepableWith(term guard.Term) circuit.Gate {
	tie := m.world.Tie(term)
	if _, known := m.keepable[tie]; !known {
		facts := m.world.Facts(m.StateTerms[term])
		// An event that is neither state nor assumed about can always be false.
		involved := slices.Clone(facts)
		for other, equation := range m.StateTerms {
			if m.world.Tie(other) == tie {
				involved = append(involved, equation)
			}
		}
		blocks := guard.Finitize(involved...)
		var inputs []circuit.Var
		for _, block := range blocks {
			if m.StateTerms[block.Term] == nil {
				inputs = append(inputs, m.Vars(block.Term)...)
			}
		}
		m.keepable[tie] = m.Circuit.Eliminate(m.Circuit.All(search.Constraints(m.Circuit, m.Encoding, facts, blocks)), inputs)
	}
	return m.keepable[tie]
}

// taken returns the name of the transition that leaves a point.
func (m *Machine) taken(point circuit.Point) string {
	position := 0
	for _, v := range m.choice {
		position <<= 1
		if point[v] {
			position++
		}
	}
	if position < len(m.Transitions) {
		return m.Transitions[position].Name
	}
	return report.NoTransition
}
