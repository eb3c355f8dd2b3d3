package smv

const (
	maxNesting = 10_000
	maxBound   = 100_000
	// maxTerms keeps a text's syntax tree near 1 GB, and maxWritten its list of declarations.
	maxTerms, maxWritten = 10_000_000, 4_000_000
	// maxModuleDepth keeps instances and inclusions within the stack.
	maxModuleDepth     = 500_000
	maxNames           = 1_000_000
	maxEvaluationDepth = 100_000
	maxSetMembers      = 1_000_000
	maxWork            = 200_000_000
	// A unit of work is one operator or operand that is evaluated, or so many bytes that are kept.
	bytesPerUnit   = 8
	unitsPerMember = 8
)

// nest enters the operands of an operator, function, set, case or array, which begin at the next token.
func (p *parser) nest() (leave func()) {
	p.operandAt = p.next.offset
	return p.deepen()
}

// nestGroup enters parentheses. Those that open an operand are at the level that its operator began.
func (p *parser) nestGroup(opening token) (leave func()) {
	if p.depth > 0 && opening.offset == p.operandAt {
		return func() {}
	}
	return p.deepen()
}

func (p *parser) deepen() (leave func()) {
	p.depth++
	if p.depth > maxNesting {
		p.next.fail("this is nested deeper than the limit of 10,000")
	}
	return func() { p.depth-- }
}

// countTerm notes one more node of the syntax tree.
func (p *parser) countTerm() {
	p.terms++
	if p.terms > maxTerms {
		p.next.fail("the text has more than the limit of 10,000,000 operators and operands")
	}
}

func (p *parser) countDeclaration() {
	p.declarations++
	if p.declarations > maxWritten {
		p.next.fail("the text has more than the limit of 4,000,000 declarations")
	}
}

// charge bounds the work that makes no gate, and so meets no other limit.
func (t *translator) charge(units int) {
	t.work += units
	if t.work > maxWork {
		t.reading.fail("the model is too large to read: with its instances, arrays and sets written out, " +
			"it is past the limit of 200,000,000 units of work")
	}
}

func (t *translator) nest(e *expr) (leave func()) {
	t.reading, t.depth = e.token, t.depth+1
	if t.depth > maxEvaluationDepth {
		e.fail("operators and definitions are chained deeper than the limit of 100,000")
	}
	t.charge(1)
	return func() { t.depth-- }
}

// checkSetSize is called before a set of so many members is made.
func checkSetSize(e *expr, members int) {
	if members > maxSetMembers {
		e.fail("the set has more than the limit of 1,000,000 members")
	}
}
