package guard

import "fmt"

// Is returns the guard that holds where a term has a value of its domain.
func Is(term Term, domain *Domain, value Value) *Guard {
	return newGuard(expr{op: opAtom}, []atom{{term, domain, equal, value}})
}

// Compare returns the guard that compares a term with a value of its domain.
// The comparison is "==" or "!=", or for an integer also "<", "<=", ">" or ">=".
func Compare(term Term, domain *Domain, comparison string, value Value) (*Guard, error) {
	r := relation(comparison)
	orders := r == below || r == atMost || r == above || r == atLeast
	switch {
	case r != equal && r != unequal && (!orders || domain.kind != Int):
		return nil, fmt.Errorf("%s is %s, and cannot be compared with %q", term, kindNames[domain.kind], comparison)
	case value < domain.min || value > domain.max:
		return nil, fmt.Errorf("%d lies outside the domain of %s", value, term)
	}
	return newGuard(expr{op: opAtom}, []atom{{term, domain, r, value}}), nil
}

// All returns the guard that holds where each of some guards does. With none, it always holds.
// The guards must agree on the domain of each term.
func All(guards ...*Guard) *Guard { return combine(opAll, guards) }

// Any returns the guard that holds where one of some guards does. With none, it never holds.
// The guards must agree on the domain of each term.
func Any(guards ...*Guard) *Guard { return combine(opAny, guards) }

// Not returns the guard that holds where another does not.
func Not(g *Guard) *Guard { return combine(opNot, []*Guard{g}) }

func combine(op operator, guards []*Guard) *Guard {
	if len(guards) == 1 && op != opNot {
		return guards[0]
	}
	root := expr{op: op}
	var atoms []atom
	for _, g := range guards {
		shifted := g.root.mapAtoms(func(i int) expr { return atomAt(len(atoms) + i) })
		root.operands = append(root.operands, shifted)
		atoms = append(atoms, g.atoms...)
	}
	return newGuard(root, atoms)
}
