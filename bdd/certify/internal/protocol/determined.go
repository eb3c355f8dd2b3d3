package protocol

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// leastProducts is the number of images by one relation from which it pays to prove something about the relation.
const leastProducts = 8

// product is what the images by one relation share: each is Exists(And(relation, any), set).
type product struct {
	relation circuit.Gate
	set      circuit.VarSet
}

// productOf takes the older operand for the relation. For a gate of another form it returns the zero product.
func productOf(c *circuit.Circuit, g circuit.Gate) product {
	d := c.Definition(g)
	if inner := c.Definition(d.Left); d.Op == circuit.OpExists && inner.Op == circuit.OpAnd && !d.Left.Negated() {
		return product{inner.Left, d.Set()}
	}
	return product{}
}

// AssertDetermined asks, for each relation with many images, which of the quantified variables it determines,
// and asserts that it does. The statement's order must be final.
//
// The variables come bottom first. One is determined if, with those before it quantified, no point satisfies the
// relation with both of its values. The same then holds in every image, where "or" is a sum and needs no chain.
// That holds only if an image brings its variables back in just the opposite order, so both go by the same levels.
func (s *Statement) AssertDetermined(ask func(relation circuit.Gate, vars []circuit.Var) []bool) {
	c, images := s.Circuit, map[product]int{}
	var frequent []product
	for index := range c.Len() {
		if p := productOf(c, circuit.At(index)); p != (product{}) {
			images[p]++
			if images[p] == leastProducts {
				frequent = append(frequent, p)
			}
		}
	}
	levels := s.levelTable()
	s.determined = map[product][]circuit.Var{}
	for _, p := range frequent {
		vars := slices.Clone(c.Members(p.set))
		slices.SortFunc(vars, func(a, b circuit.Var) int { return cmp.Compare(levels.of(b), levels.of(a)) })
		vars = slices.Compact(vars)
		rest := p.relation
		for i, determined := range ask(p.relation, vars) {
			one := c.NewVarSet(vars[i : i+1])
			if determined {
				s.assertEmpty(c.Exists(rest.Not(), one).Not())
				s.determined[p] = append(s.determined[p], vars[i])
			}
			rest = c.Exists(rest, one)
		}
	}
}
