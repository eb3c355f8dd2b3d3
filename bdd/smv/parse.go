package smv

import (
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/input"
)

type parser struct {
	next token
	// depth is the level of nesting, and operandAt the offset at which the last one began.
	depth, operandAt    int
	terms, declarations int
	// linesPassed counts the lines that end before the offset countedTo.
	linesPassed, countedTo int
}

func newParser(source *input.Source) *parser { return &parser{next: scan(source, 0)} }

func after(t token) token { return scan(t.source, t.offset+len(t.text)) }

func (p *parser) advance() token {
	taken := p.next
	p.next = after(taken)
	return taken
}

func (p *parser) accept(text word) bool {
	if p.next.text != text {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text word) {
	if p.next.text != text {
		p.expected(quote(string(text)))
	}
	p.advance()
}

func (p *parser) expected(what string) {
	switch found := p.next; {
	case aboutWords[found.text]:
		found.fail(fmt.Sprintf("%s is not supported: word types are outside the subset", found))
	case found.text == "\x00":
		found.fail("this is not text in UTF-8, or in UTF-16 with a byte order mark")
	case keywords[found.text] && !sections[found.text]:
		found.fail(fmt.Sprintf("expected %s, found the reserved word %s", what, found))
	default:
		found.fail(fmt.Sprintf("expected %s, found %s", what, found))
	}
}

func (p *parser) name() token {
	if p.next.kind != tokenName {
		p.expected("a name")
	}
	return p.advance()
}

func (p *parser) atSectionEnd() bool { return p.next.kind == tokenEnd || sections[p.next.text] }

// list reads items separated by commas, and then the closing mark.
func list[T any](p *parser, closing word, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	p.expect(closing)
	return items
}

// arguments reads an optional list in parentheses.
func arguments[T any](p *parser, item func() T) []T {
	if !p.accept("(") || p.accept(")") {
		return nil
	}
	return list(p, ")", item)
}

func parseModules(source *input.Source) map[word]*module {
	p, modules := newParser(source), map[word]*module{}
	for len(modules) == 0 || p.next.kind != tokenEnd {
		p.expect("MODULE")
		p.countTerm()
		m := &module{name: p.name()}
		if modules[m.name.text] != nil {
			m.name.fail(fmt.Sprintf("module %s is declared twice", m.name))
		}
		modules[m.name.text], m.parameters = m, arguments(p, func() token { p.countTerm(); return p.name() })
		for p.next.kind != tokenEnd && p.next.text != "MODULE" {
			m.declarations = append(m.declarations, p.section()...)
		}
	}
	return modules
}

func (p *parser) section() (declarations []declaration) {
	if !sections[p.next.text] {
		if p.next.text == "[" {
			p.next.fail("an index is supported only directly after a name")
		}
		p.expected("a section such as VAR, ASSIGN or SPEC")
	}
	d := declaration{section: p.advance()}
	switch d.section.text {
	case "VAR", "IVAR", "FROZENVAR", "DEFINE", "ASSIGN":
		for !p.atSectionEnd() {
			p.countDeclaration()
			declarations = append(declarations, p.entry(d))
		}
		return declarations
	case "CONSTANTS":
		for _, name := range list(p, ";", func() token { p.countDeclaration(); return p.name() }) {
			declarations = append(declarations, declaration{section: d.section, target: &expr{token: name}})
		}
		return declarations
	case "ISA":
		d.target = &expr{token: p.name()}
	case "INIT", "INVAR", "TRANS", "FAIRNESS", "JUSTICE":
		d.body = p.expression()
	case "SPEC", "CTLSPEC", "INVARSPEC":
		d.line, d.name = p.lineOf(d.section), p.propertyName()
		d.body, d.text = p.quotedExpression()
		if p.accept("IN") {
			d.target = p.reference()
		}
	case "LTLSPEC", "PSLSPEC", "COMPUTE":
		d.line, d.name = p.lineOf(d.section), p.propertyName()
		first := p.next
		for !p.atSectionEnd() {
			p.advance()
		}
		d.text = strings.TrimRight(textBetween(first, p.next), "; ")
	default:
		d.section.fail(fmt.Sprintf("%s is not supported", d.section))
	}
	p.countDeclaration()
	p.accept(";")
	return []declaration{d}
}

// lineOf must be given tokens in their order. Counting from the top each time would be quadratic.
func (p *parser) lineOf(t token) int {
	p.linesPassed += strings.Count(t.source.Text[p.countedTo:t.offset], "\n")
	p.countedTo = t.offset
	return t.source.LinesBefore + p.linesPassed + 1
}

func (p *parser) propertyName() string {
	if !p.accept("NAME") {
		return ""
	}
	name := p.name()
	p.expect(":=")
	return string(name.text)
}

func (p *parser) quotedExpression() (*expr, string) {
	first := p.next
	e := p.expression()
	return e, textBetween(first, p.next)
}

// textBetween returns source text on one line and without its comments.
func textBetween(first, end token) string {
	var text strings.Builder
	previousEnd := first.offset
	for t := first; t.offset < end.offset; t = after(t) {
		if t.offset > previousEnd {
			text.WriteByte(' ')
		}
		text.WriteString(string(t.text))
		previousEnd = t.offset + len(t.text)
	}
	return text.String()
}

func (p *parser) entry(d declaration) declaration {
	if d.section.text == "ASSIGN" && (p.next.text == "init" || p.next.text == "next") {
		d.moment = p.advance().text
		p.expect("(")
		d.target = p.reference()
		p.expect(")")
	} else {
		d.target = p.reference()
	}
	if d.section.text == "ASSIGN" || d.section.text == "DEFINE" {
		p.expect(":=")
		d.body = p.expression()
	} else {
		p.expect(":")
		d.declared = p.typeSyntax()
	}
	p.expect(";")
	return d
}

func (p *parser) typeSyntax() *typeSyntax {
	t := &typeSyntax{token: p.next}
	switch following := after(p.next).text; {
	case p.accept("boolean"):
	case p.accept("{"):
		t.operands = list(p, "}", p.unary)
	case p.accept("array"):
		t.operands = p.rangeEnds()
		p.expect("of")
		defer p.nest()()
		t.element = p.typeSyntax()
	case t.text == "integer" || t.text == "real":
		t.fail(fmt.Sprintf("%s is not supported: a type must be finite, such as 0..255", t.token))
	case t.text == "process" || t.kind == tokenName && (following == ";" || following == "(" || sections[following]):
		t.process = p.accept("process")
		t.token = p.name()
		t.operands = arguments(p, p.expression)
	default:
		t.kind, t.text, t.operands = tokenFixed, "..", p.rangeEnds()
	}
	return t
}

func (p *parser) rangeEnds() []*expr {
	low := p.binary(levelSum)
	p.expect("..")
	return []*expr{low, p.binary(levelSum)}
}

// parseQuestion reads a source that holds one expression, as a declaration of the given section.
func parseQuestion(source *input.Source, section word) declaration {
	p := newParser(source)
	d := declaration{section: token{tokenFixed, section, p.next.offset, source}}
	d.body, d.text = p.quotedExpression()
	if p.accept(";"); p.next.kind != tokenEnd {
		p.expected("an operator or the end of the formula")
	}
	return d
}
