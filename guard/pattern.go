package guard

import (
	"slices"
	"strings"
)

// ParseDemand is [Parse] for a `then`. A part at its top that has only one name may have `*` in it.
func ParseDemand(text string) (*Syntax, *Problem) {
	s, problem := parse(parser{text: text, patterns: true})
	if problem != nil || !strings.Contains(text, "*") {
		return s, problem
	}
	for _, part := range s.root.flatten(opAll, nil) {
		terms := s.termsOf(part, nil)
		at := slices.IndexFunc(terms, func(t token) bool { return Term(t.text).IsPattern() })
		if at >= 0 && slices.ContainsFunc(terms, func(t token) bool { return t.text != terms[at].text }) {
			return nil, terms[at].problem(Malformed, "a name with `*` must be the only name in its part; join it to the rest with `and`")
		}
	}
	return s, nil
}

// IsPattern reports whether the name has a `*`, which stands for any text.
func (t Term) IsPattern() bool { return strings.Contains(string(t), "*") }

func (s *Syntax) termsOf(e expr, into []token) []token {
	if e.op == opAtom {
		return append(into, s.atoms[e.atom].term)
	}
	for _, operand := range e.operands {
		into = s.termsOf(operand, into)
	}
	return into
}

// Expand returns a demand with each part that has a pattern repeated for every name that matches.
// Each of those names has the pattern's place in the text.
func (s *Syntax) Expand(matches func(pattern Term) []Term) *Syntax {
	expanded := &Syntax{}
	repeat := func(part expr, name Term) expr {
		return part.mapAtoms(func(i int) expr {
			a := s.atoms[i]
			if name != "" {
				a.term.text, a.term.length = string(name), len(a.term.text)
			}
			expanded.atoms = append(expanded.atoms, a)
			return atomAt(len(expanded.atoms) - 1)
		})
	}
	for _, part := range s.root.flatten(opAll, nil) {
		names := []Term{""}
		if terms := s.termsOf(part, nil); len(terms) > 0 && Term(terms[0].text).IsPattern() {
			names = matches(Term(terms[0].text))
		}
		for _, name := range names {
			expanded.root.operands = append(expanded.root.operands, repeat(part, name))
		}
	}
	if len(expanded.root.operands) == 1 {
		expanded.root = expanded.root.operands[0]
	}
	return expanded
}
