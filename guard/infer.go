package guard

import (
	"math"
	"slices"
	"strings"
)

// Use is one place where a guard tests a term.
type Use struct {
	Term Term
	// Kind is the one that the use calls for, and [Int] for any number.
	Kind Kind
	// Literal is the value that the term is compared with, without quotation marks.
	Literal string
	// Start and End are the byte offsets of the term in the guard's text.
	Start, End int
}

// Uses returns the guard's tests in the order they are written.
func (s *Syntax) Uses() []Use {
	uses := make([]Use, len(s.atoms))
	for i, a := range s.atoms {
		uses[i] = Use{Term: Term(a.term.text), Literal: a.literal.text, Start: a.term.start, End: a.term.end()}
		switch a.literal.kind {
		case tokenString:
			uses[i].Kind, uses[i].Literal = Enum, a.literal.text[1:len(a.literal.text)-1]
		case tokenNumber:
			uses[i].Kind = Int
		default:
		}
	}
	return uses
}

// Infer returns the domain of a term that nobody declared, from its kind and the literals that it is used with.
//
// An enum has those values in byte order, and one more that stands for any other.
// A number has no bounds, and is an exact decimal if some literal has a decimal point.
func Infer(kind Kind, literals []string) *Domain {
	switch {
	case kind == Bool:
		return boolean
	case kind == Enum:
		return inferEnum(literals)
	case slices.ContainsFunc(literals, func(literal string) bool { return strings.Contains(literal, ".") }):
		return inferDecimal(literals)
	}
	return &Domain{kind: Int, inferred: true, min: math.MinInt64, max: math.MaxInt64}
}

func inferEnum(literals []string) *Domain {
	names := slices.Compact(slices.Sorted(slices.Values(literals)))
	other := "(other)"
	for slices.Contains(names, other) {
		other = "(" + other + ")"
	}
	d := &Domain{kind: Enum, inferred: true, max: Value(len(names)), names: append(names, other), values: map[string]Value{}}
	for i, name := range d.names {
		d.values[name] = Value(i)
	}
	return d
}

// IsInferred reports whether the domain is an enum or a number from [Infer].
func (d *Domain) IsInferred() bool { return d.inferred }

// isCut reports whether a block has a cell for each run of values that its guards treat alike, and not for each value.
func (d *Domain) isCut() bool { return d.kind == Int || d.inferred }
