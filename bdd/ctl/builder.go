package ctl

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// Caller is whoever a circuit is built for.
type Caller interface {
	// Stop is asked after each round of a loop, with the gate of the states that
	// the round changed. The results are right provided that this gate is empty
	// whenever Stop says yes. Saying no for longer than needed does no harm.
	Stop(changed circuit.Gate) bool
	// Hold says that a gate will be an operand again, until a matching Release.
	// Anything else built so far need not be remembered.
	Hold(circuit.Gate)
	Release(circuit.Gate)
}

// Builder adds a model's fixpoints to its circuit. The same calls, answered the
// same way, give the same gates. Every gate that it returns stays held.
type Builder struct {
	Relation
	model   *Model
	circuit *circuit.Circuit
	caller  Caller
	// cone, if set, has the sets of states for the model's own properties. They hold for the whole system too.
	cone *Builder

	initial  circuit.Gate
	states   map[*Formula]circuit.Gate
	computed map[fixpoint]circuit.Gate
}

// fixpoint names a loop by its operands, so that equal subformulas share one.
type fixpoint struct {
	kind loopKind
	f, g circuit.Gate
}

type loopKind uint8

const (
	loopReachable loopKind = iota
	loopEU
	loopEG
)

// NewBuilder returns a builder, or an error when the schedule is incomplete.
func NewBuilder(model *Model, schedule Schedule, caller Caller) (*Builder, error) {
	system := model.System
	relation, err := newRelation(model, schedule)
	if err != nil {
		return nil, err
	}
	b := &Builder{
		Relation: relation, model: model, circuit: system.Circuit, caller: caller,
		states: map[*Formula]circuit.Gate{}, computed: map[fixpoint]circuit.Gate{},
	}
	for _, stage := range slices.Concat(relation.Backward.Stages, relation.Forward.Stages) {
		b.hold(stage.Gate)
	}
	for _, gate := range slices.Concat(relation.Transition, relation.Invariant, system.Justice) {
		b.hold(gate)
	}
	for _, move := range system.Moves {
		b.hold(move.Enabled)
		b.hold(move.Result)
	}
	b.initial = b.hold(b.existing(b.circuit.All(system.Initial)))
	return b, nil
}

func (b *Builder) hold(g circuit.Gate) circuit.Gate {
	b.caller.Hold(g)
	return g
}

// stop does not ask about a gate that is empty by its structure. Rounds after
// that would add no gate, so no limit would end a caller that never says yes.
func (b *Builder) stop(changed circuit.Gate) bool {
	return changed == circuit.False || b.caller.Stop(changed)
}

// existing keeps the states that satisfy the system's invariant.
func (b *Builder) existing(states circuit.Gate) circuit.Gate {
	for _, gate := range b.Invariant {
		states = b.circuit.And(states, gate)
	}
	return states
}

// Initial returns the initial states.
func (b *Builder) Initial() circuit.Gate { return b.initial }

// Reachable returns the states that some path from an initial state reaches, fair or not.
func (b *Builder) Reachable() circuit.Gate {
	return b.once(fixpoint{kind: loopReachable}, func() circuit.Gate {
		if moves := b.model.System.Moves; moves != nil {
			return b.chain(b.initial, slices.All(moves), func(states circuit.Gate, move circuit.Move) circuit.Gate {
				unchanged := b.circuit.Exists(b.circuit.And(states, move.Enabled), move.Changes)
				return b.existing(b.circuit.And(unchanged, move.Result))
			})
		}
		return b.grow(b.initial, b.after)
	})
}

// universe is the set that formulas are right in. No path leaves it.
func (b *Builder) universe() circuit.Gate {
	if b.model.Numbered > 0 {
		return b.hold(b.existing(circuit.True))
	}
	return b.Reachable()
}

// Fair returns the states from which a fair path starts.
func (b *Builder) Fair() circuit.Gate { return cmp.Or(b.cone, b).globally(circuit.True) }

func (b *Builder) fairInitial() circuit.Gate { return b.hold(b.circuit.And(b.initial, b.Fair())) }

// Judged returns the states without which the model's properties hold for no
// reason: the fair initial ones or, when there are only invariants, the initial ones.
func (b *Builder) Judged() circuit.Gate {
	if slices.ContainsFunc(b.model.Properties, func(p Property) bool { return p.Formula != nil }) {
		return b.fairInitial()
	}
	return b.initial
}

// Violations returns the states that break a property: fair initial ones for a
// formula, and reachable ones for an invariant.
func (b *Builder) Violations(p Property) circuit.Gate {
	switch {
	case p.Formula != nil:
		return b.hold(b.circuit.And(b.fairInitial(), b.States(p.Formula).Not()))
	case b.cone != nil:
		return b.cone.Violations(p)
	case p.OverSteps:
		return b.hold(b.circuit.And(b.Reachable(), b.before(b.Reachable(), p.Invariant.Not())))
	default:
		return b.hold(b.circuit.And(b.Reachable(), p.Invariant.Not()))
	}
}

// States returns the states that satisfy a formula. Unless the model is
// numbered, it may be wrong about unreachable ones.
func (b *Builder) States(f *Formula) circuit.Gate {
	if b.cone != nil {
		return b.cone.States(f)
	}
	states, known := b.states[f]
	if known {
		return states
	}
	c := b.circuit
	switch f.Op {
	case OpAtom:
		states = f.Gate
	case OpNot:
		states = b.States(f.Left).Not()
	case OpAnd:
		states = c.And(b.States(f.Left), b.States(f.Right))
	case OpEX:
		states = b.next(b.States(f.Left))
	case OpEU:
		along, goal := c.And(b.States(f.Left), b.universe()), c.And(b.States(f.Right), b.Fair())
		states = b.once(fixpoint{loopEU, along, goal}, func() circuit.Gate { return b.until(along, goal) })
	case OpEG:
		states = b.globally(b.States(f.Left))
	case OpBoundedEU, OpBoundedAU:
		states = b.boundedUntil(f)
	}
	b.states[f] = b.hold(states)
	return states
}

func (b *Builder) once(key fixpoint, loop func() circuit.Gate) circuit.Gate {
	result, known := b.computed[key]
	if !known {
		result = loop()
		b.computed[key] = result
	}
	return result
}

// after returns the states that a step from the given ones leads to.
func (b *Builder) after(states circuit.Gate) circuit.Gate {
	return b.existing(b.circuit.Rename(b.Forward.apply(b.circuit, states), b.ToCurrent))
}

// before returns the states with a step into the given ones on which label holds.
func (b *Builder) before(states, label circuit.Gate) circuit.Gate {
	return b.Backward.apply(b.circuit, b.circuit.And(b.circuit.Rename(states, b.ToNext), label))
}

// grow adds what expand finds until nothing is new. Only the newest states are
// expanded, since the others' results are in already.
func (b *Builder) grow(start circuit.Gate, expand func(circuit.Gate) circuit.Gate) circuit.Gate {
	c := b.circuit
	all, frontier := b.hold(start), b.hold(start)
	for {
		fresh := b.hold(c.And(expand(frontier), all.Not()))
		b.caller.Release(frontier)
		if b.stop(fresh) {
			b.caller.Release(fresh)
			return all
		}
		next := b.hold(c.Or(all, fresh))
		b.caller.Release(all)
		all, frontier = next, fresh
	}
}

// chain is grow in which each move starts from what the moves before it found.
func (b *Builder) chain(
	start circuit.Gate, moves iter.Seq2[int, circuit.Move], expand func(circuit.Gate, circuit.Move) circuit.Gate,
) circuit.Gate {
	for all := b.hold(start); ; {
		next := b.hold(all)
		for _, move := range moves {
			larger := b.hold(b.circuit.Or(next, expand(next, move)))
			b.caller.Release(next)
			next = larger
		}
		stop := b.stop(b.circuit.And(next, all.Not()))
		b.caller.Release(all)
		if stop {
			return next
		}
		all = next
	}
}

func (b *Builder) until(along, goal circuit.Gate) circuit.Gate {
	defer b.caller.Release(b.hold(along))
	if moves := b.model.System.Moves; moves != nil {
		return b.chain(goal, slices.Backward(moves), func(states circuit.Gate, move circuit.Move) circuit.Gate {
			unchanged := b.circuit.Exists(b.circuit.And(states, move.Result), move.Changes)
			return b.circuit.And(along, b.circuit.And(unchanged, move.Enabled))
		})
	}
	return b.grow(goal, func(frontier circuit.Gate) circuit.Gate {
		return b.circuit.And(along, b.before(frontier, circuit.True))
	})
}

// globally is the greatest set within states in which every state has a step
// that stays and, for each justice constraint, a way to a step that meets it and stays.
func (b *Builder) globally(states circuit.Gate) circuit.Gate {
	return b.once(fixpoint{kind: loopEG, f: states}, func() circuit.Gate {
		c := b.circuit
		kept := b.hold(c.And(states, b.universe()))
		for {
			next := b.hold(c.And(kept, b.before(kept, circuit.True)))
			for _, justice := range b.model.System.Justice {
				narrowed := b.until(next, c.And(next, b.before(next, justice)))
				b.caller.Release(next)
				next = narrowed
			}
			stop := b.stop(c.And(kept, next.Not()))
			b.caller.Release(kept)
			if stop {
				return next
			}
			kept = next
		}
	})
}
