package smv

import (
	"fmt"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// typed evaluates an expression that must be a single value of one kind.
func (t *translator) typed(e *expr, in scope, want kind) value {
	v := t.evaluate(e, in)
	if v.kind != want || v.members != nil {
		failType(e, v, want)
	}
	return v
}

func failType(e *expr, v value, want kind) {
	message := fmt.Sprintf("type error: this is %s, where %s is needed", v.typeName(), want)
	if want == kindBoolean && v.kind == kindInteger {
		message += "; 0 and 1 are not booleans, so write FALSE and TRUE, or use bool()"
	}
	e.start().fail(message)
}

func (t *translator) fixedNumber(e *expr, in scope) int64 {
	v := t.typed(e, in, kindInteger)
	if v.low != v.high || v.failure != nil {
		e.start().fail("this must be a constant")
	}
	return v.low
}

func (t *translator) rangeOf(ends []*expr, in scope) (low, high int64) {
	low, high = t.fixedNumber(ends[0], in), t.fixedNumber(ends[1], in)
	if low > high {
		ends[0].start().fail(fmt.Sprintf("the range %d..%d is empty", low, high))
	}
	return low, high
}

func (t *translator) evaluate(e *expr, in scope) value {
	defer t.nest(e)()
	switch {
	case e.kind == tokenNumber:
		return t.constant(Constant{Number: e.number})
	case e.isReference():
		return t.reference(e, in)
	}
	switch e.text {
	case "TRUE":
		return truthValue(circuit.True, nil)
	case "FALSE":
		return truthValue(circuit.False, nil)
	case "next":
		t.reads.next = e
		if in.next {
			e.fail("`next` cannot stand inside `next`")
		}
		return t.evaluate(e.operands[0], scope{in.instance, true})
	case "!", "&", "|", "->", "xor", "xnor", "<->":
		return t.connective(e, e.operands, in)
	case "=", "!=", "in":
		return t.equality(e, in)
	case "<", ">", "<=", ">=", "+", "-", "*", "/", "mod", "abs", "max", "min":
		return t.calculate(e, in)
	case "toint", "bool", "count":
		return t.convert(e, in)
	case "case", "?":
		return t.cases(e, in)
	case "..":
		low, high := t.rangeOf(e.operands, in)
		return value{kind: kindInteger, members: t.membersOf(domain{low: low, high: high})}
	case "{", "union":
		return t.union(e, in)
	case arrayLiteral:
		e.fail("a list in square brackets can only be the whole of a DEFINE")
	}
	e.fail(fmt.Sprintf("the temporal operator %s can stand only in a CTL property, under connectives or other temporal operators", e.token))
	return value{}
}

func (t *translator) connective(e *expr, operands []*expr, in scope) value {
	truths, failures := make([]circuit.Gate, len(operands)), make([]*failure, len(operands))
	for i, operand := range operands {
		v := t.typed(operand, in, kindBoolean)
		truths[i], failures[i] = v.truth(), v.failure
	}
	switch e.text {
	case "!":
		return truthValue(truths[0].Not(), failures[0])
	case "xor":
		return truthValue(t.Xor(truths[0], truths[1]), t.anyFails(failures...))
	case "xnor", "<->":
		return truthValue(t.Xor(truths[0], truths[1]).Not(), t.anyFails(failures...))
	}
	// The rest are disjunctions, which one operand that is true and does not fail decides.
	deciding := make([]circuit.Gate, len(truths))
	for i := range truths {
		if e.text == "&" || e.text == "->" && i == 0 {
			truths[i] = truths[i].Not()
		}
		deciding[i] = t.And(truths[i], failures[i].gate().Not())
	}
	result := t.Any(truths)
	if e.text == "&" {
		result = result.Not()
	}
	return truthValue(result, t.failsIf(t.Any(deciding).Not(), t.anyFails(failures...)))
}

func (t *translator) equality(e *expr, in scope) value {
	left, right := t.evaluate(e.operands[0], in), t.evaluate(e.operands[1], in)
	if hasSet := left.members != nil || right.members != nil; left.kind&right.kind == 0 || hasSet && e.text != "in" {
		e.fail(fmt.Sprintf("type error: %s cannot compare %s with %s", e.token, left.typeName(), right.typeName()))
	}
	result := t.subset(left.asSet(), right.asSet())
	if e.text == "!=" {
		result = result.Not()
	}
	return truthValue(result, t.anyFails(left.failure, right.failure))
}

func (t *translator) calculate(e *expr, in scope) value {
	left, right := t.constant(Constant{}), t.typed(e.operands[0], in, kindInteger)
	if len(e.operands) == 2 {
		left, right = right, t.typed(e.operands[1], in, kindInteger)
	}
	a, b := left.number, right.number
	result := value{kind: kindInteger, scalar: scalar{word: t.alignWords(left.scalar, right.scalar)}}
	result.failure = t.anyFails(left.failure, right.failure)
	const tooLarge = "the result can be larger than the limit of 2^60"
	switch e.text {
	case "<":
		return truthValue(t.less(a, b), result.failure)
	case ">":
		return truthValue(t.less(b, a), result.failure)
	case "<=":
		return truthValue(t.less(b, a).Not(), result.failure)
	case ">=":
		return truthValue(t.less(a, b).Not(), result.failure)
	case "+":
		result.number = t.add(a, b)
	case "-":
		result.number = t.subtract(a, b)
	case "*":
		if a.magnitude() > maxMagnitude/max(b.magnitude(), 1) {
			e.fail(tooLarge)
		}
		t.charge(len(a.bits) * len(b.bits) / 4)
		result.number = t.multiply(a, b)
	case "abs":
		result.number = t.abs(b)
	case "max":
		result.number = t.choose(t.less(a, b), b, a)
	case "min":
		result.number = t.choose(t.less(a, b), a, b)
	default:
		t.charge(len(a.bits) * len(b.bits) / 4)
		quotient, remainder := t.divide(a, b)
		result.number = quotient
		if e.text == "mod" {
			result.number = remainder
		}
		result.failure = t.anyFails(result.failure, newFailure(t.equal(b, constantNumber(0)), e.token, "division by zero"))
	}
	if result.magnitude() > maxMagnitude {
		e.fail(tooLarge)
	}
	return result
}

func (t *translator) convert(e *expr, in scope) value {
	if e.text == "count" {
		total := t.constant(Constant{})
		for _, operand := range e.operands {
			v := t.typed(operand, in, kindBoolean)
			total.number, total.failure = t.add(total.number, v.number), t.anyFails(total.failure, v.failure)
		}
		return total
	}
	v := t.evaluate(e.operands[0], in)
	if v.kind&kindSymbol != 0 || v.members != nil {
		e.fail(fmt.Sprintf("type error: %s cannot convert %s", e.token, v.typeName()))
	}
	if e.text == "bool" {
		return truthValue(t.equal(v.number, constantNumber(0)).Not(), v.failure)
	}
	v.kind = kindInteger
	return v
}

func (t *translator) cases(e *expr, in scope) value {
	var arms []arm
	var failures []*failure
	reached := circuit.True
	for rest := e.operands; len(rest) > 0; {
		condition := truthValue(circuit.True, nil)
		if len(rest) > 1 { // only the last operand of "?:" stands alone
			condition, rest = t.typed(rest[0], in, kindBoolean), rest[1:]
		}
		arms, rest = append(arms, arm{condition.truth(), t.evaluate(rest[0], in)}), rest[1:]
		failures = append(failures, t.failsIf(reached, condition.failure))
		reached = t.And(reached, condition.truth().Not())
	}
	chosen := t.choice(e, arms)
	noArm := newFailure(reached, e.token, "the case conditions are not exhaustive: none holds")
	chosen.failure = t.anyFails(append(failures, chosen.failure, noArm)...)
	return chosen
}

// choice is firstOf with its types checked.
func (t *translator) choice(e *expr, arms []arm) value {
	if len(arms) == 1 {
		return arms[0].value
	}
	members := 0
	for _, a := range arms {
		members += len(a.value.members)
	}
	checkSetSize(e, members)
	t.charge(members)
	return checkMixture(e, t.firstOf(arms))
}

func (t *translator) union(e *expr, in scope) (set value) {
	var failures []*failure
	for _, operand := range e.operands {
		v := t.evaluate(operand, in)
		checkSetSize(e, len(set.members)+len(v.asSet()))
		t.charge(len(v.members) / 4) // only copied
		set.kind, set.members, failures = set.kind|v.kind, append(set.members, v.asSet()...), append(failures, v.failure)
	}
	if len(e.operands) == 1 && len(set.members) == 1 && set.members[0].span == 0 {
		set.scalar, set.members = set.members[0].scalar, nil // {x} is x
	}
	set.failure = t.anyFails(failures...)
	return checkMixture(e, set)
}

func checkMixture(e *expr, v value) value {
	if v.kind&kindBoolean != 0 && v.kind != kindBoolean {
		e.fail(fmt.Sprintf("type error: %s mixes booleans with other values; 0 and 1 are not booleans", e.token))
	}
	checkSetSize(e, len(v.members))
	return v
}
