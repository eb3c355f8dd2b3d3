package edit

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// newAssumption is a line with `assume`, and the feature whose model holds it.
type newAssumption struct {
	*line
	feature *corpus.Feature
	known   bool
}

func evenSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

func (r *Revision) writeAssumptions() {
	holders := map[string]*corpus.Feature{}
	for _, f := range r.corpus.Features {
		for _, written := range f.Model.World.Assumptions {
			holders[evenSpaces(written.Text)] = f
		}
	}
	for _, l := range r.input.lines {
		if l.assume.text == "" {
			continue
		}
		a := &newAssumption{line: l, feature: holders[evenSpaces(l.assume.text)]}
		a.known = a.feature != nil
		if !a.known {
			a.feature = r.homeFor(l)
			if a.feature == nil {
				r.refuse(l, l.assume.fault("no model can be read, so none can hold this; `ears-sdd lint --all` shows why"))
				continue
			}
			holders[evenSpaces(l.assume.text)] = a.feature
			model := r.model(a.feature)
			model.needsNewest = model.needsNewest || newInGuards.MatchString(l.assume.text)
			model.assumptions = append(model.assumptions,
				[]string{"that = " + tomlfile.Quote(l.assume.text), "reason = " + tomlfile.Quote(l.reason.text)})
		}
		r.input.assumptions = append(r.input.assumptions, a)
	}
}

// homeFor picks the model that tests an assumption's terms most, among those that infer if any does.
// An assumption holds for the whole project wherever it stands.
func (r *Revision) homeFor(l *line) (home *corpus.Feature) {
	terms, scores := termsIn(l.assume.text), map[*corpus.Feature]int{}
	score := func(f *corpus.Feature, when string) {
		scores[f] = max(scores[f], 1)
		if testsAny(when, terms) {
			scores[f]++
		}
	}
	for _, e := range r.input.entries {
		for _, c := range e.text.clauses {
			score(e.feature, c.when)
		}
	}
	infers := func(f *corpus.Feature) bool { return f.Model.Infer || !f.Model.Exists && scores[f] > 0 }
	for _, f := range r.corpus.Features {
		for _, entry := range f.Model.Entries {
			for _, c := range entry.Clauses {
				score(f, c.When.Text)
			}
		}
		switch {
		case f.Model.Refused:
		case home == nil, infers(f) && !infers(home), infers(f) == infers(home) && scores[f] > scores[home]:
			home = f
		}
	}
	return home
}

func termsIn(text string) []guard.Term {
	if syntax, _ := guard.Parse(text); syntax != nil {
		return syntax.Terms()
	}
	return nil
}

func testsAny(text string, terms []guard.Term) bool {
	return slices.ContainsFunc(termsIn(text), func(t guard.Term) bool { return slices.Contains(terms, t) })
}

// written returns the assumption as the revised project has it, or nil.
func (r *Revision) written(a *newAssumption) *modelfile.Guard {
	f := r.after.corpus.Named(a.feature.Name)
	for i, written := range f.Model.World.Assumptions {
		if evenSpaces(written.Text) == evenSpaces(a.assume.text) {
			return &f.Model.World.Assumptions[i]
		}
	}
	return nil
}

func (r *Revision) noteAssumptions() {
	if len(r.input.assumptions) == 0 {
		return
	}
	tested := map[guard.Term]bool{}
	for _, f := range r.after.corpus.Features {
		for _, entry := range f.Model.Entries {
			for _, use := range usesIn(entry.Clauses, termSpace) {
				tested[use.Term] = true
			}
		}
	}
	for _, a := range r.input.assumptions {
		written := r.written(a)
		if written == nil {
			continue
		}
		verb := "went to"
		if a.known {
			verb = "is already at"
		}
		var untested []string
		for _, term := range termsIn(a.assume.text) {
			if !tested[term] {
				untested = append(untested, finding.Quote(term))
			}
		}
		remark := ""
		if untested != nil {
			remark = "; no entry tests " + strings.Join(untested, " or ") + " yet"
		}
		r.note("the assumption of line %d %s %s, where it can be changed or removed%s",
			a.number, verb, position(written.Place.At()), remark)
	}
}
