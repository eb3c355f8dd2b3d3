package circuit

import "slices"

// cone returns the indexes of the gates that the roots are built from.
func (c *Circuit) cone(roots ...Gate) (indexes []int) {
	c.inCone = append(c.inCone, make([]bool, len(c.gates)-len(c.inCone))...)
	for pending := slices.Clone(roots); len(pending) > 0; {
		g := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if g.Index() != 0 && !c.inCone[g.Index()] {
			c.inCone[g.Index()], indexes = true, append(indexes, g.Index())
			pending = append(pending, c.Definition(g).Left, c.Definition(g).Right)
		}
	}
	for _, index := range indexes {
		c.inCone[index] = false
	}
	c.walked += len(indexes)
	if c.walked > maxWalked {
		panic(full{})
	}
	return indexes
}

// Support returns the variables that the gates mention, in ascending order.
// The gates must be propositional: built without Exists or Rename.
func (c *Circuit) Support(gates ...Gate) (vars []Var) {
	for _, index := range c.cone(gates...) {
		if d := c.gates[index]; d.Op == OpVar {
			vars = append(vars, d.Var())
		}
	}
	slices.Sort(vars)
	return vars
}

// Conjuncts returns gates whose conjunction is g, split as far as its structure allows.
func (c *Circuit) Conjuncts(g Gate) (conjuncts []Gate) {
	seen := map[Gate]bool{True: true}
	for pending := []Gate{g}; len(pending) > 0; {
		g, pending = pending[len(pending)-1], pending[:len(pending)-1]
		switch d := c.Definition(g); {
		case seen[g]:
		case d.Op == OpAnd && !g.Negated():
			pending = append(pending, d.Right, d.Left)
		default:
			conjuncts = append(conjuncts, g)
		}
		seen[g] = true
	}
	return conjuncts
}

// Point gives each variable a value, by its number.
type Point []bool

// Evaluator finds the values of propositional gates at one point after another, with no solver.
type Evaluator struct {
	circuit *Circuit
	cone    []int
	values  []bool // by gate index
}

// NewEvaluator returns an evaluator for the given gates and all that they are built from.
func (c *Circuit) NewEvaluator(gates ...Gate) *Evaluator {
	cone := append(c.cone(gates...), 0)
	slices.Sort(cone)
	return &Evaluator{c, cone, make([]bool, cone[len(cone)-1]+1)}
}

// MoveTo evaluates the gates at a point.
func (e *Evaluator) MoveTo(point Point) {
	for _, index := range e.cone {
		switch d := e.circuit.gates[index]; d.Op {
		case OpFalse:
		case OpVar:
			e.values[index] = point[d.Var()]
		case OpAnd:
			e.values[index] = e.Holds(d.Left) && e.Holds(d.Right)
		case OpXor:
			e.values[index] = e.Holds(d.Left) != e.Holds(d.Right)
		case OpExists, OpRename:
			panic("circuit: evaluating a gate that is not propositional")
		}
	}
}

// Holds returns a gate's value at the current point.
func (e *Evaluator) Holds(g Gate) bool { return e.values[g.Index()] != g.Negated() }

// HoldsAt returns the value of a propositional gate at a point.
func (c *Circuit) HoldsAt(g Gate, point Point) bool {
	evaluator := c.NewEvaluator(g)
	evaluator.MoveTo(point)
	return evaluator.Holds(g)
}
