package resolve

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

var guardCodes = map[guard.Fault]report.Code{
	guard.Malformed:  report.ModelGuardInvalid,
	guard.Undeclared: report.TermUndeclared,
	guard.Mistyped:   report.ModelTypeMismatch,
}

// typedGuard is what the declarations make of a guard's syntax.
type typedGuard struct {
	guard    *guard.Guard
	problems []guard.Problem
	// terms holds the declared ones that it names, by name.
	terms []*modelfile.Term
}

type typedClause struct {
	when typedGuard
	then typedDemand
}

// typeEntries returns the clauses of each binding.
func (r resolver) typeEntries() [][]typedClause {
	typed := make([][]typedClause, len(r.feature.Bindings))
	for i, binding := range r.feature.Bindings {
		home := r.in(binding.Home)
		for _, clause := range binding.Entry.Clauses {
			typed[i] = append(typed[i], typedClause{home.typeGuard(clause.When), home.typeDemand(clause.Then)})
		}
	}
	return typed
}

func (r resolver) typeGuard(written modelfile.Guard) (typed typedGuard) {
	if written.Malformed != nil {
		return typed
	}
	check := written.Syntax.Check
	if r.config.KeepsMistyped {
		check = written.Syntax.CheckLoosely
	}
	const usualTerms = 4
	typed.terms = make([]*modelfile.Term, 0, usualTerms)
	typed.guard, typed.problems = check(func(name guard.Term) *guard.Domain {
		declared := r.terms.byName[string(name)]
		if declared == nil {
			return r.terms.inferred.domainIn(r.feature, string(name))
		}
		typed.terms = append(typed.terms, declared)
		return r.terms.domainIn(r.feature, declared)
	})
	slices.SortFunc(typed.terms, byName)
	typed.terms = slices.Compact(typed.terms)
	return typed
}

// acceptGuard reports a guard's problems and the terms it uses. It returns nil if the guard is unusable.
func (r resolver) acceptGuard(subject report.Subject, written modelfile.Guard, typed typedGuard) *guard.Guard {
	if written.Malformed != nil {
		r.reportProblem(subject, written, *written.Malformed, nil)
		r.maybeUsed.add(written.Text)
		return nil
	}
	condition, reported := typed.guard, 0
	for _, problem := range typed.problems {
		switch {
		case problem.Fault != guard.Undeclared || !r.terms.mayBeDeclared(problem.Name):
			reported++
			if reported <= finding.MostListed {
				r.reportProblem(subject, written, problem, r.terms.inferred)
			}
		case r.terms.byName[problem.Name] != nil || r.feature.Model.Infer:
			condition = nil // its domain is faulty or contested, and may not be a boolean's
		}
	}
	r.NoteMore(reported - finding.MostListed)
	if !r.config.TagsRule {
		for _, t := range typed.terms {
			r.terms.use(subject, t, written.Place)
		}
	}
	return condition
}

func (r resolver) reportProblem(
	subject report.Subject, written modelfile.Guard, problem guard.Problem, inferred inferences,
) {
	at := written.Place.Within(problem.Start, problem.End)
	added := r.AddAbout(subject, guardCodes[problem.Fault], at, problem.Message, problem.Message)
	added.Related = inferred.source(string(problem.Term))
	if problem.Fault == guard.Undeclared {
		finding.Suggest(added, r.terms.nearest(problem.Name))
	} else {
		finding.Suggest(added, r.Nearest(problem.Name, problem.Choices))
	}
}
