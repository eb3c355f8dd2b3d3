package smv

// expr is an expression. Its token's text is its operator, unless it is a name or a number.
//
// "." has a name as its second operand, "[" an index, "{" and "[[" their
// elements, and "case" conditions and values in turn. "&" and "|" take any
// number of operands, and "-" one or two. "E" and "A" take the two sides of an until.
type expr struct {
	token
	operands []*expr
	number   int64
	// bounds holds the steps of a bounded temporal operator.
	bounds *[2]int
	// temporal is true when there is a temporal operator at or under this one.
	temporal bool
}

const arrayLiteral = "[["

func (e *expr) isReference() bool {
	return e.kind == tokenName || e.text == "." || e.text == "[" || e.text == "self"
}

// start returns the expression's first token, where an error about all of it belongs.
func (e *expr) start() token {
	for len(e.operands) > 0 && e.operands[0].offset < e.offset {
		e = e.operands[0]
	}
	return e.token
}

// typeSyntax is a type. Its token is "boolean", "{", "..", "array", or a module's name.
type typeSyntax struct {
	token
	// operands holds an enum's values, a range's or array's ends, or a module's arguments.
	operands []*expr
	element  *typeSyntax
	process  bool
}

// declaration is one entry of a module. Its section's keyword says which fields it has.
type declaration struct {
	section token
	// target is what is declared, defined, assigned or included, or the instance after a property's IN.
	target *expr
	// moment is "init", "next" or "" for an assignment.
	moment   word
	declared *typeSyntax
	body     *expr
	// name, text and line are a property's.
	name, text string
	line       int
}

type module struct {
	name         token
	parameters   []token
	declarations []declaration
}
