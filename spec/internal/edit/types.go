package edit

import (
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// Namespace is that of terms or that of effects.
type Namespace string

const (
	termSpace   Namespace = "term"
	effectSpace Namespace = "effect"
)

var kindNames = map[guard.Kind]string{guard.Bool: "a boolean", guard.Enum: "an enum", guard.Int: "a number"}

// writtenUse is a test of a name in a model.
type writtenUse struct {
	guard.Use
	in modelfile.Guard
}

func usesOf(written modelfile.Guard) (uses []writtenUse) {
	if written.Syntax != nil {
		for _, use := range written.Syntax.Uses() {
			uses = append(uses, writtenUse{use, written})
		}
	}
	return uses
}

func usesIn(clauses []modelfile.Clause, space Namespace) (uses []writtenUse) {
	for _, c := range clauses {
		if space == termSpace {
			uses = append(uses, usesOf(c.When)...)
		} else {
			uses = append(uses, usesOf(c.Then)...)
		}
	}
	return uses
}

// domains returns every name of a namespace. A domain is nil where its declaration is faulty.
func (p project) domains(space Namespace) map[guard.Term]*guard.Domain {
	domains := map[guard.Term]*guard.Domain{}
	if space == effectSpace {
		for effect, domain := range p.Effects.Domains {
			domains[guard.Term(effect)] = domain
		}
		return domains
	}
	for _, t := range slices.Concat(p.Terms, p.InferredTerms) {
		domains[guard.Term(t.Name)] = t.Domain
	}
	return domains
}

// precedents returns, for each name, a use of its type that the input leaves standing.
func (r *Revision) precedents(space Namespace) map[guard.Term]writtenUse {
	domains, first := r.domains(space), map[guard.Term]writtenUse{}
	take := func(uses []writtenUse) {
		for _, use := range uses {
			if _, seen := first[use.Term]; !seen && domains[use.Term] != nil && domains[use.Term].Kind() == use.Kind {
				first[use.Term] = use
			}
		}
	}
	for _, f := range r.corpus.Features {
		for i := range f.Model.Entries {
			entry := &f.Model.Entries[i]
			if !f.IsDormant(entry) && !r.input.replaced[entry] && !r.isGone(f, entry) {
				take(usesIn(entry.Clauses, space))
			}
		}
		for _, written := range f.Model.World.Guards() {
			if space == termSpace {
				take(usesOf(written))
			}
		}
	}
	return first
}

// checkTypes blames a new use of another type, where inference would blame whichever is rarer.
func (r *Revision) checkTypes() {
	type parser func(string) (*guard.Syntax, *guard.Problem)
	check := func(space Namespace, known map[guard.Term]writtenUse, given field, parse parser) {
		syntax, _ := parse(given.text)
		if syntax == nil {
			r.input.refused += given.text + "\n"
			return
		}
		for _, use := range syntax.Uses() {
			if other, isKnown := known[use.Term]; isKnown && other.Kind != use.Kind {
				r.input.mistyped = append(r.input.mistyped, string(use.Term))
				r.faults = append(r.faults, given.faultWithin(use.Start, fmt.Sprintf(
					"the %s %s is used here as %s, but is %s at %s (%s); use it so, or take another name",
					space, finding.Quote(use.Term), kindNames[use.Kind], kindNames[other.Kind],
					position(other.in.Place.At()), finding.Clip(other.in.Text, finding.LongestSentence))))
			}
		}
	}
	terms, effects := r.precedents(termSpace), r.precedents(effectSpace)
	for _, l := range r.input.lines {
		check(termSpace, terms, l.when, guard.Parse)
		check(termSpace, terms, l.assume, guard.Parse)
		check(termSpace, terms, l.holds, guard.ParseTemporal)
		if r.Effects.Domains[intentions.Effect(l.then.text)] != guard.Boolean() {
			check(effectSpace, effects, l.then, guard.ParseDemand)
		}
	}
}
