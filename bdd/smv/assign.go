package smv

import (
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/internal/cone"
)

// assignment is a value for a variable: initially, after a step of one process, or, with no moment, always.
type assignment struct {
	moment  word
	process int
	value   value
	at      token
}

func (t *translator) assign(d placed) {
	in := scope{instance: d.in}
	candidates, failed := t.locateThrough(d.target, in, false)
	target := t.lookUpEntity(t.onlyName(d.target, candidates, failed), d.target)
	t.reads = reads{}
	if target.kind != entityArray {
		t.assignVariable(d, target, t.evaluate(d.body, in))
		return
	}
	if !d.body.isReference() {
		d.body.start().fail("a whole array can be assigned only the name of another; assign its elements instead")
	}
	candidates, failed = t.locateThrough(d.body, in, true)
	t.assignArray(d, target, t.lookUpEntity(t.onlyName(d.body, candidates, failed), d.body))
}

func (t *translator) assignArray(d placed, target, source *entity) {
	if target.kind != entityArray {
		t.assignVariable(d, target, t.valueOf(source, d.body, false))
		return
	}
	if source.kind != entityArray || source.low != target.low || source.high != target.high {
		d.body.start().fail(fmt.Sprintf("type error: %s is not an array with the bounds of %s", quote(source.name), quote(target.name)))
	}
	for i := target.low; i <= target.high; i++ {
		t.assignArray(d, t.entities[elementName(target.name, i)], t.entities[elementName(source.name, i)])
	}
}

func (t *translator) assignVariable(d placed, target *entity, assigned value) {
	at, v := d.target.start(), target.variable
	switch {
	case v == nil:
		at.fail(fmt.Sprintf("%s is not a variable, so it cannot be assigned", quote(target.name)))
	case v.isInput():
		at.fail(fmt.Sprintf("%s is an input, so it cannot be assigned", quote(v.name)))
	case v.section == "FROZENVAR" && d.moment != "init":
		at.fail(fmt.Sprintf("%s is frozen, so only its initial value can be assigned", quote(v.name)))
	case assigned.kind&^v.kind != 0:
		failType(d.body, assigned, v.kind)
	case d.moment != "next":
		t.refuseReads("this assignment", false)
	}
	for _, earlier := range t.assignments[v] {
		sameMoment := earlier.moment == d.moment && (d.moment == "init" || earlier.process == d.in.process)
		if earlier.moment == "" || d.moment == "" || sameMoment {
			line, _ := earlier.at.source.Position(earlier.at.offset)
			at.fail(fmt.Sprintf("%s is already assigned, on line %d", quote(v.name), line))
		}
	}
	t.assignments[v] = append(t.assignments[v], assignment{d.moment, d.in.process, assigned, at})

	outside := t.subset(assigned.asSet(), t.membersOf(v.domain)).Not()
	t.forbid(assigned.failure)
	t.forbid(newFailure(outside, at, fmt.Sprintf("%s is assigned a value outside its type", quote(v.name))))
}

// constrain turns a variable's assignments into gates of the system.
func (t *translator) constrain(v *variable) {
	if v.isInput() {
		return
	}
	system, gates := t.model.System, t.gatesOf(v)
	system.Initial = append(system.Initial, gates.Initial...)
	system.Invariant = append(system.Invariant, gates.Invariant...)
	system.Transition = append(system.Transition, gates.Transition...)

	// The system has had the gates of the type since the variable was declared.
	gates.Invariant = append(gates.Invariant, t.Conjuncts(v.valid(t.arithmetic, false))...)
	for i, current := range v.current {
		gates.Bits = append(gates.Bits, circuit.Bit{Current: current, Next: v.next[i]})
	}
	t.model.Assignments = append(t.model.Assignments, gates)
}

func (t *translator) gatesOf(v *variable) (gates cone.Assignment) {
	// A wide variable's bits are worth scheduling apart.
	parts := func(assigned value, next bool) []circuit.Gate {
		holds := t.contains(assigned.asSet(), t.read(v, next).scalar)
		if len(v.current) >= wideBits && v.listed == nil {
			return t.Conjuncts(holds)
		}
		return []circuit.Gate{holds}
	}
	var steps []arm
	for _, a := range t.assignments[v] {
		switch a.moment {
		case "init":
			gates.Initial = parts(a.value, false)
		case "next":
			steps = append(steps, arm{t.running(a.process), a.value})
		default:
			gates.Invariant = parts(a.value, false)
		}
	}
	if len(steps) == 0 && v.section != "FROZENVAR" {
		return gates
	}
	if len(steps) == 0 || t.model.selector != nil {
		steps = append(steps, arm{circuit.True, t.read(v, false)})
	}
	gates.Transition = parts(t.firstOf(steps), true)
	return gates
}

// refuseCycles makes sure that the assignments that settle one moment can be put in an order.
func (t *translator) refuseCycles() {
	type node struct {
		*variable
		position int // among the variable's assignments
	}
	reads := map[node][]*variable{}
	readsOf := func(n node) []*variable {
		if _, known := reads[n]; !known {
			a := t.assignments[n.variable][n.position]
			reads[n] = nil
			var gates []circuit.Gate
			for _, m := range a.value.asSet() {
				gates = append(append(gates, m.when, m.isSymbol), m.bits...)
			}
			for _, use := range t.usesIn(gates...) {
				if use.next == (a.moment == "next") {
					reads[n] = append(reads[n], use.variable)
				}
			}
		}
		return reads[n]
	}
	check := func(moment word, process int, assigned []*variable) {
		finished := map[*variable]bool{} // false while a variable is being visited
		var visit func(*variable)
		visit = func(v *variable) {
			position := slices.IndexFunc(t.assignments[v], func(a assignment) bool {
				return moment == "init" && a.moment != "next" || a.moment == moment && a.process == process
			})
			if done, seen := finished[v]; position < 0 || done {
				return
			} else if seen {
				t.assignments[v][position].at.fail(fmt.Sprintf("%s is assigned in terms of itself, in a cycle", quote(v.name)))
			}
			finished[v] = false
			for _, other := range readsOf(node{v, position}) {
				visit(other)
			}
			finished[v] = true
		}
		for _, v := range assigned {
			visit(v)
		}
	}
	check("init", 0, t.model.variables)
	assignedBy := make([][]*variable, len(t.processes))
	for _, v := range t.model.variables {
		for _, a := range t.assignments[v] {
			assignedBy[a.process] = append(assignedBy[a.process], v)
		}
	}
	for process, assigned := range assignedBy {
		check("next", process, assigned)
	}
}
