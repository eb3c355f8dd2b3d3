// Package cone finds a cone of influence: the variables that a verdict can depend on.
//
// What a cone leaves out is assigned in an order without cycles, and nothing within it reads that. So every
// initial state and every step of the cone extends to one of the model, with the same inputs, and the two
// agree on deadlocks, fair paths and properties. It follows from the syntax, so a verifier finds it alone.
package cone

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

func (a *Assignment) addGates(other Assignment) {
	a.Initial = append(a.Initial, other.Initial...)
	a.Invariant = append(a.Invariant, other.Invariant...)
	a.Transition = append(a.Transition, other.Transition...)
}

// System is a cone as a system of its own. The variables keep their numbers, with gaps.
type System struct{ *circuit.System }

// Follower is an oracle that lets a run take its verdicts from the cone. Any other is asked about the whole system.
type Follower interface {
	// FollowCone names the system whose schedule is asked for first.
	// The whole system's is asked for after that, if it is larger and a count or a trace needs it.
	FollowCone(System)
}

// Of returns the cone of the observed gates, which is the system itself if nothing can be left out.
func Of(whole *circuit.System, assignments []Assignment, observed []circuit.Gate) System {
	if len(assignments) == 0 || whole.Moves != nil {
		return System{whole}
	}
	reduced, uses := constraints(whole, assignments), newDependencies(whole.Circuit, assignments)
	needed := uses.needed(slices.Concat(reduced.Initial, reduced.Invariant, reduced.Transition, whole.Justice, observed))
	if !slices.Contains(needed, false) {
		return System{whole}
	}
	for i, assignment := range assignments {
		if needed[i] {
			reduced.addGates(assignment)
		}
	}
	system := *whole
	system.Initial = selected(whole.Initial, reduced.Initial, true)
	system.Invariant = selected(whole.Invariant, reduced.Invariant, true)
	system.Transition = selected(whole.Transition, reduced.Transition, true)
	system.State = slices.DeleteFunc(slices.Clone(whole.State), func(bit circuit.Bit) bool {
		owner, assigned := uses.owners[bit.Current]
		return assigned && !needed[owner.assignment]
	})
	return System{&system}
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
func constraints(system *circuit.System, assignments []Assignment) Assignment {
	var assigned Assignment
	for _, a := range assignments {
		assigned.addGates(a)
	}
	return Assignment{
		Initial:    selected(system.Initial, assigned.Initial, false),
		Invariant:  selected(system.Invariant, assigned.Invariant, false),
		Transition: selected(system.Transition, assigned.Transition, false),
	}
}

// dependencies says which other assignments each one reads, all by position.
type dependencies struct {
	circuit *circuit.Circuit
	owners  map[circuit.Var]owner
	// atStart and afterStep are the reads of values that are settled in the same moment. all has every read.
	atStart, afterStep, all [][]int
}

type owner struct {
	assignment int
	next       bool
}

func newDependencies(c *circuit.Circuit, assignments []Assignment) *dependencies {
	d := &dependencies{circuit: c, owners: map[circuit.Var]owner{}}
	for i, a := range assignments {
		for _, bit := range a.Bits {
			d.owners[bit.Current], d.owners[bit.Next] = owner{i, false}, owner{i, true}
		}
	}
	for i, a := range assignments {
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
	for _, v := range d.circuit.Support(gates...) {
		switch owner, assigned := d.owners[v]; {
		case assigned && owner.next:
			next = append(next, owner.assignment)
		case assigned:
			current = append(current, owner.assignment)
		}
	}
	return slices.Compact(current), slices.Compact(next)
}

// needed marks what the gates or a cycle read, directly or not.
func (d *dependencies) needed(gates []circuit.Gate) []bool {
	current, next := d.readBy(gates)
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
			readers[read]--
			if readers[read] == 0 {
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
