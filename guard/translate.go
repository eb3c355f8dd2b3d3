package guard

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// GateOver returns a guard of bare terms as a gate, given each term's.
func (g *Guard) GateOver(c *circuit.Circuit, gateOf func(Term) circuit.Gate) circuit.Gate {
	return g.GateWith(c, func(term Term, _ func(Value) bool) circuit.Gate { return gateOf(term) })
}

// GateWith returns the guard as a gate. comparison gives that of one, from its term and which values satisfy it.
func (g *Guard) GateWith(c *circuit.Circuit, comparison func(term Term, holds func(Value) bool) circuit.Gate) circuit.Gate {
	var gate func(expr) circuit.Gate
	gate = func(e expr) circuit.Gate {
		operands := make([]circuit.Gate, len(e.operands))
		for i, operand := range e.operands {
			operands[i] = gate(operand)
		}
		switch e.op {
		case opAtom:
			a := g.atoms[e.atom]
			return comparison(a.term, func(v Value) bool { return a.relation.holds(v, a.value) })
		case opNot:
			return operands[0].Not()
		case opAny:
			return c.Any(operands)
		default:
			return c.All(operands)
		}
	}
	return gate(g.root)
}

// SMV returns the guard in the SMV language. comparison writes one, given its term and which values satisfy it.
func (g *Guard) SMV(comparison func(term Term, holds func(Value) bool) string) string {
	var write func(expr) string
	write = func(e expr) string {
		switch {
		case e.op == opAtom:
			a := g.atoms[e.atom]
			return comparison(a.term, func(v Value) bool { return a.relation.holds(v, a.value) })
		case e.op == opNot:
			return "!(" + write(e.operands[0]) + ")"
		case e.op == opTemporal:
			return "(" + e.writeTemporal(write) + ")"
		case len(e.operands) == 0:
			return map[operator]string{opAll: "TRUE", opAny: "FALSE"}[e.op]
		}
		operands := make([]string, len(e.operands))
		for i, operand := range e.operands {
			operands[i] = write(operand)
		}
		return "(" + strings.Join(operands, map[operator]string{opAll: " & ", opAny: " | "}[e.op]) + ")"
	}
	return write(g.root)
}
