package edit

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording/grammar"
)

// Draft returns the edits that give each requirement in scope a model entry, if it has none, read from its wording.
func Draft(tree source.Tree, conventions settings.Conventions, request discover.Request) ([]Edit, error) {
	p := load(tree, conventions, request)
	if p.scopeFault != nil {
		return nil, p.scopeFault
	}
	chosen := map[string]bool{}
	for _, f := range p.Features {
		chosen[f.Spec] = true
	}
	// A term's domain depends on every sentence that tests it, in scope or not.
	if len(chosen) < len(p.corpus.Features) {
		p = load(tree, settings.Conventions{}, discover.Request{All: true, Specs: slices.Sorted(maps.Keys(chosen))})
	}
	// Any of these may declare a term that a draft would declare again, differently.
	unreadable := errors.Join(p.corpus.Vocabulary.Findings.AsError(report.VocabInvalid), p.refusedModels())
	if unreadable != nil {
		return nil, unreadable
	}

	d := newDrafter(p, chosen)
	var edits []Edit
	for _, f := range p.corpus.Features {
		if len(d.entries[f]) == 0 {
			continue
		}
		for _, entry := range d.entries[f] {
			if taken := f.Model.Entry(entry.Subject.Requirement); taken != nil {
				return nil, fmt.Errorf("%s: the key that %s needs is held by the entry of a sentence that moved; "+
					"run `ears-sdd model sync` first", position(taken.Place.AtKey()), fullID(entry.Requirement))
			}
		}
		path, added := modelPath(f), d.write(f)
		edit, err := p.apply(path, source.Change{Start: math.MaxInt, End: math.MaxInt, Text: added})
		if err != nil {
			return nil, err
		}
		edit.Added, edit.Entries = strings.TrimLeft(added, "\n"), len(d.entries[f])
		edits = append(edits, edit)
	}
	return edits, nil
}

// drafter knows all the entries of one run, since an effect lists those it clashes with in any feature.
type drafter struct {
	*grammar.Model
	project project
	entries map[*corpus.Feature][]draftEntry
	// drafted holds the effects of those entries, and modelled a requirement for each effect in the wording of the others.
	drafted  map[intentions.Effect]bool
	modelled map[intentions.Effect]report.Subject
	// labelOwners keeps two terms from sharing a label.
	labelOwners map[string]guard.Term
}

type draftEntry struct {
	*corpus.Requirement
	clauses []draftClause
	terms   []guard.Term
	unclear []string
}

type draftClause struct {
	when    string
	effects []intentions.Effect
}

func newDrafter(p project, chosen map[string]bool) *drafter {
	d := &drafter{
		Model: wording.Read(p.Project).Model, project: p, entries: map[*corpus.Feature][]draftEntry{},
		drafted: map[intentions.Effect]bool{}, modelled: map[intentions.Effect]report.Subject{},
		labelOwners: map[string]guard.Term{},
	}
	for _, t := range p.Terms {
		for _, label := range t.Labels {
			d.labelOwners[modelfile.LabelKey(label.Text)] = guard.Term(t.Name)
		}
	}
	for i, r := range p.Requirements {
		f, id, clauses := p.corpus.Named(r.Feature), r.Subject.Requirement, d.Requirements[i].Clauses
		isNew := !r.Statement && chosen[f.SpecPath] && bindingOf(f, r.Requirement).Entry == nil && f.ByID[id] == r.Requirement
		if isNew {
			d.entries[f] = append(d.entries[f], d.entryFor(r.Requirement, clauses))
		}
		for _, c := range clauses {
			for _, effect := range c.Effects {
				d.drafted[effect] = d.drafted[effect] || isNew
				if _, known := d.modelled[effect]; r.Rules != nil && !known {
					d.modelled[effect] = r.Subject
				}
			}
		}
	}
	return d
}

// entryFor joins the effects that have one guard, unless they clash, as the steps of a sequence may.
func (d *drafter) entryFor(r *corpus.Requirement, clauses []grammar.Clause) draftEntry {
	entry := draftEntry{Requirement: r}
	for _, c := range clauses {
		when := d.Written(c)
		entry.terms = append(entry.terms, d.Terms(c)...)
		entry.unclear = slices.Compact(append(entry.unclear, c.Unclear()...))
		for _, effect := range c.Effects {
			clashes := func(other intentions.Effect) bool { return slices.Contains(d.Clashes[effect], other) }
			i := slices.IndexFunc(entry.clauses, func(other draftClause) bool {
				return other.when == when && !slices.ContainsFunc(other.effects, clashes)
			})
			if i < 0 {
				entry.clauses = append(entry.clauses, draftClause{when, []intentions.Effect{effect}})
			} else if !slices.Contains(entry.clauses[i].effects, effect) {
				entry.clauses[i].effects = append(entry.clauses[i].effects, effect)
			}
		}
	}
	if len(clauses) == 0 {
		entry.terms, entry.unclear = []guard.Term{resolve.UnreadCondition}, []string{"the whole sentence"}
		entry.clauses = []draftClause{
			{resolve.UnreadCondition, []intentions.Effect{intentions.Effect("unread_" + r.Stamp()[:6])}},
		}
	}
	return entry
}
