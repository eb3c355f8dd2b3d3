package guard

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// Encoding turns a set of guards into gates of one circuit.
//
// Each term gets a contiguous run of variables that spell its cell's number in
// binary, highest bit first. Spare numbers all stand for the last cell. Every
// assignment is therefore a real state, no question needs a domain constraint,
// and a comparison costs gates in the logarithm of the domain's size.
type Encoding struct {
	circuit   *circuit.Circuit
	blocks    []placedBlock // in byte order
	byTerm    map[Term]*placedBlock
	variables int
	shared    int
	// selector, if set, holds the number of the event that happens, or 0.
	selector *placedBlock
}

type placedBlock struct {
	Block
	first  circuit.Var
	width  int
	guards int // how many name the term
	placed bool
	// number is an event's value of the selector.
	number  int
	atLeast map[int]circuit.Gate
}

// NewEncoding lays out variables for the guards' terms, from variable 0.
//
// Terms that more guards name come first, so that the top of a diagram holds
// what tells the guards apart. Equals keep the order in which they are written,
// which keeps the terms of one clause together.
//
// facts are further guards, which every question will include. Their terms go
// before all that, as they are written, and events before those.
func NewEncoding(c *circuit.Circuit, guards []*Guard, facts ...*Guard) *Encoding {
	return newEncoding(c, guards, facts, false)
}

// NewCompactEncoding is NewEncoding, but numbers the events, so that no two are true together and each costs
// gates in the logarithm of their count. Events then have no variables of their own, so it gives gates but no states.
func NewCompactEncoding(c *circuit.Circuit, guards []*Guard, facts ...*Guard) *Encoding {
	return newEncoding(c, guards, facts, true)
}

func newEncoding(c *circuit.Circuit, guards, facts []*Guard, compact bool) *Encoding {
	blocks := Finitize(slices.Concat(facts, guards)...)
	e := &Encoding{circuit: c, blocks: make([]placedBlock, len(blocks)), byTerm: make(map[Term]*placedBlock, len(blocks))}
	for i, b := range blocks {
		e.blocks[i] = placedBlock{Block: b, width: bits.Len(uint(b.Cells() - 1))}
		e.byTerm[b.Term] = &e.blocks[i]
	}
	// Of a pair, the longer guard has more to lose from the other's order.
	if len(guards) == 2 && len(guards[1].atoms) > len(guards[0].atoms) {
		guards = []*Guard{guards[1], guards[0]}
	}
	order := make([]*placedBlock, 0, len(blocks))
	// A fact over few terms says most about which belong together.
	facts = slices.SortedStableFunc(slices.Values(facts), func(a, b *Guard) int { return len(a.blocks) - len(b.blocks) })
	inFacts := 0
	for i, g := range slices.Concat(facts, guards) {
		for _, b := range g.blocks {
			e.byTerm[b.Term].guards++
		}
		for _, a := range g.atoms {
			if b := e.byTerm[a.term]; !b.placed {
				b.placed, order = true, append(order, b)
			}
		}
		if i < len(facts) {
			inFacts = len(order)
		}
	}
	// With one or two guards there is nothing to index, and the written order is the best guess.
	if len(guards) > 2 {
		slices.SortStableFunc(order[inFacts:], func(a, b *placedBlock) int { return cmp.Compare(b.guards, a.guards) })
	}
	isEvent := func(b *placedBlock) bool { return b.Domain.event }
	if slices.ContainsFunc(order, isEvent) {
		events := slices.DeleteFunc(slices.Clone(order), func(b *placedBlock) bool { return !isEvent(b) })
		if compact {
			events = []*placedBlock{e.numberEvents(len(guards))}
		}
		order = slices.Concat(events, slices.DeleteFunc(order, isEvent))
	}
	for _, b := range order {
		b.first = circuit.Var(e.variables)
		e.variables += b.width
		if b.guards > 1 {
			e.shared = e.variables
		}
	}
	return e
}

// numberEvents goes by name, as an index of guards does, so that neighbours there have near numbers.
func (e *Encoding) numberEvents(guards int) *placedBlock {
	count := 0
	for i := range e.blocks {
		if b := &e.blocks[i]; b.Domain.event {
			count++
			b.number, b.width = count, 0
		}
	}
	numbers := Block{Domain: &Domain{kind: Enum, max: Value(count)}}
	e.selector = &placedBlock{Block: numbers, width: bits.Len(uint(count)), guards: guards}
	return e.selector
}

// Variables returns the number of variables, and how many from the top suffice
// to hold every term that two guards name.
func (e *Encoding) Variables() (all, shared int) { return e.variables, e.shared }

// Width returns the number of variables that g's comparisons read, counted once for each comparison.
func (e *Encoding) Width(g *Guard) (width int) {
	for _, a := range g.atoms {
		width += e.byTerm[a.term].width
		if e.selector != nil && a.domain.event {
			width += e.selector.width
		}
	}
	return width
}

// Gate returns the signal that holds where g does. g must be one of the encoding's guards.
func (e *Encoding) Gate(g *Guard) circuit.Gate { return e.gate(g, g.root) }

// ConjunctGate returns the signal of a conjunct of one of the encoding's guards.
func (e *Encoding) ConjunctGate(c Conjunct) circuit.Gate { return e.gate(c.guard, *c.root) }

func (e *Encoding) gate(g *Guard, x expr) circuit.Gate {
	switch x.op {
	case opAtom:
		return e.atomGate(g.atoms[x.atom])
	case opNot:
		return e.gate(g, x.operands[0]).Not()
	case opTemporal:
		panic("guard: a temporal formula has no gate")
	case opAll, opAny:
	}
	operands := make([]circuit.Gate, len(x.operands))
	for i, operand := range x.operands {
		operands[i] = e.gate(g, operand)
	}
	if x.op == opAny {
		return e.circuit.Any(operands)
	}
	return e.circuit.All(operands)
}

func (e *Encoding) atomGate(a atom) circuit.Gate {
	b := e.byTerm[a.term]
	cell, relation := b.CellOf(a.value), a.relation
	if b.number > 0 {
		relation = unequal
		if a.relation.holds(1, a.value) {
			relation = equal
		}
		b, cell = e.selector, b.number
	}
	switch relation {
	case atLeast:
		return e.cellAtLeast(b, cell)
	case below:
		return e.cellAtLeast(b, cell).Not()
	case above:
		return e.cellAtLeast(b, cell+1)
	case atMost:
		return e.cellAtLeast(b, cell+1).Not()
	case equal:
		return e.circuit.And(e.cellAtLeast(b, cell), e.cellAtLeast(b, cell+1).Not())
	default:
		return e.circuit.Or(e.cellAtLeast(b, cell).Not(), e.cellAtLeast(b, cell+1))
	}
}

func (e *Encoding) cellAtLeast(b *placedBlock, cell int) circuit.Gate {
	switch {
	case cell == 0:
		return circuit.True
	case cell == b.Cells():
		return circuit.False
	case b.width == 1:
		return e.circuit.Var(b.first)
	}
	gate, known := b.atLeast[cell]
	if known {
		return gate
	}
	gate = circuit.True
	for place := range b.width {
		bit := e.circuit.Var(b.first + circuit.Var(b.width-1-place))
		if cell>>place&1 == 1 {
			gate = e.circuit.And(bit, gate)
		} else {
			gate = e.circuit.Or(bit, gate)
		}
	}
	if b.atLeast == nil {
		b.atLeast = map[int]circuit.Gate{}
	}
	b.atLeast[cell] = gate
	return gate
}

// Least returns the least state in which the gate holds: the terms in byte
// order, each at the lowest value that still allows one. It does not depend on
// the variable order. others lists any variables of the gate that are not the encoding's.
func (e *Encoding) Least(solver circuit.Solver, gate circuit.Gate, steps uint64, others ...circuit.Var) (State, circuit.Answer) {
	vars := make([]circuit.Var, 0, e.variables)
	for _, b := range e.blocks {
		vars = append(vars, e.Vars(b.Term)...)
	}
	values, answer := solver.Least(gate, append(vars, others...), steps)
	if answer != circuit.Satisfiable {
		return nil, answer
	}
	point := make(circuit.Point, e.variables)
	for i, v := range vars {
		point[v] = values[i]
	}
	return e.Decode(point), answer
}

// Blocks returns the encoding's terms in byte order, cut at all its guards' constants.
func (e *Encoding) Blocks() []Block {
	blocks := make([]Block, len(e.blocks))
	for i, b := range e.blocks {
		blocks[i] = b.Block
	}
	return blocks
}

// Vars returns a term's variables, highest bit first.
func (e *Encoding) Vars(term Term) []circuit.Var {
	b := e.byTerm[term]
	vars := make([]circuit.Var, b.width)
	for place := range vars {
		vars[place] = b.first + circuit.Var(place)
	}
	return vars
}

// Spell returns the values that a term's variables have where the term has the given one.
func (e *Encoding) Spell(term Term, value Value) map[circuit.Var]bool {
	b, spelling := e.byTerm[term], map[circuit.Var]bool{}
	for place, v := range e.Vars(term) {
		spelling[v] = b.CellOf(value)>>(b.width-1-place)&1 == 1
	}
	return spelling
}

// Decode returns the state at a point, with each term at the lowest value of its cell.
func (e *Encoding) Decode(point circuit.Point) State {
	state := make(State, len(e.blocks))
	for _, b := range e.blocks {
		cell := 0
		for _, set := range point[b.first:][:b.width] {
			cell <<= 1
			if set {
				cell++
			}
		}
		state[b.Term] = b.Lowest(min(cell, b.Cells()-1))
	}
	return state
}
