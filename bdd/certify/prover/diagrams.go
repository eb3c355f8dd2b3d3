package prover

import (
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

const missing bdd.Ref = math.MaxUint32

// diagrams gives each node of a plan its diagram. The solver kept those at the
// ends of loop rounds. The ones in between, which a fused product never made,
// are built when the walk comes to them and let go once it has passed.
type diagrams struct {
	*protocol.Plan
	solvers []solver
	refs    []bdd.Ref
	// kept marks the nodes whose diagrams are the solver's.
	kept   []bool
	stores []store // by statement
	// nodes counts the room that all kernels have taken, and collections how often one has freed some.
	nodes, collections int

	sets      map[operation]*bdd.VarSet
	renamings map[operation]*bdd.Renaming
}

// store is what one statement has in its kernel.
type store struct {
	// built lists the nodes that have had a diagram since the last collection.
	built     []int32
	mostNodes int
}

// operation is a set or a renaming in one statement.
type operation struct {
	statement int32
	argument  uint32
}

func newDiagrams(plan *protocol.Plan, solvers []solver) *diagrams {
	d := &diagrams{
		Plan: plan, solvers: solvers, refs: make([]bdd.Ref, len(plan.Nodes)),
		kept: make([]bool, len(plan.Nodes)), stores: make([]store, len(solvers)),
		sets: map[operation]*bdd.VarSet{}, renamings: map[operation]*bdd.Renaming{},
	}
	for i, n := range plan.Nodes[1:] {
		d.refs[i+1] = missing
		if ref, built := solvers[n.Statement].Built(n.Gate); built && n.Gate != circuit.False {
			d.remember(i+1, ref)
			d.kept[i+1] = true
		}
	}
	for statement := range solvers {
		d.measure(int32(statement))
	}
	return d
}

func (d *diagrams) kernelOf(node int) *bdd.Manager {
	return d.solvers[d.Nodes[node].Statement].Kernel()
}

func (d *diagrams) remember(node int, ref bdd.Ref) {
	s := &d.stores[d.Nodes[node].Statement]
	d.refs[node], s.built = ref, append(s.built, int32(node))
}

// measure follows a kernel's peak, since its tables never shrink.
func (d *diagrams) measure(statement int32) {
	s := &d.stores[statement]
	if growth := d.solvers[statement].Kernel().Nodes() - s.mostNodes; growth > 0 {
		s.mostNodes, d.nodes = s.mostNodes+growth, d.nodes+growth
	}
}

// operands is the diagrams that a chain reads, and the set of an Exists.
type operands struct {
	epoch
	a, b bdd.Ref
	set  *bdd.VarSet
}

// epoch is the same for as long as references keep their meaning.
type epoch struct {
	kernel      *bdd.Manager
	collections int
}

// operands returns diagrams that are valid until the next call.
func (d *diagrams) operands(chain *protocol.Chain) (o operands) {
	n := &d.Nodes[chain.Node]
	// All users of a node are done before its own chain starts. A merge still reads it.
	if !d.kept[chain.Node] && chain.A.Node() != chain.Node {
		d.refs[chain.Node] = missing
	}
	d.collect(n.Statement)
	o.a, o.b = d.of(chain.A), d.of(chain.B)
	if chain.Op == protocol.Either {
		o.set = d.set(n)
	}
	d.measure(n.Statement)
	o.epoch = epoch{d.kernelOf(chain.Node), d.collections}
	return o
}

func (d *diagrams) of(edge protocol.Edge) bdd.Ref {
	if d.refs[edge.Node()] == missing {
		d.rebuild(edge.Node())
	}
	if edge.Negated() {
		return d.refs[edge.Node()].Not()
	}
	return d.refs[edge.Node()]
}

func (d *diagrams) rebuild(node int) {
	n, kernel := &d.Nodes[node], d.kernelOf(node)
	a, b := d.of(n.A), d.of(n.B)
	d.collect(n.Statement)
	switch n.Op {
	case circuit.OpVar:
		d.remember(node, kernel.Var(bdd.Var(d.Statements[n.Statement].Circuit.Definition(n.Gate).Var())))
	case circuit.OpXor:
		d.remember(node, kernel.Xor(a, b))
	case circuit.OpExists:
		d.remember(node, kernel.Exists(a, d.set(n)))
	case circuit.OpRename:
		d.remember(node, kernel.Rename(a, d.renaming(n)))
	default:
		d.remember(node, kernel.And(a, b))
	}
}

func (d *diagrams) set(n *protocol.Node) *bdd.VarSet {
	c := d.Statements[n.Statement].Circuit
	members := c.Definition(n.Gate).Set()
	key := operation{n.Statement, uint32(members)}
	set := d.sets[key]
	if set == nil {
		var vars []bdd.Var
		for _, v := range c.Members(members) {
			vars = append(vars, bdd.Var(v))
		}
		set = d.solvers[n.Statement].Kernel().NewVarSet(vars)
		d.sets[key] = set
	}
	return set
}

func (d *diagrams) renaming(n *protocol.Node) *bdd.Renaming {
	c := d.Statements[n.Statement].Circuit
	renaming := c.Definition(n.Gate).Renaming()
	key := operation{n.Statement, uint32(renaming)}
	if d.renamings[key] == nil {
		target := map[bdd.Var]bdd.Var{}
		for from, to := range c.Targets(renaming) {
			target[bdd.Var(from)] = bdd.Var(to)
		}
		d.renamings[key] = d.solvers[n.Statement].Kernel().NewRenaming(target)
	}
	return d.renamings[key]
}

func (d *diagrams) collect(statement int32) {
	kernel, s := d.solvers[statement].Kernel(), &d.stores[statement]
	if !kernel.Crowded() {
		return
	}
	d.measure(statement)
	s.built = slices.DeleteFunc(s.built, func(node int32) bool { return d.refs[node] == missing })
	kernel.Collect(func(yield func(bdd.Ref) bool) {
		for _, node := range s.built {
			if !yield(d.refs[node]) {
				return
			}
		}
	})
	d.collections++
}
