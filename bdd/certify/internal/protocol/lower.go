package protocol

import (
	"errors"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// lowering turns one statement's gates into nodes.
type lowering struct {
	*Plan
	*Statement
	index  int32
	levels levelTable
	edges  []Edge // by gate
}

func (l *lowering) varAt(level Level) circuit.Var {
	if int(level) < len(l.Order) {
		return l.Order[level]
	}
	return circuit.Var(level)
}

func (l *lowering) edge(g circuit.Gate) Edge { return l.edges[g.Index()] ^ Edge(g&1) }

func (p *Plan) lower(index int32, s *Statement) error {
	l := &lowering{p, s, index, s.levelTable(), make([]Edge, s.Circuit.Len())}
	for level, v := range slices.Sorted(slices.Values(s.Order)) {
		if int(v) != level {
			return errors.New("the variable order is not a permutation")
		}
	}
	needed := make([]bool, s.Circuit.Len())
	for _, assertion := range s.Assertions {
		needed[assertion.A.Index()], needed[assertion.B.Index()] = true, true
	}
	for i := len(needed) - 1; i > 0; i-- {
		if d := s.Circuit.Definition(circuit.At(i)); needed[i] {
			needed[d.Left.Index()], needed[d.Right.Index()] = true, true
		}
	}
	for i := 1; i < len(needed); i++ {
		if needed[i] {
			edge, err := l.lowerGate(circuit.At(i))
			if err != nil {
				return err
			}
			l.edges[i] = edge
		}
	}
	for _, assertion := range s.Assertions {
		out := output{edge: l.edge(assertion.A), meet: assertion.Meet}
		if assertion.B != circuit.True {
			out.edge = l.binary(circuit.OpAnd, out.edge, l.edge(assertion.B), circuit.False)
		}
		for _, v := range assertion.Witness {
			out.witness = append(out.witness, l.levels.of(v))
		}
		slices.Sort(out.witness)
		p.outputs = append(p.outputs, out)
	}
	return nil
}

func (l *lowering) add(n Node) Edge {
	n.Statement = l.index
	if levels := n.shape.levels; len(levels) > 0 {
		l.Levels = max(l.Levels, int(levels[len(levels)-1])+1)
	}
	l.Nodes = append(l.Nodes, n)
	return Edge(len(l.Nodes)-1) << 1
}

func (p *Plan) supportOf(e Edge) *support { return p.Nodes[e.Node()].shape.support }

func (l *lowering) binary(op circuit.Op, a, b Edge, g circuit.Gate) Edge {
	return l.add(Node{Op: op, A: a, B: b, Gate: g, shape: l.shapes.binary(l.supportOf(a), l.supportOf(b))})
}

func (l *lowering) lowerGate(g circuit.Gate) (Edge, error) {
	d := l.Circuit.Definition(g)
	n := Node{Op: d.Op, A: l.edge(d.Left), Gate: g}
	operand := l.supportOf(n.A)
	key := shapeKey{op: d.Op, a: operand, statement: l.index}
	switch d.Op {
	case circuit.OpVar:
		n.shape = l.shapes.leaf(l.levels.of(d.Var()))
	case circuit.OpExists:
		key.argument = uint32(d.Set())
		p := productOf(l.Circuit, g)
		determined := l.determined[p]
		if determined != nil {
			key.relation = p.relation
		}
		n.shape = l.shapes.once(key, func() *shape {
			return l.shapes.exists(operand, l.levelsOf(l.Circuit.Members(d.Set())), l.levelsOf(determined))
		})
		if n.shape.support == operand {
			return n.A, nil
		}
	case circuit.OpRename:
		key.argument = uint32(d.Renaming())
		n.shape = l.shapes.once(key, func() *shape { return l.shapes.rename(l.renamed(d.Renaming(), operand)) })
		if len(n.shape.levels) < len(operand.levels) {
			return 0, errors.New("a renaming maps two variables to one")
		}
	default:
		return l.binary(d.Op, n.A, l.edge(d.Right), g), nil
	}
	return l.add(n), nil
}

// levelsOf returns the levels of some variables, from the root down.
func (l *lowering) levelsOf(vars []circuit.Var) (levels []Level) {
	for _, v := range vars {
		levels = append(levels, l.levels.of(v))
	}
	slices.Sort(levels)
	return levels
}

// renamed returns the image of each level of a support, in the support's order.
func (l *lowering) renamed(renaming circuit.Renaming, of *support) []Level {
	targets, levels := l.Circuit.Targets(renaming), slices.Clone(of.levels)
	for i, level := range levels {
		if target, moves := targets[l.varAt(level)]; moves {
			levels[i] = l.levels.of(target)
		}
	}
	return levels
}
