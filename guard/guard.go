package guard

import (
	"slices"
	"strings"
	"sync"
)

type relation string

const (
	equal   relation = "=="
	unequal relation = "!="
	below   relation = "<"
	atMost  relation = "<="
	above   relation = ">"
	atLeast relation = ">="
)

// atom compares a term with a value of its domain. A bare term is "== true".
type atom struct {
	term     Term
	domain   *Domain
	relation relation
	value    Value
}

// Guard is a well-typed condition. It is immutable. One from [ParseTemporal] may
// hold temporal operators, and then has a [Encoding.Formula] but no value in a state.
type Guard struct {
	root   expr
	atoms  []atom
	blocks []Block

	// Most guards are never shown or sorted, so their text is made on demand.
	textOnce sync.Once
	text     string
}

func newGuard(root expr, atoms []atom) *Guard {
	return &Guard{root: root, atoms: atoms, blocks: cut(atoms)}
}

// Holds evaluates the guard on a state that gives all its terms a value. It
// compares values directly and shares nothing with the encoding, so it can check a solver.
func (g *Guard) Holds(state State) bool { return g.holds(g.root, state) }

func (g *Guard) holds(e expr, state State) bool {
	switch e.op {
	case opAll:
		return !slices.ContainsFunc(e.operands, func(operand expr) bool { return !g.holds(operand, state) })
	case opAny:
		return slices.ContainsFunc(e.operands, func(operand expr) bool { return g.holds(operand, state) })
	case opNot:
		return !g.holds(e.operands[0], state)
	default:
		a := g.atoms[e.atom]
		return a.relation.holds(state[a.term], a.value)
	}
}

func (r relation) holds(left, right Value) bool {
	switch r {
	case equal:
		return left == right
	case unequal:
		return left != right
	case below:
		return left < right
	case atMost:
		return left <= right
	case above:
		return left > right
	default:
		return left >= right
	}
}

// String returns the guard in a normal form that does not depend on spacing,
// quotation marks, spare parentheses or the order of operands.
func (g *Guard) String() string {
	g.textOnce.Do(func() { g.text = g.format(g.root) })
	return g.text
}

func (g *Guard) format(e expr) string {
	switch e.op {
	case opAll:
		return g.formatSequence(e, " and ", "true")
	case opAny:
		return g.formatSequence(e, " or ", "false")
	case opNot:
		return "not " + g.formatOperand(e.operands[0])
	case opTemporal:
		return e.writeTemporal(g.format)
	default:
		a := g.atoms[e.atom]
		if a.domain.kind == Bool && a.relation == equal && a.value == 1 {
			return string(a.term)
		}
		return string(a.term) + " " + string(a.relation) + " " + a.domain.Literal(a.value)
	}
}

func (g *Guard) formatSequence(e expr, separator, empty string) string {
	operands := e.flatten(e.op, nil)
	if len(operands) == 0 {
		return empty
	}
	parts := make([]string, len(operands))
	for i, operand := range operands {
		parts[i] = g.formatOperand(operand)
	}
	slices.Sort(parts)
	return strings.Join(parts, separator)
}

func (g *Guard) formatOperand(e expr) string {
	if (e.op == opAll || e.op == opAny) && len(e.operands) > 0 {
		return "(" + g.format(e) + ")"
	}
	return g.format(e)
}

// flatten appends the operands of nested uses of op, or e itself when it is something else.
func (e expr) flatten(op operator, into []expr) []expr {
	if e.op != op {
		return append(into, e)
	}
	into = slices.Grow(into, len(e.operands))
	for _, operand := range e.operands {
		into = operand.flatten(op, into)
	}
	return into
}

// Fixes returns the value that a term must have, if the guard says so with "==" at its top.
func (g *Guard) Fixes(term Term) (Value, bool) { return g.fixes(&g.root, term) }

func (g *Guard) fixes(e *expr, term Term) (Value, bool) {
	if e.op == opAtom {
		a := &g.atoms[e.atom]
		return a.value, a.relation == equal && a.term == term
	}
	for i := 0; e.op == opAll && i < len(e.operands); i++ {
		if value, fixed := g.fixes(&e.operands[i], term); fixed {
			return value, true
		}
	}
	return 0, false
}

// Conjuncts returns the conditions that the guard joins with "and" at its top.
func (g *Guard) Conjuncts() []Conjunct {
	return g.appendConjuncts(make([]Conjunct, 0, len(g.root.operands)+1), &g.root)
}

func (g *Guard) appendConjuncts(conjuncts []Conjunct, e *expr) []Conjunct {
	if e.op != opAll {
		return append(conjuncts, Conjunct{g, e})
	}
	for i := range e.operands {
		conjuncts = g.appendConjuncts(conjuncts, &e.operands[i])
	}
	return conjuncts
}

// Conjunct is a condition that must hold for its guard to.
type Conjunct struct {
	guard *Guard
	root  *expr
}

// Terms returns the terms that the conjunct names, in byte order.
func (c Conjunct) Terms() []Term {
	terms := c.guard.appendTerms(nil, *c.root)
	slices.Sort(terms)
	return slices.Compact(terms)
}

func (g *Guard) appendTerms(terms []Term, e expr) []Term {
	if e.op == opAtom {
		return append(terms, g.atoms[e.atom].term)
	}
	for _, operand := range e.operands {
		terms = g.appendTerms(terms, operand)
	}
	return terms
}

// Guard returns the conjunct as a guard of its own.
func (c Conjunct) Guard() *Guard {
	if c.root == &c.guard.root {
		return c.guard
	}
	var atoms []atom
	root := c.root.mapAtoms(func(i int) expr {
		atoms = append(atoms, c.guard.atoms[i])
		return atomAt(len(atoms) - 1)
	})
	return newGuard(root, atoms)
}
