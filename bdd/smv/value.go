package smv

import "github.com/ears-sdd/ears-sdd/bdd/circuit"

// kind is the set of sorts that an expression's values can have.
type kind uint8

const (
	kindBoolean kind = 1 << iota
	kindInteger
	kindSymbol
)

func (k kind) String() string {
	switch k {
	case kindBoolean:
		return "boolean"
	case kindInteger:
		return "integer"
	case kindSymbol:
		return "symbolic"
	default:
		return "integer-and-symbolic"
	}
}

// scalar is one value. A boolean is the number 0 or 1, and a symbol is its serial number.
type scalar struct {
	number
	isSymbol circuit.Gate
	// word is a wide variable whose bits line up with these, if there is one.
	word *variable
}

// member is an element of a set, or with span a run of integers from it upward, that is there when its condition holds.
type member struct {
	scalar
	span int64
	when circuit.Gate
}

// value is the meaning of an expression: a scalar, or a set when members is not nil.
type value struct {
	kind kind
	scalar
	members []member
	failure *failure
}

func truthValue(g circuit.Gate, f *failure) value {
	return value{kind: kindBoolean, scalar: scalar{number: truthNumber(g)}, failure: f}
}

func (v value) truth() circuit.Gate { return v.bits[0] }

func (v value) asSet() []member {
	if v.members != nil {
		return v.members
	}
	return []member{{scalar: v.scalar, when: circuit.True}}
}

func (v value) typeName() string {
	if v.members != nil {
		return "a set of " + v.kind.String() + " values"
	}
	return v.kind.String()
}

func (t *translator) same(a, b scalar) circuit.Gate {
	t.alignWords(a, b)
	return t.And(t.Xor(a.isSymbol, b.isSymbol).Not(), t.equal(a.number, b.number))
}

func (t *translator) contains(set []member, x scalar) circuit.Gate {
	t.charge(len(set))
	matches := make([]circuit.Gate, len(set))
	for i, m := range set {
		if m.span == 0 {
			matches[i] = t.And(m.when, t.same(x, m.scalar))
		} else {
			matches[i] = t.And(m.when, t.And(x.isSymbol.Not(), t.between(x.number, m.low, m.low+m.span)))
		}
	}
	return t.Any(matches)
}

// subset holds where every member of inner is in outer.
func (t *translator) subset(inner, outer []member) circuit.Gate {
	var inside []circuit.Gate
	for _, m := range inner {
		inside = append(inside, t.Or(m.when.Not(), t.contains(outer, m.scalar)))
		if m.span == 0 {
			continue
		}
		// A run that starts inside has a gap only just after one of outer's members.
		for _, o := range outer {
			beyond := scalar{number: t.add(o.number, constantNumber(o.span+1))}
			inRange := t.between(beyond.number, m.low, m.low+m.span)
			inside = append(inside, t.Any([]circuit.Gate{m.when.Not(), inRange.Not(), t.contains(outer, beyond)}))
		}
	}
	return t.All(inside)
}

// arm is a value that is chosen when its condition is the first to hold.
type arm struct {
	condition circuit.Gate
	value     value
}

// firstOf returns the value of the first arm whose condition holds, or of the last arm.
func (t *translator) firstOf(arms []arm) (chosen value) {
	isSet := false
	for _, a := range arms {
		chosen.kind |= a.value.kind
		isSet = isSet || a.value.members != nil
	}
	reached := circuit.True
	var failures []*failure
	for _, a := range arms {
		taken := t.And(reached, a.condition)
		reached = t.And(reached, a.condition.Not())
		failures = append(failures, t.failsIf(taken, a.value.failure))
		if isSet {
			for _, m := range a.value.asSet() {
				m.when = t.And(taken, m.when)
				chosen.members = append(chosen.members, m)
			}
		}
	}
	chosen.failure = t.anyFails(failures...)
	if isSet {
		return chosen
	}
	chosen.scalar = arms[len(arms)-1].value.scalar
	for i := len(arms) - 2; i >= 0; i-- {
		condition, then := arms[i].condition, arms[i].value.scalar
		chosen.scalar = scalar{
			number:   t.choose(condition, then.number, chosen.number),
			isSymbol: t.Ite(condition, then.isSymbol, chosen.isSymbol),
			word:     t.alignWords(then, chosen.scalar),
		}
	}
	return chosen
}
