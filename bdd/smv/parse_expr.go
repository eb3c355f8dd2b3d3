package smv

import (
	"fmt"
	"slices"
	"strconv"
)

// level is how tightly an operator binds.
type level uint8

const (
	levelImplies level = iota + 1
	levelIff
	levelChoice
	levelOr
	levelAnd
	levelCompare
	levelIn
	levelUnion
	levelRange
	levelSum
	levelProduct
)

var levels = map[word]level{
	"->": levelImplies, "<->": levelIff, "?": levelChoice, "|": levelOr, "xor": levelOr, "xnor": levelOr, "&": levelAnd,
	"=": levelCompare, "!=": levelCompare, "<": levelCompare, ">": levelCompare, "<=": levelCompare, ">=": levelCompare,
	"in": levelIn, "union": levelUnion, "..": levelRange,
	"+": levelSum, "-": levelSum, "*": levelProduct, "/": levelProduct, "mod": levelProduct,
}

// arities holds the functions. 0 means one argument or more.
var arities = map[word]int{"next": 1, "toint": 1, "bool": 1, "abs": 1, "max": 2, "min": 2, "count": 0}

func apply(operator token, operands ...*expr) *expr {
	temporal := slices.ContainsFunc(operands, func(e *expr) bool { return e.temporal })
	return &expr{token: operator, operands: operands, temporal: temporal}
}

func (p *parser) expression() *expr { return p.binary(levelImplies) }

// nested is binary one level of nesting down.
func (p *parser) nested(loosest level) *expr {
	defer p.nest()()
	return p.binary(loosest)
}

// operand reads any expression one level of nesting down.
func (p *parser) operand() *expr { return p.nested(levelImplies) }

// binary reads operators of the given level or tighter.
func (p *parser) binary(loosest level) *expr {
	left := p.unary()
	for chain := false; levels[p.next.text] >= loosest; chain = true {
		operator := p.advance()
		switch own := levels[operator.text]; {
		case operator.text == "->":
			p.countTerm()
			left = apply(operator, left, p.nested(own))
		case operator.text == "?":
			p.countTerm()
			then := p.operand()
			p.expect(":")
			left = apply(operator, left, then, p.nested(own))
		case chain && operator.text == left.text && (left.text == "&" || left.text == "|"):
			right := p.binary(own + 1)
			left.operands, left.temporal = append(left.operands, right), left.temporal || right.temporal
		default:
			p.countTerm()
			left = apply(operator, left, p.binary(own+1))
		}
	}
	return left
}

func (p *parser) unary() *expr {
	p.countTerm()
	switch operator := p.next; operator.text {
	case "!", "-":
		p.advance()
		defer p.nest()()
		return apply(operator, p.unary())
	case "+":
		p.advance()
		return p.number()
	case "EX", "AX", "EF", "AF", "EG", "AG":
		return &expr{token: p.advance(), operands: []*expr{p.nested(levelCompare)}, temporal: true}
	case "EBF", "ABF", "EBG", "ABG":
		return &expr{token: p.advance(), bounds: p.bounds(), operands: []*expr{p.nested(levelCompare)}, temporal: true}
	case "E", "A":
		return p.until()
	default:
		return p.primary()
	}
}

func (p *parser) until() *expr {
	e := &expr{token: p.advance(), temporal: true}
	p.expect("[")
	left := p.operand()
	if p.accept("BU") {
		e.bounds = p.bounds()
	} else {
		p.expect("U")
	}
	e.operands = []*expr{left, p.operand()}
	p.expect("]")
	return e
}

func (p *parser) bounds() *[2]int {
	from := p.number()
	p.expect("..")
	to := p.number()
	if from.number > to.number || to.number > maxBound {
		from.fail("a bounded operator needs a range of steps that is not empty, and ends within the limit of 100,000")
	}
	return &[2]int{int(from.number), int(to.number)}
}

func (p *parser) number() *expr {
	if p.next.kind != tokenNumber {
		p.expected("a number")
	}
	e := &expr{token: p.advance()}
	var err error
	if e.number, err = strconv.ParseInt(string(e.text), 10, 64); err != nil || e.number > maxMagnitude {
		e.fail(fmt.Sprintf("%s is not a decimal number up to 2^60; word constants and reals are not supported", e.token))
	}
	return e
}

func (p *parser) primary() *expr {
	first := p.next
	if arity, isFunction := arities[first.text]; isFunction {
		p.advance()
		p.expect("(")
		e := apply(first, list(p, ")", p.operand)...)
		if arity != 0 && len(e.operands) != arity {
			first.fail(fmt.Sprintf("%s has %d arguments, and takes %d", first, len(e.operands), arity))
		}
		return e
	}
	switch {
	case first.kind == tokenNumber:
		return p.number()
	case first.kind == tokenName || first.text == "self":
		return p.reference()
	case p.accept("TRUE") || p.accept("FALSE"):
		return &expr{token: first}
	case p.accept("("):
		defer p.nestGroup(first)()
		inner := p.expression()
		p.expect(")")
		return inner
	case p.accept("{"):
		return apply(first, list(p, "}", p.operand)...)
	case p.accept("["):
		first.text = arrayLiteral
		return apply(first, list(p, "]", p.operand)...)
	case p.accept("case"):
		var arms []*expr
		for len(arms) == 0 || !p.accept("esac") {
			arms = append(arms, p.operand())
			p.expect(":")
			arms = append(arms, p.operand())
			p.expect(";")
		}
		return apply(first, arms...)
	}
	p.expected("an expression")
	return nil
}

func (p *parser) reference() *expr {
	e := &expr{token: p.next}
	if !p.accept("self") {
		p.name()
	}
	for {
		switch p.next.text {
		case ".":
			p.countTerm()
			p.countTerm()
			e = apply(p.advance(), e, &expr{token: p.name()})
		case "[":
			p.countTerm()
			e = apply(p.advance(), e, p.operand())
			p.expect("]")
		case "(":
			e.start().fail(fmt.Sprintf("the function %s is not supported", e.start()))
		default:
			return e
		}
	}
}
