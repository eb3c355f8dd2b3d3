package vocab

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Sources is where the features in scope have their terms.
type Sources struct {
	files []*modelfile.Vocabulary
	// InModels has only ids. A drafted term must not take the place of one.
	InModels []Term
}

// SourcesOf keeps what it needs of a corpus, so that the rest can be let go.
func SourcesOf(c *corpus.Corpus) Sources {
	s := Sources{files: c.VocabulariesInScope}
	for _, f := range c.Features {
		for _, t := range f.Model.Terms {
			if f.InScope {
				s.InModels = append(s.InModels, Term{ID: ID(t.Name)})
			}
		}
	}
	return s
}

// Declared merges the vocabularies by id, and returns their faults.
func (s Sources) Declared() (terms []Term, faults finding.List) {
	firsts := map[string]*modelfile.Term{}
	for _, file := range s.files {
		faults = append(faults, file.Findings...)
		for _, t := range file.Terms {
			switch first := firsts[t.Name]; {
			case t.Domain == nil:
			case first == nil:
				firsts[t.Name] = t
				terms = append(terms, exchanged(t))
			case !first.Domain.Equal(t.Domain):
				faults.Add(report.TermCollision, t.Place.AtKey(),
					"term "+finding.Quote(t.Name)+" is already declared with another domain", t.Name)
			}
		}
	}
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.ID, b.ID) })
	return terms, faults
}

func exchanged(t *modelfile.Term) Term {
	term := Term{
		ID: ID(t.Name), Label: t.Name, Definition: t.Definition.Text, Domain: DomainOf(t.Domain),
		Broader: tomlfile.Texts[ID](t.Broader), Deprecated: t.Deprecated, ReplacedBy: ID(t.ReplacedBy),
	}
	labels := t.Labels
	if len(labels) > 0 && labels[0].Place.Key == "label" {
		term.Label, labels = labels[0].Text, labels[1:]
	}
	term.AltLabels = tomlfile.Texts[string](labels)
	term.Domain.Kind = t.Kind // an entity's domain is a boolean's
	return term
}
