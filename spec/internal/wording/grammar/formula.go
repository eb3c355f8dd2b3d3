package grammar

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// formula is a condition over terms, in the order of its sentence. The zero value always holds.
type formula struct {
	connective connective
	parts      []formula

	// A leaf with no relation is a boolean term. Any other compares its term with a value.
	term     guard.Term
	domain   *guard.Domain
	relation english.Relation
	value    guard.Value
}

func holds(term *Term) formula {
	return formula{connective: leaf, term: term.Name, domain: term.Domain}
}

func compares(term *Term, by english.Relation, value guard.Value) formula {
	return formula{connective: leaf, term: term.Name, domain: term.Domain, relation: by, value: value}
}

// hasValue takes the name of a value that the enum lists.
func hasValue(enum *Term, name string) formula {
	value, _ := enum.Domain.ValueNamed(name)
	return compares(enum, english.Equal, value)
}

func and(parts ...formula) formula { return connect(conjunction, parts) }
func or(parts ...formula) formula  { return connect(disjunction, parts) }

func connect(by connective, parts []formula) formula {
	if len(parts) == 1 {
		return parts[0]
	}
	whole := formula{connective: by, parts: make([]formula, 0, len(parts))}
	for _, part := range parts {
		if part.connective == by {
			whole.parts = append(whole.parts, part.parts...)
		} else {
			whole.parts = append(whole.parts, part)
		}
	}
	if len(whole.parts) == 1 {
		return whole.parts[0]
	}
	return whole
}

func not(f formula) formula {
	if f.connective == negation && f.parts[0].isBare() {
		return f.parts[0]
	}
	return formula{connective: negation, parts: []formula{f}}
}

func (f formula) deniedIf(denied bool) formula {
	if denied {
		return not(f)
	}
	return f
}

func (f formula) isBare() bool { return f.connective == leaf && f.relation == "" }

// guard returns nil when a value lies outside its term's domain.
func (f formula) guard() *guard.Guard {
	parts := make([]*guard.Guard, len(f.parts))
	for i, part := range f.parts {
		parts[i] = part.guard()
		if parts[i] == nil {
			return nil
		}
	}
	switch {
	case f.connective == conjunction:
		return guard.All(parts...)
	case f.connective == disjunction:
		return guard.Any(parts...)
	case f.connective == negation:
		return guard.Not(parts[0])
	case f.isBare():
		return guard.Is(f.term, f.domain, 1)
	}
	compared, err := guard.Compare(f.term, f.domain, string(f.relation), f.value)
	if err != nil {
		return nil
	}
	return compared
}

// String writes the formula in the guard language.
func (f formula) String() string {
	parts := make([]string, len(f.parts))
	for i, part := range f.parts {
		parts[i] = part.String()
		if f.connective == negation && !part.isBare() || f.connective == conjunction && part.connective == disjunction {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	switch {
	case f.connective == conjunction:
		return strings.Join(parts, " and ")
	case f.connective == disjunction:
		return strings.Join(parts, " or ")
	case f.connective == negation:
		return "not " + parts[0]
	case f.isBare():
		return string(f.term)
	}
	return string(f.term) + " " + string(f.relation) + " " + f.domain.Literal(f.value)
}

func (f formula) appendTerms(terms []guard.Term) []guard.Term {
	if f.connective == leaf {
		return append(terms, f.term)
	}
	for _, part := range f.parts {
		terms = part.appendTerms(terms)
	}
	return terms
}
