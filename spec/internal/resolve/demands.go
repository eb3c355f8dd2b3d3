package resolve

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// typedDemand is what the effects' domains make of a `then`.
type typedDemand struct {
	// effect and demand are those of a [Rule].
	effect   intentions.Effect
	demand   *guard.Guard
	problems []guard.Problem
	// usable is true unless a problem is left once those with names that may be declared elsewhere are excused.
	usable bool
}

func (r resolver) typeDemand(then modelfile.Guard) typedDemand {
	effects, infers := r.effects, r.feature.Model.Infer
	typed := typedDemand{effect: intentions.Effect(then.Text), usable: true}
	domain := effects.Domains[typed.effect]
	switch {
	case then.Place == nil, domain == guard.Boolean() && effects.has(infers, then.Text):
		return typed
	case then.Syntax == nil && then.Malformed == nil && !effects.has(infers, then.Text):
		typed.problems = []guard.Problem{{Fault: guard.Undeclared, Name: then.Text}}
		return typed
	case then.Syntax == nil && then.Malformed == nil:
		then.Syntax, then.Malformed = guard.ParseDemand(then.Text)
	}
	if then.Malformed != nil {
		return typedDemand{problems: []guard.Problem{*then.Malformed}}
	}

	domainOf := func(name guard.Term) *guard.Domain {
		if !effects.has(infers, string(name)) {
			return nil
		}
		domain := effects.Domains[intentions.Effect(name)]
		typed.usable = typed.usable && domain != nil
		return domain
	}
	// The name of the demand keeps its patterns, so that a new effect does not change it.
	patterns := patternDomains(then.Syntax)
	written, problems := then.Syntax.Check(func(name guard.Term) *guard.Domain {
		return cmp.Or(patterns[name], domainOf(name))
	})
	demand := written
	if patterns != nil && written != nil {
		demand, problems = then.Syntax.Expand(effects.matches).Check(func(name guard.Term) *guard.Domain {
			isWritten := slices.Contains(then.Syntax.Terms(), name)
			if domain := effects.Domains[intentions.Effect(name)]; !isWritten && domain != nil {
				return domain
			}
			return domainOf(name)
		})
	}
	typed.problems, typed.usable = problems, typed.usable && demand != nil
	if demand == nil {
		return typed
	}
	typed.effect = intentions.Effect(written.String())
	if effects.Domains[typed.effect] != guard.Boolean() {
		typed.demand = demand
	}
	return typed
}

// patternDomains gives each pattern of a demand the domain of its own uses there. It returns nil if there is none.
func patternDomains(syntax *guard.Syntax) map[guard.Term]*guard.Domain {
	if !slices.ContainsFunc(syntax.Terms(), guard.Term.IsPattern) {
		return nil
	}
	patterns := inferences{}
	for _, use := range syntax.Uses() {
		if use.Term.IsPattern() {
			patterns.add(use, site{})
		}
	}
	patterns.settle()
	domains := map[guard.Term]*guard.Domain{}
	for name, pattern := range patterns {
		domains[guard.Term(name)] = pattern.domain
	}
	return domains
}

// acceptDemand reports a demand's problems, and whether it is usable.
func (r resolver) acceptDemand(subject report.Subject, then modelfile.Guard, typed typedDemand) bool {
	usable := typed.usable
	problems, more := finding.Listed(typed.problems)
	for _, problem := range problems {
		at := then.Place.At
		if problem.End > 0 {
			at = func() report.Location { return then.Place.Within(problem.Start, problem.End) }
		}
		switch {
		case problem.Fault != guard.Undeclared:
			r.reportProblem(subject, then, problem, r.effects.inferred)
		case r.effects.has(false, problem.Name): // its declaration has the finding
		case !r.effects.excuseUndeclared(problem.Name, at, subject, subject.Sentence):
			usable = false
		case r.feature.Model.Infer: // it may have values where it is declared
			usable = false
		}
	}
	r.NoteMore(more)
	return usable
}

// overrides looks up what an entry is an exception to, and leaves out what is unknown.
func (r resolver) overrides(subject report.Subject, written []tomlfile.String) (o intentions.Overrides) {
	for _, name := range written {
		feature, id, hasID := corpus.CutID(name.Text)
		switch {
		case r.effects.has(true, name.Text):
			o.Effects = append(o.Effects, intentions.Effect(name.Text))
		case hasID:
			o.Requirements = append(o.Requirements, r.referents(subject, name, feature, id)...)
		case guard.Term(name.Text).IsPattern():
			for _, effect := range r.effects.matches(guard.Term(name.Text)) {
				o.Effects = append(o.Effects, intentions.Effect(effect))
			}
		case !r.maybeDeclared[name.Text] && !r.retiredEffects[name.Text]:
			added := r.AddAbout(subject, report.ModelEffectUndeclared, name.Place.At(),
				"no effect is named "+finding.Quote(name.Text)+"; `overrides` takes effects, and requirements as FEATURE:ID",
				name.Text)
			finding.Suggest(added, r.effects.nearest(name.Text))
		}
	}
	slices.Sort(o.Effects)
	slices.Sort(o.Requirements)
	return intentions.Overrides{Effects: slices.Compact(o.Effects), Requirements: slices.Compact(o.Requirements)}
}

// referents returns, as FEATURE:ID, the requirement that an override names and what open changes put in its place.
func (r resolver) referents(subject report.Subject, name tomlfile.String, feature, id string) (names []string) {
	var fault string
	switch features := r.corpus.Called(feature); {
	case len(features) == 0:
		fault = "no feature is named " + finding.Quote(feature)
	case len(features) > 1:
		fault = finding.Quote(feature) + " may be " + finding.Quote(features[0].Name) +
			" or " + finding.Quote(features[1].Name)
	case features[0].Referent(id) != nil:
		target := features[0].Referent(id)
		for _, sentence := range append([]*corpus.Requirement{target}, target.Successors...) {
			names = append(names, sentence.Feature+":"+sentence.Requirement)
		}
		return names
	case features[0].Read:
		fault = features[0].SpecPath + " holds no requirement " + finding.Quote(id)
	default:
		// It is out of scope and in no conflict here, but the override still keeps its entry from being subsumed.
		return []string{features[0].Name + ":" + id}
	}
	r.AddAbout(subject, report.ModelUnknownReq, name.Place.At(), "this override is left out: "+fault, name.Text)
	return nil
}
