package fsm

import (
	"math/bits"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// Symbolic is a model as a circuit, in which the state's number is spelt in binary.
type Symbolic struct {
	ctl.Model
	structure *Structure
	atoms     map[int]circuit.Gate
}

// Symbolic states the model for the symbolic engine. An error is [circuit.ErrTooLarge].
func (m *Model) Symbolic() (*Symbolic, error) {
	system := &circuit.System{Circuit: circuit.New()}
	var interleaved []circuit.Var
	for i := range circuit.Var(bits.Len(uint(m.States() - 1))) {
		system.State = append(system.State, circuit.Bit{Current: 2 * i, Next: 2*i + 1})
		system.Blocks, interleaved = append(system.Blocks, []circuit.Var{2 * i, 2*i + 1}), append(interleaved, 2*i, 2*i+1)
	}
	s := &Symbolic{Model: ctl.Model{System: system, Numbered: m.States()}, structure: m.Structure, atoms: map[int]circuit.Gate{}}
	return s, circuit.Bounded(func() error {
		var arcs []uint64
		for from, successors := range m.successors {
			for _, to := range successors {
				arcs = append(arcs, spread(State(from))<<1|spread(to))
			}
		}
		slices.Sort(arcs)
		system.Transition = []circuit.Gate{system.Circuit.OneOf(slices.Compact(arcs), interleaved)}
		system.Initial = []circuit.Gate{s.statesWhere(func(state State) bool { return state == 0 })}
		system.Invariant = []circuit.Gate{s.statesWhere(func(State) bool { return true })}
		for _, f := range m.justice {
			system.Justice = append(system.Justice, s.condition(f))
		}
		for _, f := range m.formulas {
			s.Properties = append(s.Properties, ctl.Property{Formula: s.formula(f)})
		}
		return nil
	})
}

// spread puts a zero bit above each bit of a state's number.
func spread(state State) (spread uint64) {
	for place := range bits.Len32(uint32(state)) {
		spread |= uint64(state>>place&1) << (2 * place)
	}
	return spread
}

func (s *Symbolic) statesWhere(holds func(State) bool) circuit.Gate {
	var codes []uint64
	for state := range State(s.structure.States()) {
		if holds(state) {
			codes = append(codes, uint64(state))
		}
	}
	return s.System.Circuit.OneOf(codes, s.System.CurrentVars())
}

// condition takes a formula with no temporal operator.
func (s *Symbolic) condition(f *formula) circuit.Gate {
	c := s.System.Circuit
	switch f.operator {
	case "true":
		return circuit.True
	case "false":
		return circuit.False
	case "~":
		return s.condition(f.left).Not()
	case "&":
		return c.And(s.condition(f.left), s.condition(f.right))
	case "|":
		return c.Or(s.condition(f.left), s.condition(f.right))
	case "->":
		return c.Or(s.condition(f.left).Not(), s.condition(f.right))
	case "<->":
		return c.Xor(s.condition(f.left), s.condition(f.right)).Not()
	}
	if _, known := s.atoms[f.atom]; !known {
		s.atoms[f.atom] = s.statesWhere(func(state State) bool { return s.structure.labels[state][f.atom] == '1' })
	}
	return s.atoms[f.atom]
}

var (
	unaryFormulas = map[operator]func(*ctl.Formula) *ctl.Formula{
		"~": ctl.Not, "EX": ctl.EX, "AX": ctl.AX, "EF": ctl.EF, "AF": ctl.AF, "EG": ctl.EG, "AG": ctl.AG,
	}
	binaryFormulas = map[operator]func(f, g *ctl.Formula) *ctl.Formula{
		"&": ctl.And, "|": ctl.Or, "->": ctl.Implies, "<->": ctl.Iff, "EU": ctl.EU, "AU": ctl.AU,
	}
)

func (s *Symbolic) formula(f *formula) *ctl.Formula {
	switch {
	case f.right != nil:
		return binaryFormulas[f.operator](s.formula(f.left), s.formula(f.right))
	case f.left != nil:
		return unaryFormulas[f.operator](s.formula(f.left))
	default:
		return ctl.Atom(s.condition(f))
	}
}

// Translate returns the symbolic engine's result in terms of states.
func (s *Symbolic) Translate(symbolic *ctl.Result) Result {
	result := Result{Vacuous: symbolic.Vacuous}
	if symbolic.Reachable != nil {
		result.Reachable = int(symbolic.Reachable.Int64())
	}
	for _, outcome := range symbolic.Properties {
		translated := Outcome{Decided: outcome.Verdict != ctl.Undecided, Holds: outcome.Verdict == ctl.Holds}
		if translated.Decided {
			translated.States = make([]State, len(outcome.Satisfying))
		}
		for i, state := range outcome.Satisfying {
			translated.States[i] = State(state)
		}
		if trace := outcome.Trace; trace != nil {
			translated.Path = &Path{Loops: trace.Loops, LoopStart: trace.LoopStart}
			for _, point := range trace.Points {
				translated.Path.States = append(translated.Path.States, s.stateAt(point))
			}
		}
		result.Outcomes = append(result.Outcomes, translated)
	}
	return result
}

func (s *Symbolic) stateAt(point circuit.Point) (state State) {
	for _, bit := range s.System.State {
		state <<= 1
		if point[bit.Current] {
			state++
		}
	}
	return state
}
