package solve

import (
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

const (
	unbuilt     bdd.Ref = math.MaxUint32
	costlySteps         = 20_000
	// usualDepth is room for the gates under way that needs no allocation.
	usualDepth = 32
)

// engine turns gates into diagrams. It remembers a gate's diagram while the
// gate is held or awaited, and otherwise only until the next collection.
type engine struct {
	circuit *circuit.Circuit
	kernel  *bdd.Manager

	gates      []gateState // by index
	remembered []circuit.Gate
	// keepAll remembers every gate for good.
	keepAll bool
	// keepLandmarks also remembers those that were ever held or were costly, from which any other is soon rebuilt.
	keepLandmarks bool
	// loose holds diagrams that belong to no gate.
	loose []bdd.Ref

	sets      map[circuit.VarSet]*bdd.VarSet
	renamings map[circuit.Renaming]*bdd.Renaming

	reordering *reordering // nil to keep the order
	// beforeOperation, if set, runs where no operation is under way.
	beforeOperation func()
}

type gateState struct {
	diagram bdd.Ref
	// uses counts holds, and the gates under construction that have this one as an operand.
	uses     int32
	landmark bool
}

func newEngine(c *circuit.Circuit, kernel *bdd.Manager) engine {
	return engine{
		circuit: c, kernel: kernel, gates: []gateState{{diagram: bdd.False}},
		sets: map[circuit.VarSet]*bdd.VarSet{}, renamings: map[circuit.Renaming]*bdd.Renaming{},
	}
}

// Hold builds a gate's diagram and keeps it until a matching Release.
func (e *engine) Hold(g circuit.Gate) {
	e.acquire(g)
	e.gates[g.Index()].landmark = e.keepLandmarks
}

func (e *engine) acquire(g circuit.Gate) {
	for len(e.gates) < e.circuit.Len() {
		e.gates = append(e.gates, gateState{diagram: unbuilt})
	}
	e.await(g)
	e.build(g)
}

// Release undoes one Hold.
func (e *engine) Release(g circuit.Gate) { e.gates[g.Index()].uses-- }

// Stop reports whether a gate is empty.
func (e *engine) Stop(changed circuit.Gate) bool {
	e.kernel.Step()
	// Equal sets have one diagram, so their difference need not be built.
	if d := e.circuit.Definition(changed); d.Op == circuit.OpXor {
		left, right := e.diagrams(d.Left, d.Right)
		if changed.Negated() {
			right = right.Not()
		}
		return left == right
	}
	return e.diagram(changed) == bdd.False
}

// diagram returns a gate's diagram. Unless the gate is held, it is valid only until the next tidy.
func (e *engine) diagram(g circuit.Gate) bdd.Ref {
	e.acquire(g)
	return e.take(g)
}

func (e *engine) diagrams(a, b circuit.Gate) (bdd.Ref, bdd.Ref) {
	e.acquire(a)
	e.acquire(b)
	return e.take(a), e.take(b)
}

// CommonPoint returns the variables that are true at some point where two gates
// that meet both hold, all others being false.
func (e *engine) CommonPoint(a, b circuit.Gate) (set []circuit.Var) {
	for _, v := range e.kernel.CommonPoint(e.diagrams(a, b)) {
		set = append(set, circuit.Var(v))
	}
	return set
}

// take returns a built gate's diagram, and ends one use of it.
func (e *engine) take(g circuit.Gate) bdd.Ref {
	e.Release(g)
	if g.Negated() {
		return e.gates[g.Index()].diagram.Not()
	}
	return e.gates[g.Index()].diagram
}

// await counts the uses in all that must be built for g, so that each diagram can go after its last.
func (e *engine) await(g circuit.Gate) {
	for pending := append(make([]circuit.Gate, 0, usualDepth), g); len(pending) > 0; {
		g, pending = pending[len(pending)-1], pending[:len(pending)-1]
		state := &e.gates[g.Index()]
		state.uses++
		if state.uses == 1 && state.diagram == unbuilt && !e.keepAll {
			d := e.circuit.Definition(g)
			pending = append(pending, d.Right, d.Left)
		}
	}
}

// task is a gate to build, and the gates whose diagrams that takes.
type task struct{ gate, left, right circuit.Gate }

// build keeps its own stack, since a circuit may be millions of gates deep.
func (e *engine) build(g circuit.Gate) {
	if e.gates[g.Index()].diagram != unbuilt {
		return
	}
	for pending := append(make([]task, 0, usualDepth), e.taskFor(g)); len(pending) > 0; {
		switch top := pending[len(pending)-1]; unbuilt {
		case e.gates[top.left.Index()].diagram:
			pending = append(pending, e.taskFor(top.left))
		case e.gates[top.right.Index()].diagram:
			pending = append(pending, e.taskFor(top.right))
		default:
			e.complete(top)
			pending = pending[:len(pending)-1]
		}
	}
}

func (e *engine) taskFor(g circuit.Gate) task {
	d := e.circuit.Definition(g)
	if d.Op != circuit.OpExists {
		return task{g, d.Left, d.Right}
	}
	// A conjunction that only this gate reads is never built.
	inner, state := e.circuit.Definition(d.Left), e.gates[d.Left.Index()]
	if inner.Op == circuit.OpAnd && !d.Left.Negated() && state.diagram == unbuilt && state.uses == 1 && !e.keepAll {
		e.Release(d.Left)
		return task{g, inner.Left, inner.Right}
	}
	return task{g, d.Left, circuit.True}
}

func (e *engine) complete(t task) {
	e.tidy()
	before := e.kernel.Steps()
	e.gates[t.gate.Index()].diagram = e.operate(e.circuit.Definition(t.gate), e.take(t.left), e.take(t.right))
	e.gates[t.gate.Index()].landmark = e.keepLandmarks && e.kernel.Steps()-before > costlySteps
	e.remembered = append(e.remembered, t.gate)
}

func (e *engine) operate(d circuit.Definition, left, right bdd.Ref) bdd.Ref {
	switch d.Op {
	case circuit.OpVar:
		return e.kernel.Var(bdd.Var(d.Var()))
	case circuit.OpAnd:
		return e.kernel.And(left, right)
	case circuit.OpXor:
		return e.kernel.Xor(left, right)
	case circuit.OpExists:
		return e.kernel.AndExists(left, right, e.varSet(d.Set()))
	case circuit.OpRename:
		return e.kernel.Rename(left, e.renaming(d.Renaming()))
	default:
		return bdd.False
	}
}

// tidy collects and reorders when they are due. Only held, awaited and loose diagrams survive it.
func (e *engine) tidy() {
	if e.beforeOperation != nil {
		e.beforeOperation()
	}
	if !e.kernel.Crowded() {
		return
	}
	e.remembered = slices.DeleteFunc(e.remembered, func(g circuit.Gate) bool {
		state := &e.gates[g.Index()]
		if state.uses == 0 && !e.keepAll && !state.landmark {
			state.diagram = unbuilt
		}
		return state.diagram == unbuilt
	})
	e.kernel.Collect(e.roots)
	if e.reordering != nil {
		e.reordering.consider(e.kernel, e.roots)
	}
}

// Kernel returns the manager that holds the diagrams.
func (e *engine) Kernel() *bdd.Manager { return e.kernel }

// Built returns a gate's diagram, if it is remembered.
func (e *engine) Built(g circuit.Gate) (bdd.Ref, bool) {
	if g.Index() >= len(e.gates) || e.gates[g.Index()].diagram == unbuilt {
		return bdd.False, false
	}
	return e.diagram(g), true
}

func (e *engine) roots(yield func(bdd.Ref) bool) {
	for _, g := range e.remembered {
		if !yield(e.gates[g.Index()].diagram) {
			return
		}
	}
	slices.Values(e.loose)(yield)
}

func (e *engine) varSet(set circuit.VarSet) *bdd.VarSet {
	if e.sets[set] == nil {
		e.sets[set] = e.kernel.NewVarSet(kernelVars(e.circuit.Members(set)))
	}
	return e.sets[set]
}

func (e *engine) renaming(renaming circuit.Renaming) *bdd.Renaming {
	if e.renamings[renaming] == nil {
		target := map[bdd.Var]bdd.Var{}
		for from, to := range e.circuit.Targets(renaming) {
			target[bdd.Var(from)] = bdd.Var(to)
		}
		e.renamings[renaming] = e.kernel.NewRenaming(target)
	}
	return e.renamings[renaming]
}

func kernelVars(vars []circuit.Var) []bdd.Var {
	converted := make([]bdd.Var, len(vars))
	for i, v := range vars {
		converted[i] = bdd.Var(v)
	}
	return converted
}
