package demand

import (
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// Vars gives effects variables, as they are first needed.
type Vars struct {
	*Table
	Circuit *circuit.Circuit
	// Used holds the variables given so far.
	Used   []circuit.Var
	next   circuit.Var
	byName map[intentions.Effect]circuit.Var
	// settled holds effects that need no variable.
	settled map[intentions.Effect]circuit.Gate
	named   []intentions.Effect
}

// VarsFrom returns variables that start at the given one.
func (d *Table) VarsFrom(c *circuit.Circuit, first int) *Vars {
	return &Vars{
		Table: d, Circuit: c, next: circuit.Var(first),
		byName: map[intentions.Effect]circuit.Var{}, settled: map[intentions.Effect]circuit.Gate{},
	}
}

// Settle gives an effect no variable: it holds just where some gate given here does.
func (e *Vars) Settle(effect intentions.Effect, where circuit.Gate) {
	if _, known := e.settled[effect]; !known {
		e.named = append(e.named, effect)
	}
	e.settled[effect] = e.Circuit.Or(e.settled[effect], where)
}

// Met returns the gate that holds where a demand is met.
func (e *Vars) Met(demand intentions.Effect) circuit.Gate {
	if formula := e.compound[demand]; formula != nil {
		return formula.GateOver(e.Circuit, func(name guard.Term) circuit.Gate { return e.Met(intentions.Effect(name)) })
	}
	if gate, isSettled := e.settled[demand]; isSettled {
		return gate
	}
	if _, known := e.byName[demand]; !known {
		e.byName[demand], e.named, e.Used = e.next, append(e.named, demand), append(e.Used, e.next)
		e.next++
	}
	return e.Circuit.Var(e.byName[demand])
}

// Compatible holds where no two of the effects named so far clash. An effect that lists itself does not clash alone.
func (e *Vars) Compatible() circuit.Gate {
	var apart []circuit.Gate
	for _, effect := range e.named {
		for _, other := range e.Declared(effect) {
			_, isSettled := e.settled[other]
			if _, named := e.byName[other]; (named || isSettled) && effect < other {
				apart = append(apart, e.Circuit.And(e.Met(effect), e.Met(other)).Not())
			}
		}
	}
	return e.Circuit.All(apart)
}
