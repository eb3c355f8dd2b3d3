package guard

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// temporalOperator is written as in a formula. "E" and "A" are the untils.
type temporalOperator string

var unaryTemporal = map[temporalOperator]func(*ctl.Formula) *ctl.Formula{
	"EX": ctl.EX, "AX": ctl.AX, "EF": ctl.EF, "AF": ctl.AF, "EG": ctl.EG, "AG": ctl.AG,
}

// atTemporalOperator looks at what follows, so that these words stay free as names of terms.
func (p *parser) atTemporalOperator() bool {
	word := temporalOperator(p.next.text)
	if word != "E" && word != "A" && unaryTemporal[word] == nil {
		return false
	}
	following, _ := scan(p.text, p.next.start+len(word))
	if len(word) == 1 {
		return following.kind == tokenOpenSquare
	}
	return slices.Contains([]tokenKind{tokenTerm, tokenBool, tokenNot, tokenOpen}, following.kind)
}

func (p *parser) temporalFormula() expr {
	e := expr{op: opTemporal, temporal: temporalOperator(p.next.text)}
	if !p.temporal {
		p.fail(p.next, "the temporal operator "+p.next.describe()+" can stand only in a requirement's `holds`")
		return expr{}
	}
	if unaryTemporal[e.temporal] != nil {
		e.operands = []expr{p.nested(p.primary)}
		return e
	}
	p.advance()
	left := p.nested(p.implication)
	if p.next.text != "U" {
		p.expected("`U`")
	}
	e.operands = []expr{left, p.nested(p.implication)}
	if p.next.kind != tokenCloseSquare {
		p.expected("`]`")
	}
	p.advance()
	return e
}

func (e expr) writeTemporal(write func(expr) string) string {
	if len(e.operands) == 1 {
		return string(e.temporal) + " (" + write(e.operands[0]) + ")"
	}
	return string(e.temporal) + "[" + write(e.operands[0]) + " U " + write(e.operands[1]) + "]"
}

func (e expr) isTemporal() bool {
	return e.op == opTemporal || slices.ContainsFunc(e.operands, expr.isTemporal)
}

// Formula returns one of the encoding's guards as a CTL formula.
func (e *Encoding) Formula(g *Guard) *ctl.Formula { return e.formula(g, g.root) }

func (e *Encoding) formula(g *Guard, x expr) *ctl.Formula {
	if !x.isTemporal() {
		return ctl.Atom(e.gate(g, x))
	}
	f, join := e.formula(g, x.operands[0]), ctl.And
	switch {
	case x.op == opNot:
		return ctl.Not(f)
	case x.op == opAny:
		join = ctl.Or
	case x.temporal == "E":
		join = ctl.EU
	case x.temporal == "A":
		join = ctl.AU
	case x.op == opTemporal:
		return unaryTemporal[x.temporal](f)
	}
	for _, operand := range x.operands[1:] {
		f = join(f, e.formula(g, operand))
	}
	return f
}
