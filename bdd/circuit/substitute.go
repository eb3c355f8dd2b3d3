package circuit

import "slices"

// Fix returns a propositional gate with some variables held at values, rebuilt so that it folds.
func (c *Circuit) Fix(g Gate, values map[Var]bool) Gate {
	const visitsPerRebuild = 8 // rebuilding a gate costs more than visiting it
	cone, fixed := c.cone(g), map[int]Gate{}
	c.walked += visitsPerRebuild * len(cone)
	slices.Sort(cone)
	result := func(g Gate) Gate { return fixed[g.Index()] ^ g&1 }
	for _, index := range cone {
		switch d := c.gates[index]; d.Op {
		case OpAnd:
			fixed[index] = c.And(result(d.Left), result(d.Right))
		case OpXor:
			fixed[index] = c.Xor(result(d.Left), result(d.Right))
		default:
			if value, held := values[d.Var()]; !held {
				fixed[index] = At(index)
			} else if value {
				fixed[index] = True
			}
		}
	}
	return result(g)
}

// Eliminate is [Circuit.Exists] with a propositional result, found by cases. It suits a few variables of a small gate.
func (c *Circuit) Eliminate(g Gate, vars []Var) Gate {
	cases := []Gate{g}
	for _, v := range vars {
		var split []Gate
		for _, g := range cases {
			split = append(split, c.Fix(g, map[Var]bool{v: false}), c.Fix(g, map[Var]bool{v: true}))
		}
		slices.Sort(split)
		cases = slices.Compact(split)
		if slices.Contains(cases, True) {
			return True
		}
	}
	return c.Any(cases)
}
