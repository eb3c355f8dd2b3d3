package ctl

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// Assignment is the gates of a system that give one variable its values. Provided that no fault
// can occur, they leave it some value at the start and after every step, whatever values the
// other variables and the inputs take within their types.
type Assignment struct {
	Bits []circuit.Bit
	// Invariant includes the gates that keep the variable within its type.
	Initial, Invariant, Transition []circuit.Gate
}

// Cone is a model's cone of influence: the variables that a verdict can depend on.
//
// What it leaves out is assigned in an order without cycles, and nothing within it reads that. So every
// initial state and every step of the cone extends to one of the model, with the same inputs, and the two
// agree on deadlocks, fair paths and properties. It follows from the syntax, so a verifier finds it alone.
type Cone struct {
	// System is the model's own if nothing is left out. Otherwise its variables keep their numbers, with gaps.
	System *circuit.System
	model  *Model
}

// NewCone returns the cone of all the model's properties together.
func NewCone(model *Model) Cone {
	whole := model.System
	if len(model.Assignments) == 0 || model.Numbered > 0 || whole.Moves != nil {
		return Cone{whole, model}
	}
	uses := newDependencies(model)
	needed := uses.needed()
	if !slices.Contains(needed, false) {
		return Cone{whole, model}
	}
	var kept []Assignment
	for i, assignment := range model.Assignments {
		if needed[i] {
			kept = append(kept, assignment)
		}
	}
	reduced := constraints(model)
	for _, assignment := range kept {
		reduced.Initial = append(reduced.Initial, assignment.Initial...)
		reduced.Invariant = append(reduced.Invariant, assignment.Invariant...)
		reduced.Transition = append(reduced.Transition, assignment.Transition...)
	}
	system := *whole
	system.Initial = selected(whole.Initial, reduced.Initial, true)
	system.Invariant = selected(whole.Invariant, reduced.Invariant, true)
	system.Transition = selected(whole.Transition, reduced.Transition, true)
	system.State = slices.DeleteFunc(slices.Clone(whole.State), func(bit circuit.Bit) bool {
		owner, assigned := uses.owners[bit.Current]
		return assigned && !needed[owner.assignment]
	})
	return Cone{&system, model}
}

// selected returns those of the gates that are listed, or those that are not.
func selected(gates, list []circuit.Gate, listed bool) []circuit.Gate {
	list = slices.Sorted(slices.Values(list))
	return slices.DeleteFunc(slices.Clone(gates), func(g circuit.Gate) bool {
		_, found := slices.BinarySearch(list, g)
		return found != listed
	})
}

// constraints returns the gates of the system that are part of no assignment. Any of them may rule out every value.
func constraints(model *Model) Assignment {
	var assigned Assignment
	for _, a := range model.Assignments {
		assigned.Initial = append(assigned.Initial, a.Initial...)
		assigned.Invariant = append(assigned.Invariant, a.Invariant...)
		assigned.Transition = append(assigned.Transition, a.Transition...)
	}
	return Assignment{
		Initial:    selected(model.System.Initial, assigned.Initial, false),
		Invariant:  selected(model.System.Invariant, assigned.Invariant, false),
		Transition: selected(model.System.Transition, assigned.Transition, false),
	}
}

// dependencies says which other assignments each one reads, all by position.
type dependencies struct {
	model  *Model
	owners map[circuit.Var]owner
	// atStart and afterStep are the reads of values that are settled in the same moment. all has every read.
	atStart, afterStep, all [][]int
}

type owner struct {
	assignment int
	next       bool
}

func newDependencies(model *Model) *dependencies {
	d := &dependencies{model: model, owners: map[circuit.Var]owner{}}
	for i, a := range model.Assignments {
		for _, bit := range a.Bits {
			d.owners[bit.Current], d.owners[bit.Next] = owner{i, false}, owner{i, true}
		}
	}
	for i, a := range model.Assignments {
		others := func(lists ...[]int) []int {
			return slices.DeleteFunc(slices.Concat(lists...), func(read int) bool { return read == i })
		}
		initially, _ := d.readBy(a.Initial)
		always, _ := d.readBy(a.Invariant)
		before, after := d.readBy(a.Transition)
		d.atStart = append(d.atStart, others(always, initially))
		d.afterStep = append(d.afterStep, others(always, after))
		d.all = append(d.all, others(always, initially, before, after))
	}
	return d
}

// readBy returns the assignments whose current values, and those whose next values, the gates mention.
func (d *dependencies) readBy(gates []circuit.Gate) (current, next []int) {
	for _, v := range d.model.System.Circuit.Support(gates...) {
		switch owner, assigned := d.owners[v]; {
		case assigned && owner.next:
			next = append(next, owner.assignment)
		case assigned:
			current = append(current, owner.assignment)
		}
	}
	return slices.Compact(current), slices.Compact(next)
}

// needed marks what a property, a justice constraint, any other constraint or a cycle reads, directly or not.
func (d *dependencies) needed() []bool {
	free := constraints(d.model)
	current, next := d.readBy(slices.Concat(
		free.Initial, free.Invariant, free.Transition, d.model.System.Justice, atoms(d.model.Properties)))
	needed := make([]bool, len(d.all))
	for pending := slices.Concat(current, next, readByCycles(d.atStart), readByCycles(d.afterStep)); len(pending) > 0; {
		last := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !needed[last] {
			needed[last] = true
			pending = append(pending, d.all[last]...)
		}
	}
	return needed
}

// readByCycles returns what is left when the assignments that nothing reads are taken away, again and again.
func readByCycles(reads [][]int) (left []int) {
	readers := make([]int, len(reads))
	for _, read := range slices.Concat(reads...) {
		readers[read]++
	}
	var unread []int
	for i, count := range readers {
		if count == 0 {
			unread = append(unread, i)
		}
	}
	for ; len(unread) > 0; unread = unread[1:] {
		for _, read := range reads[unread[0]] {
			if readers[read]--; readers[read] == 0 {
				unread = append(unread, read)
			}
		}
	}
	for i, count := range readers {
		if count > 0 {
			left = append(left, i)
		}
	}
	return left
}

// atoms returns the gates that the properties are made of.
func atoms(properties []Property) (gates []circuit.Gate) {
	var pending []*Formula
	for _, p := range properties {
		gates, pending = append(gates, p.Invariant), append(pending, p.Formula)
	}
	for seen := map[*Formula]bool{nil: true}; len(pending) > 0; pending = pending[1:] {
		if f := pending[0]; !seen[f] {
			seen[f] = true
			gates, pending = append(gates, f.Gate), append(pending, f.Left, f.Right)
		}
	}
	return gates
}
