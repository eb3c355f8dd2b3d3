package guard

import (
	"fmt"
	"strconv"
	"strings"
)

// Terms returns the terms in the order they are written, repeats included.
func (s *Syntax) Terms() []Term {
	terms := make([]Term, len(s.atoms))
	for i, a := range s.atoms {
		terms[i] = Term(a.term.text)
	}
	return terms
}

// Check gives the guard its types. domainOf returns nil for an undeclared term.
//
// An undeclared term that only stands bare is a problem, but can only be a
// boolean, so the guard is still returned. After any other problem it is nil.
func (s *Syntax) Check(domainOf func(Term) *Domain) (*Guard, []Problem) {
	return s.check(domainOf, false)
}

// CheckLoosely is Check, but keeps the guard after a [Mistyped] problem, with that comparison false, unless only its literal
// lies outside the domain and makes it true.
func (s *Syntax) CheckLoosely(domainOf func(Term) *Domain) (*Guard, []Problem) {
	return s.check(domainOf, true)
}

func (s *Syntax) check(domainOf func(Term) *Domain, loosely bool) (*Guard, []Problem) {
	mistyped := map[int]bool{}
	var problems []Problem
	reported := map[Term]bool{}
	atoms := make([]atom, len(s.atoms))
	usable := true
	for i, written := range s.atoms {
		term := Term(written.term.text)
		domain := domainOf(term)
		if domain == nil {
			if !reported[term] {
				reported[term] = true
				problem := written.term.problem(Undeclared, fmt.Sprintf("term %s is not declared", written.term.describe()))
				problem.Name = string(term)
				problems = append(problems, *problem)
			}
			domain = boolean
			if !written.bare() {
				usable = false
				continue
			}
		}
		value, problem := written.value(domain)
		atoms[i] = atom{term, domain, written.comparison(), value}
		if problem != nil {
			problem.Term = term
			problems, usable = append(problems, *problem), usable && loosely
			atoms[i], mistyped[i] = atom{term, domain, equal, domain.min}, written.holdsOutside(domain)
		}
	}
	if !usable {
		return nil, problems
	}
	if len(mistyped) > 0 {
		return newGuard(s.root.settled(mistyped), atoms), problems
	}
	return newGuard(s.root, atoms), problems
}

// holdsOutside tells whether a comparison with a literal of the right kind, but outside the domain, is always true.
func (a writtenAtom) holdsOutside(d *Domain) bool {
	if a.bare() || a.literal.kind != literalKinds[d.kind] {
		return false
	}
	number, err := strconv.ParseInt(a.literal.text, 10, 64)
	return a.comparison() == unequal || d.kind == Int && err == nil && a.comparison().holds(d.min, Value(number))
}

// settled puts "a or not a", or "a and not a", for each of some atoms, so that their terms are still named.
func (e expr) settled(atoms map[int]bool) expr {
	return e.mapAtoms(func(i int) expr {
		truth, isSettled := atoms[i]
		if !isSettled {
			return atomAt(i)
		}
		both := expr{op: opAll, operands: []expr{atomAt(i), {op: opNot, operands: []expr{atomAt(i)}}}}
		if truth {
			both.op = opAny
		}
		return both
	})
}

func (a writtenAtom) comparison() relation {
	if a.bare() {
		return equal
	}
	return relation(a.relation.text)
}

// value returns what the atom compares its term with.
func (a writtenAtom) value(d *Domain) (Value, *Problem) {
	mistyped := func(at token, complaint string) (Value, *Problem) {
		return 0, at.problem(Mistyped, fmt.Sprintf("%s is %s: %s", a.term.describe(), d.kindName(), complaint))
	}
	switch ordering := a.comparison() != equal && a.comparison() != unequal; {
	case a.bare() && d.kind == Bool:
		return 1, nil
	case a.bare():
		return mistyped(a.term, fmt.Sprintf("compare it with a value, as in `%.80s == %.80s`", a.term.text, d.example()))
	case ordering && d.kind != Int:
		return mistyped(a.relation, fmt.Sprintf("its values have no order, so use `==` or `!=` in place of %s", a.relation.describe()))
	case a.literal.kind != literalKinds[d.kind]:
		return mistyped(a.literal, fmt.Sprintf("compare it with a value such as `%.80s`, not %s", d.example(), a.literal.describe()))
	}

	switch d.kind {
	case Bool:
		if a.literal.text == "true" {
			return 1, nil
		}
		return 0, nil
	case Enum:
		name := a.literal.text[1 : len(a.literal.text)-1]
		if value, listed := d.values[name]; listed {
			return value, nil
		}
		_, problem := mistyped(a.literal, fmt.Sprintf("it has no value %s", a.literal.describe()))
		problem.Name, problem.Choices = name, d.names
		return 0, problem
	default:
		if value, ok := d.ValueNamed(a.literal.text); ok {
			return value, nil
		}
		if strings.Contains(a.literal.text, ".") {
			return mistyped(a.literal, a.literal.describe()+" is not a whole number")
		}
		return mistyped(a.literal, fmt.Sprintf("%s lies outside its range, %d to %d", a.literal.text, d.min, d.max))
	}
}

func (d *Domain) kindName() string {
	if d.IsDecimal() {
		return "a decimal"
	}
	return kindNames[d.kind]
}

// example returns a literal to show in a message.
func (d *Domain) example() string {
	if d.kind == Int && d.inferred {
		return "0"
	}
	return d.Literal(d.min)
}

var (
	kindNames    = [...]string{Bool: "a boolean", Enum: "an enum", Int: "an integer"}
	literalKinds = [...]tokenKind{Bool: tokenBool, Enum: tokenString, Int: tokenNumber}
)
