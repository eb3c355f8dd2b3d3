package ctl

import "github.com/ears-sdd/ears-sdd/bdd/circuit"

// next returns the states with a step to a fair one among the given ones.
func (b *Builder) next(states circuit.Gate) circuit.Gate {
	return b.circuit.And(b.universe(), b.before(b.circuit.And(states, b.Fair()), circuit.True))
}

// boundedUntil works backwards from the last step that counts, to the first and then to the present.
func (b *Builder) boundedUntil(f *Formula) circuit.Gate {
	c, along, goal := b.circuit, b.States(f.Left), b.States(f.Right)
	earlier := func(states circuit.Gate) circuit.Gate {
		if f.Op == OpBoundedAU {
			return c.And(along, b.next(states.Not()).Not())
		}
		return c.And(along, b.next(states))
	}
	inTime := b.repeat(goal, f.To-f.From, func(states circuit.Gate) circuit.Gate { return c.Or(goal, earlier(states)) })
	defer b.caller.Release(inTime)
	return b.repeat(inTime, f.From, earlier)
}

// repeat applies a function so many times, but skips whole periods once a set comes round again.
//
// Each set is compared with the one before it, and with a mark that moves up at every power of two. That finds any
// period within three times the rounds to the first repetition, and holds only three sets.
func (b *Builder) repeat(start circuit.Gate, times int, apply func(circuit.Gate) circuit.Gate) circuit.Gate {
	states, mark, markedAt := b.hold(start), b.hold(start), 0
	for round := 1; round <= times; round++ {
		previous := states
		states = b.hold(apply(previous))
		switch period := round - markedAt; {
		case round == times:
		case b.stop(b.circuit.Xor(states, previous)):
			times = round
		case period > 1 && times-round >= period && b.stop(b.circuit.Xor(states, mark)):
			times = round + (times-round)%period
		case round&(round-1) == 0:
			b.caller.Release(mark)
			mark, markedAt = b.hold(states), round
		}
		b.caller.Release(previous)
	}
	b.caller.Release(mark)
	return states
}
