package smv

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// Constant is a value of a variable: a symbol when Symbol is set, and otherwise Number, which for a boolean is 0 or 1.
type Constant struct {
	Symbol    string
	Number    int64
	IsBoolean bool
}

func (c Constant) String() string {
	switch {
	case c.Symbol != "":
		return c.Symbol
	case c.IsBoolean:
		return [2]string{"FALSE", "TRUE"}[c.Number]
	default:
		return strconv.FormatInt(c.Number, 10)
	}
}

// domain is a variable's type: the listed constants, or else the integers from low to high.
type domain struct {
	kind      kind
	low, high int64
	listed    []Constant
}

func (d domain) size() int64 {
	if d.listed != nil {
		return int64(len(d.listed))
	}
	return d.high - d.low + 1
}

// variable spells the position of its value within its domain in binary, highest bit first.
type variable struct {
	domain
	name    string
	section word
	// current and next have no entry for a domain of one value, and next none for an input.
	current, next []circuit.Var
	values        [2]*scalar // now and next, built on demand
	// alignedWith leads to the representative of the wide variables that meet this one.
	alignedWith *variable
}

func (v *variable) isInput() bool { return v.section == "IVAR" }

func (v *variable) bitsAt(next bool) []circuit.Var {
	if next {
		return v.next
	}
	return v.current
}

// use is a variable, now or after a step.
type use struct {
	variable *variable
	next     bool
}

const maxBits = 200_000

func (t *translator) newVariable(name string, section word, d domain, at token) *variable {
	v, system := &variable{domain: d, name: name, section: section}, t.model.System
	allocate := func(next bool) circuit.Var {
		if len(t.model.owners) == maxBits {
			at.fail("the model's variables need more than the limit of 200,000 BDD variables")
		}
		t.model.owners = append(t.model.owners, use{v, next})
		return circuit.Var(len(t.model.owners) - 1)
	}
	for range bits.Len64(uint64(d.size() - 1)) {
		now := allocate(false)
		v.current = append(v.current, now)
		if v.isInput() {
			system.Inputs = append(system.Inputs, now)
			continue
		}
		v.next = append(v.next, allocate(true))
		system.State = append(system.State, circuit.Bit{Current: now, Next: v.next[len(v.next)-1]})
	}
	if valid := v.valid(t.arithmetic, false); v.isInput() {
		system.Transition = append(system.Transition, t.Conjuncts(valid)...)
	} else {
		system.Invariant = append(system.Invariant, t.Conjuncts(valid)...)
	}
	t.model.variables = append(t.model.variables, v)
	return v
}

// usesIn returns the variables that gates mention, in the order they are declared.
func (m *Model) usesIn(gates ...circuit.Gate) (uses []use) {
	seen := map[use]bool{}
	for _, bit := range m.System.Circuit.Support(gates...) {
		if owner := m.owners[bit]; !seen[owner] {
			seen[owner], uses = true, append(uses, owner)
		}
	}
	return uses
}

func (t *translator) usesIn(gates ...circuit.Gate) []use { return t.model.usesIn(gates...) }

// position returns the number that the variable's bits spell, which may lie beyond its domain.
func (v *variable) position(c arithmetic, next bool) number {
	vars := v.bitsAt(next)
	return newNumber(0, 1<<len(vars)-1, func(i int) circuit.Gate { return c.Var(vars[len(vars)-1-i]) })
}

func (v *variable) valid(c arithmetic, next bool) circuit.Gate {
	return c.less(v.position(c, next), constantNumber(v.size()))
}

func (v *variable) valueAt(point circuit.Point, next bool) Constant {
	var position int64
	for _, bit := range v.bitsAt(next) {
		position <<= 1
		if point[bit] {
			position++
		}
	}
	position = min(position, v.size()-1)
	if v.listed != nil {
		return v.listed[position]
	}
	return Constant{Number: v.low + position, IsBoolean: v.kind == kindBoolean}
}

func (t *translator) read(v *variable, next bool) value {
	cached := &v.values[0]
	if next {
		cached = &v.values[1]
	}
	if *cached == nil {
		var s scalar
		if v.listed != nil {
			s = t.lookUp(v.listed, v.bitsAt(next))
		} else {
			s.number = newNumber(v.low, v.high, t.add(v.position(t.arithmetic, next), constantNumber(v.low)).bit)
			if len(v.current) >= wideBits {
				s.word = v
			}
		}
		*cached = &s
	}
	return value{kind: v.kind, scalar: **cached}
}

// lookUp returns the constant at the position that vars spell.
func (t *translator) lookUp(constants []Constant, vars []circuit.Var) scalar {
	if len(constants) == 1 {
		return t.constant(constants[0]).scalar
	}
	half := 1 << (len(vars) - 1)
	if len(constants) <= half {
		return t.lookUp(constants, vars[1:])
	}
	upper, lower := t.lookUp(constants[half:], vars[1:]), t.lookUp(constants[:half], vars[1:])
	high := t.Var(vars[0])
	return scalar{number: t.choose(high, upper.number, lower.number), isSymbol: t.Ite(high, upper.isSymbol, lower.isSymbol)}
}

func (t *translator) constant(c Constant) value {
	if c.Symbol != "" {
		return value{kind: kindSymbol, scalar: scalar{number: constantNumber(t.serials[c.Symbol]), isSymbol: circuit.True}}
	}
	return value{kind: kindInteger, scalar: scalar{number: constantNumber(c.Number)}}
}

// membersOf returns a domain as a set.
func (t *translator) membersOf(d domain) []member {
	if d.listed == nil {
		return []member{{scalar{number: constantNumber(d.low)}, d.high - d.low, circuit.True}}
	}
	members := make([]member, len(d.listed))
	for i, c := range d.listed {
		members[i] = member{scalar: t.constant(c).scalar, when: circuit.True}
	}
	return members
}

func (t *translator) domainOf(syntax *typeSyntax, in *instance) domain {
	switch syntax.text {
	case "boolean":
		return domain{kind: kindBoolean, high: 1}
	case "..":
		low, high := t.rangeOf(syntax.operands, scope{instance: in})
		return domain{kind: kindInteger, low: low, high: high}
	}
	var d domain
	seen := map[Constant]bool{}
	for _, e := range syntax.operands {
		var c Constant
		switch {
		case e.kind == tokenName:
			c.Symbol, d.kind = t.declareSymbol(e.token), d.kind|kindSymbol
		case e.kind == tokenNumber || e.text == "-":
			c.Number, d.kind = t.fixedNumber(e, scope{instance: in}), d.kind|kindInteger
		default:
			e.start().fail("an enumeration lists only names and numbers")
		}
		if seen[c] {
			e.fail(fmt.Sprintf("%s is listed twice", quote(c.String())))
		}
		seen[c], d.listed = true, append(d.listed, c)
	}
	// {0, 1, 2} is 0..2, which has the cheaper arithmetic.
	first := d.listed[0].Number
	if d.kind == kindInteger && d.listed[len(d.listed)-1].Number-first == d.size()-1 &&
		slices.IsSortedFunc(d.listed, func(a, b Constant) int { return cmp.Compare(a.Number, b.Number) }) {
		return domain{kind: kindInteger, low: first, high: first + d.size() - 1}
	}
	return d
}

func (t *translator) declareSymbol(name token) string {
	if _, known := t.serials[string(name.text)]; !known {
		t.serials[string(name.text)] = int64(len(t.serials))
	}
	return string(name.text)
}
