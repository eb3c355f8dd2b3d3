package fsm

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/bdd/input"
)

const (
	maxNesting = 10_000
	maxTerms   = 15_000_000
)

// operator is written as in a formula. An atom has none.
type operator string

type formula struct {
	operator    operator
	atom        int
	left, right *formula
}

var (
	unaryTemporal  = []string{"EX", "AX", "EF", "AF", "EG", "AG"}
	binaryTemporal = []string{"EU", "AU"}
)

func isTemporal(name string) bool {
	return slices.Contains(unaryTemporal, name) || slices.Contains(binaryTemporal, name)
}

func isReserved(name string) bool { return name == "true" || name == "false" || isTemporal(name) }

// nameLength takes in a hyphen unless it begins "->".
func nameLength(text string) int {
	for i, c := range text {
		continues := i > 0 && (unicode.IsDigit(c) || c == '.' || c == '-' && !strings.HasPrefix(text[i:], "->"))
		if !unicode.IsLetter(c) && c != '_' && !continues {
			return i
		}
	}
	return len(text)
}

type formulaParser struct {
	*input.Source
	atoms    []string
	temporal bool // whether temporal operators are allowed
	word     string
	offset   int
	// depth is the level of nesting, and operandAt the offset at which the last one began.
	depth, operandAt int
	terms            int
}

func parseFormula(source *input.Source, atoms []string, temporal bool) *formula {
	p := &formulaParser{Source: source, atoms: atoms, temporal: temporal}
	p.advance()
	f := p.binary(0)
	if p.word != "" {
		p.expected("an operator or the end of the formula")
	}
	return f
}

func (p *formulaParser) rest() string { return strings.TrimLeft(p.Text[p.offset+len(p.word):], blanks) }

func (p *formulaParser) advance() {
	rest := p.rest()
	_, length := utf8.DecodeRuneInString(rest)
	for _, arrow := range []string{"->", "<->"} {
		if strings.HasPrefix(rest, arrow) {
			length = len(arrow)
		}
	}
	p.offset, p.word = len(p.Text)-len(rest), rest[:max(length, nameLength(rest))]
}

func (p *formulaParser) expected(what string) {
	found := fmt.Sprintf("`%.80s`", p.word)
	if p.word == "" {
		found = "the end of the formula"
	}
	p.Fail(p.offset, fmt.Sprintf("expected %s, found %s", what, found))
}

func (p *formulaParser) expect(word string) {
	if p.word != word {
		p.expected("`" + word + "`")
	}
	p.advance()
}

// connectives runs from the loosest to the tightest. Only "->" groups to the right.
var connectives = []operator{"->", "<->", "|", "&"}

func (p *formulaParser) binary(level int) *formula {
	if level == len(connectives) {
		return p.unary()
	}
	connective, operands := connectives[level], []*formula{p.binary(level + 1)}
	for operator(p.word) == connective {
		p.countTerm()
		p.advance()
		if connective == "->" {
			return &formula{operator: connective, left: operands[0], right: p.operand(level)}
		}
		operands = append(operands, p.binary(level+1))
	}
	return joinAll(connective, operands)
}

// joinAll makes a balanced tree of an associative connective, so that a long chain is not a deep formula.
func joinAll(connective operator, operands []*formula) *formula {
	if len(operands) == 1 {
		return operands[0]
	}
	half := (len(operands) + 1) / 2
	left, right := joinAll(connective, operands[:half]), joinAll(connective, operands[half:])
	return &formula{operator: connective, left: left, right: right}
}

// operand is binary for an operator's operand, which is one level of nesting down.
func (p *formulaParser) operand(level int) *formula {
	p.operandAt = p.offset
	return p.nested(level)
}

func (p *formulaParser) nested(level int) *formula {
	p.depth++
	if p.depth > maxNesting {
		p.Fail(p.offset, "the formula is nested deeper than the limit of 10,000")
	}
	defer func() { p.depth-- }()
	return p.binary(level)
}

// group reads parentheses. Those that open an operand are at the level that its operator began.
func (p *formulaParser) group() *formula {
	read := p.nested
	if p.depth > 0 && p.offset == p.operandAt {
		read = p.binary
	}
	p.advance()
	inner := read(0)
	p.expect(")")
	return inner
}

func (p *formulaParser) countTerm() {
	p.terms++
	if p.terms > maxTerms {
		p.Fail(p.offset, "the formula has more than the limit of 15,000,000 operators and operands")
	}
}

func (p *formulaParser) unary() *formula {
	if p.word == "(" {
		return p.group()
	}
	p.countTerm()
	word := p.word
	bracketed := (word == "E" || word == "A") && strings.HasPrefix(p.rest(), "[")
	if !p.temporal && (bracketed || isTemporal(word)) {
		p.Fail(p.offset, "a justice constraint cannot hold a temporal operator")
	}
	switch {
	case word == "true" || word == "false":
		p.advance()
		return &formula{operator: operator(word)}
	case word == "~" || word == "!":
		p.advance()
		return &formula{operator: "~", left: p.operand(len(connectives))}
	case slices.Contains(unaryTemporal, word):
		p.advance()
		return &formula{operator: operator(word), left: p.operand(len(connectives))}
	case slices.Contains(binaryTemporal, word):
		return p.until(operator(word), "(", ",", ")")
	case bracketed:
		return p.until(operator(word+"U"), "[", "U", "]")
	case nameLength(word) == 0:
		p.expected("a formula")
	}
	atom := slices.Index(p.atoms, word)
	if atom < 0 {
		p.Fail(p.offset, fmt.Sprintf("`%.80s` is not an atom of the structure, which has: %.200s", word, strings.Join(p.atoms, ", ")))
	}
	p.advance()
	return &formula{atom: atom}
}

func (p *formulaParser) until(op operator, open, between, closing string) *formula {
	p.advance()
	p.expect(open)
	left := p.operand(0)
	p.expect(between)
	right := p.operand(0)
	p.expect(closing)
	return &formula{operator: op, left: left, right: right}
}
