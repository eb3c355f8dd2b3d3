package demand

import (
	"math/bits"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Vars gives effects variables, as they are first needed.
type Vars struct {
	*Table
	Circuit *circuit.Circuit
	// Used holds the variables given so far.
	Used   []circuit.Var
	next   circuit.Var
	byName map[intentions.Effect]circuit.Var
	valued map[intentions.Effect]*valuedEffect
	// settled holds effects that need no variable.
	settled map[intentions.Effect]circuit.Gate
	named   []intentions.Effect
}

// VarsFrom returns variables that start at the given one.
func (d *Table) VarsFrom(c *circuit.Circuit, first int) *Vars {
	return &Vars{
		Table: d, Circuit: c, next: circuit.Var(first),
		byName: map[intentions.Effect]circuit.Var{}, settled: map[intentions.Effect]circuit.Gate{},
		valued: map[intentions.Effect]*valuedEffect{},
	}
}

// Settle gives an effect no variable: it holds just where some gate given here does.
func (e *Vars) Settle(effect intentions.Effect, where circuit.Gate) {
	if _, known := e.settled[effect]; !known {
		e.named = append(e.named, effect)
	}
	e.settled[effect] = e.Circuit.Or(e.settled[effect], where)
}

// CutFor prepares for the demands of some rules. It must come before any of them is met.
func (e *Vars) CutFor(rules []*spec.Rule) { e.cut(Formulas(rules)) }

// Formulas returns the compound demands of some rules.
func Formulas(rules []*spec.Rule) (formulas []*guard.Guard) {
	for _, rule := range rules {
		if rule.Demand() != nil {
			formulas = append(formulas, rule.Demand())
		}
	}
	return formulas
}

func (e *Vars) cut(formulas []*guard.Guard) {
	for _, block := range guard.Finitize(formulas...) {
		if block.Domain.Kind() != guard.Bool {
			e.valued[intentions.Effect(block.Term)] = &valuedEffect{Block: block}
		}
	}
}

// valuedEffect spells the number of an effect's cell in binary. Spare numbers stand for the last cell.
type valuedEffect struct {
	guard.Block
	vars []circuit.Var
}

func (e *Vars) fresh() circuit.Var {
	e.Used = append(e.Used, e.next)
	e.next++
	return e.next - 1
}

// place gives an effect its variables, unless it has them.
func (e *Vars) place(name intentions.Effect) {
	effect := e.valued[name]
	if effect == nil {
		e.boolean(name)
		return
	}
	for len(effect.vars) < bits.Len(uint(effect.Cells()-1)) {
		effect.vars = append(effect.vars, e.fresh())
	}
}

// Met returns the gate that holds where a demand is met.
func (e *Vars) Met(demand intentions.Effect) circuit.Gate {
	if formula := e.compound[demand]; formula != nil {
		return formula.GateWith(e.Circuit, e.comparison)
	}
	return e.boolean(demand)
}

func (e *Vars) comparison(term guard.Term, holds func(guard.Value) bool) circuit.Gate {
	name := intentions.Effect(term)
	effect := e.valued[name]
	switch {
	case effect == nil && holds(1):
		return e.boolean(name)
	case effect == nil:
		return e.boolean(name).Not()
	}
	e.place(name)
	var codes []uint64
	for code := range 1 << len(effect.vars) {
		if holds(effect.Lowest(min(code, effect.Cells()-1))) {
			codes = append(codes, uint64(code))
		}
	}
	return e.Circuit.OneOf(codes, effect.vars)
}

func (e *Vars) boolean(demand intentions.Effect) circuit.Gate {
	if gate, isSettled := e.settled[demand]; isSettled {
		return gate
	}
	if _, known := e.byName[demand]; !known {
		e.byName[demand], e.named = e.fresh(), append(e.named, demand)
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
