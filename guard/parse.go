package guard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxDepth bounds the nesting of parentheses and "not", and with it every
// recursion over a guard.
const maxDepth = 200

type operator uint8

const (
	opAll operator = iota // with no operand, true
	opAny                 // with no operand, false
	opNot
	opAtom
	opTemporal
)

// expr is the boolean structure of a guard. Syntax and Guard share it, and each
// keeps its own list of atoms.
type expr struct {
	op       operator
	atom     int
	temporal temporalOperator
	operands []expr
}

// mapAtoms returns a copy with each atom replaced, in the order they are written.
func (e expr) mapAtoms(replace func(atom int) expr) expr {
	if e.op == opAtom {
		return replace(e.atom)
	}
	e.operands = slices.Clone(e.operands)
	for i, operand := range e.operands {
		e.operands[i] = operand.mapAtoms(replace)
	}
	return e
}

func atomAt(position int) expr { return expr{op: opAtom, atom: position} }

// writtenAtom is a bare term, or "term relation literal".
type writtenAtom struct {
	term, relation, literal token
}

func (a writtenAtom) bare() bool { return a.relation.kind != tokenRelation }

// Syntax is a well-formed guard whose terms have not been looked up.
type Syntax struct {
	root  expr
	atoms []writtenAtom
}

// Parse reads a guard. Blank text always holds.
func Parse(text string) (*Syntax, *Problem) { return parse(parser{text: text}) }

// ParseTemporal reads a CTL formula over guards.
func ParseTemporal(text string) (*Syntax, *Problem) { return parse(parser{text: text, temporal: true}) }

func parse(p parser) (*Syntax, *Problem) {
	// Most guards have just these comparisons, and growing the list would take as much memory again.
	if p.text != "" {
		p.atoms = make([]writtenAtom, 0, 1+strings.Count(p.text, " and ")+strings.Count(p.text, " or "))
	}
	p.advance()
	var root expr
	if p.next.kind != tokenEnd {
		root = p.implication()
	}
	if p.next.kind != tokenEnd {
		p.expected("`and`, `or` or the end of the guard")
	}
	if p.problem != nil {
		return nil, p.problem
	}
	return &Syntax{root, p.atoms}, nil
}

// parser sees only the end of the text once it has a problem, so every rule
// unwinds by itself and the first problem stands.
type parser struct {
	text           string
	temporal       bool // whether temporal operators are allowed
	patterns       bool // whether a name may have `*`
	previous, next token
	depth          int
	atoms          []writtenAtom
	problem        *Problem
}

func (p *parser) advance() token {
	p.previous = p.next
	if p.problem == nil {
		p.next, p.problem = scan(p.text, p.previous.start+len(p.previous.text))
	}
	return p.previous
}

func (p *parser) fail(at token, message string) {
	if p.problem == nil {
		p.problem = at.problem(Malformed, message)
	}
	p.next = token{}
}

func (t token) isMiscasedKeyword() bool {
	return t.kind == tokenTerm && wordKind(strings.ToLower(t.text)) != tokenTerm
}

func (p *parser) expected(what string) {
	message := fmt.Sprintf("expected %s, found %s", what, p.next.describe())
	if p.next.isMiscasedKeyword() || p.previous.isMiscasedKeyword() {
		message += "; keywords are lower case"
	}
	p.fail(p.next, message)
}

func (p *parser) implication() expr {
	premise := p.disjunction()
	if p.next.kind != tokenImplies {
		return premise
	}
	return expr{op: opAny, operands: []expr{{op: opNot, operands: []expr{premise}}, p.nested(p.implication)}}
}

func (p *parser) disjunction() expr { return p.sequence(opAny, tokenOr, p.conjunction) }
func (p *parser) conjunction() expr { return p.sequence(opAll, tokenAnd, p.primary) }

func (p *parser) sequence(op operator, separator tokenKind, operand func() expr) expr {
	first := operand()
	if p.next.kind != separator {
		return first
	}
	operands := append(make([]expr, 0, 4), first)
	for p.next.kind == separator {
		p.advance()
		operands = append(operands, operand())
	}
	return expr{op: op, operands: operands}
}

func (p *parser) primary() expr {
	switch p.next.kind {
	case tokenNot:
		return expr{op: opNot, operands: []expr{p.nested(p.primary)}}
	case tokenOpen:
		inner := p.nested(p.implication)
		if p.next.kind != tokenClose {
			p.expected("`and`, `or` or `)`")
		}
		p.advance()
		return inner
	case tokenBool:
		if p.advance().text == "true" {
			return expr{op: opAll}
		}
		return expr{op: opAny}
	case tokenTerm:
		if p.atTemporalOperator() {
			return p.temporalFormula()
		}
		return p.atom()
	default:
		p.expected("a term, `not`, `true`, `false` or `(`")
		return expr{}
	}
}

func (p *parser) nested(inner func() expr) expr {
	if p.depth == maxDepth {
		p.fail(p.next, fmt.Sprintf("the guard is nested deeper than the limit of %d", maxDepth))
		return expr{}
	}
	p.advance()
	p.depth++
	defer func() { p.depth-- }()
	return inner()
}

func (p *parser) atom() expr {
	if Term(p.next.text).IsPattern() && !p.patterns {
		p.fail(p.next, "a name can have `*` only in `then`")
	}
	a := writtenAtom{term: p.advance()}
	switch {
	case p.next.kind == tokenRelation:
		a.relation = p.advance()
		a.literal = p.literal()
	case p.next.text == "in":
		return p.membership(a)
	case p.next.kind == tokenNot:
		if following, _ := scan(p.text, p.next.end()); following.text == "in" {
			p.advance()
			return expr{op: opNot, operands: []expr{p.membership(a)}}
		}
	}
	return p.add(a)
}

func (p *parser) add(a writtenAtom) expr {
	p.atoms = append(p.atoms, a)
	return atomAt(len(p.atoms) - 1)
}

// membership reads "in [a, b]" as one equation or another.
func (p *parser) membership(a writtenAtom) expr {
	a.relation = token{kind: tokenRelation, text: string(equal), start: p.advance().start}
	if p.next.kind != tokenOpenSquare {
		p.expected("a list of values, as in `['a', 'b']`")
	}
	choice := expr{op: opAny}
	for len(choice.operands) == 0 || p.next.kind == tokenComma {
		p.advance()
		a.literal = p.literal()
		choice.operands = append(choice.operands, p.add(a))
	}
	if p.next.kind != tokenCloseSquare {
		p.expected("`,` or `]`")
	}
	p.advance()
	if len(choice.operands) == 1 {
		return choice.operands[0]
	}
	return choice
}

func (p *parser) literal() token {
	switch p.next.kind {
	case tokenBool, tokenString:
	case tokenNumber:
		_, err := strconv.ParseInt(p.next.text, 10, 64)
		switch text := p.next.text; {
		case err == nil, strings.Contains(text, ".") && decimalSyntax().MatchString(text):
		case strings.Trim(text, "-0123456789") == "":
			p.fail(p.next, p.next.describe()+" is not a whole number that fits in 64 bits")
		default:
			p.fail(p.next, p.next.describe()+" is not a number such as `30` or `0.05`; put a unit in the name, or the value in quotation marks")
		}
	case tokenTerm:
		p.fail(p.next, "a term can be compared only with a literal, and "+p.next.describe()+
			" is a name; an enum value needs quotation marks")
	default:
		p.expected("a number, a quoted value, `true` or `false`")
	}
	return p.advance()
}
