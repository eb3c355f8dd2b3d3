package resolve

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// termTable is the project's one namespace of terms.
type termTable struct {
	*log
	byName   map[string]*modelfile.Term
	sorted   []*modelfile.Term
	nearest  func(name string) string
	inferred inferences
	used     map[*modelfile.Term]bool
	// contested holds the terms that a feature declares with another domain than the one in use.
	contested map[declaration]bool
	// inVocabulary is true when some vocabulary file exists, and opaque when not even the words of one are known.
	inVocabulary, opaque bool
}

type declaration struct {
	feature *corpus.Feature
	term    *modelfile.Term
}

func byName(a, b *modelfile.Term) int { return strings.Compare(a.Name, b.Name) }

// declareTerms lets vocabularies go before models, since they say more about a term.
func declareTerms(l *log, c *corpus.Corpus) *termTable {
	t := &termTable{
		log: l, contested: map[declaration]bool{},
		byName: make(map[string]*modelfile.Term, len(c.Vocabulary.Terms)),
		used:   make(map[*modelfile.Term]bool, len(c.Vocabulary.Terms)),
	}
	declareVocabulary := func(file *modelfile.Vocabulary, owner *corpus.Feature) {
		t.inVocabulary = t.inVocabulary || file.Exists
		t.opaque = t.opaque || file.Refused && file.LostText == ""
		t.declare(file.Terms, owner)
	}
	declareVocabulary(c.Vocabulary, nil)
	for _, f := range c.Features {
		declareVocabulary(f.Vocabulary, f)
	}
	for _, f := range c.Features {
		t.declare(f.Model.Terms, f)
	}
	slices.SortFunc(t.sorted, byName) // each file's are in order already
	names := make([]string, len(t.sorted))
	for i, term := range t.sorted {
		names[i] = term.Name
	}
	t.nearest = l.Among(names)
	return t
}

func (t *termTable) declare(terms []*modelfile.Term, owner *corpus.Feature) {
	for _, term := range terms {
		switch first := t.byName[term.Name]; {
		case first == nil:
			t.byName[term.Name], t.sorted = term, append(t.sorted, term)
		case first.Domain == nil || term.Domain == nil || first.Domain.Equal(term.Domain):
		case t.config.UsesVocabulary():
			t.contested[declaration{owner, first}] = !t.config.KeepsMistyped
			added := t.Add(report.TermCollision, term.Place.AtKey(),
				"term "+finding.Quote(term.Name)+" is already declared with another domain", term.Name)
			added.Related = []report.Related{{Location: first.Place.AtKey(), Message: "the first declaration, which is used"}}
		}
	}
}

// domainIn returns nil where the term's domain is faulty, or the feature means another.
func (t *termTable) domainIn(f *corpus.Feature, term *modelfile.Term) *guard.Domain {
	if t.contested[declaration{f, term}] {
		return nil
	}
	return term.Domain
}

// mayBeDeclared reports whether a term is declared, or might be in a file that was refused.
func (t *termTable) mayBeDeclared(name string) bool {
	return t.byName[name] != nil || t.opaque || t.maybeDeclared[name]
}

// use notes that a guard, a tag or a transition names a term.
func (t *termTable) use(subject report.Subject, term *modelfile.Term, place *tomlfile.Place) {
	t.used[term] = true
	if term.Deprecated && t.config.Enabled(report.Vocabulary) {
		message := "term " + finding.Quote(term.Name) + " is deprecated"
		if term.ReplacedBy != "" {
			message += "; use " + finding.Quote(term.ReplacedBy)
		}
		t.AddAbout(subject, report.TermDeprecated, place.At(), message, term.Name)
	}
}

func (t *termTable) useTags(subject report.Subject, tags []tomlfile.String) {
	for _, tag := range tags {
		if term := t.byName[tag.Text]; term != nil {
			t.use(subject, term, tag.Place)
		} else if t.config.Enabled(report.Vocabulary) && (t.config.TagsRule || t.inVocabulary && !t.mayBeDeclared(tag.Text)) {
			added := t.AddAbout(subject, report.TermUndeclared, tag.Place.At(),
				"tag "+finding.Quote(tag.Text)+" is not a declared term", tag.Text)
			finding.Suggest(added, t.nearest(tag.Text))
		}
	}
}

// check looks at definitions, labels and the hierarchy.
func (t *termTable) check() {
	labelled := make(map[string]*modelfile.Term, len(t.sorted))
	var hierarchy []intentions.Precedence
	for _, term := range t.sorted {
		if definition := term.Definition; definition.Place != nil && strings.TrimSpace(definition.Text) == "" {
			t.Add(report.TermNoDefinition, definition.Place.At(),
				"term "+finding.Quote(term.Name)+" has a blank definition", term.Name)
		}
		t.checkLabels(term, labelled)
		for _, broader := range term.Broader {
			hierarchy = append(hierarchy, intentions.Precedence{
				Over: intentions.ID(broader.Text), Under: intentions.ID(term.Name),
			})
			if !t.mayBeDeclared(broader.Text) {
				added := t.Add(report.TermBroaderUndeclared, broader.Place.At(),
					"term "+finding.Quote(broader.Text)+" is not declared", term.Name, broader.Text)
				finding.Suggest(added, t.nearest(broader.Text))
			}
		}
	}
	// "Broader" is a ranking like precedence, and has its cycles found the same way.
	for _, id := range intentions.NewOrder(hierarchy).Among().OnCycles() {
		t.Add(report.VocabCycle, t.byName[string(id)].Place.AtKey(),
			"following `broader` from "+finding.Quote(id)+" leads back to it", string(id))
	}
}

func (t *termTable) checkLabels(term *modelfile.Term, labelled map[string]*modelfile.Term) {
	for _, label := range term.Labels {
		key := modelfile.LabelKey(label.Text)
		switch owner := labelled[key]; {
		case key == "" || owner == term:
		case owner == nil:
			labelled[key] = term
		default:
			added := t.Add(report.TermDuplicateLabel, label.Place.At(), fmt.Sprintf("%s labels both %s and %s",
				finding.Quote(label.Text), finding.Quote(owner.Name), finding.Quote(term.Name)), term.Name, key)
			added.Related = []report.Related{{Location: owner.Place.AtKey(), Message: "the other term"}}
		}
	}
}

// checkUnused counts a term as used when a narrower one is.
func (t *termTable) checkUnused() {
	pending := slices.Collect(maps.Keys(t.used))
	for i := 0; i < len(pending); i++ {
		for _, name := range pending[i].Broader {
			if broader := t.byName[name.Text]; broader != nil && !t.used[broader] {
				t.used[broader] = true
				pending = append(pending, broader)
			}
		}
	}
	user := "guard or tag"
	if t.config.TagsRule {
		user = "tag"
	}
	for _, term := range t.sorted {
		if !t.used[term] && (!t.maybeUsed[term.Name] || t.config.TagsRule) && term.Domain != nil {
			t.Add(report.TermUnused, term.Place.AtKey(), "no "+user+" uses term "+finding.Quote(term.Name), term.Name)
		}
	}
}
