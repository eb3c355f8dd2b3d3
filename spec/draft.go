package spec

import (
	"errors"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording/grammar"
)

// Draft returns the edits that give each requirement in scope a model entry, if it has none,
// read from its wording. They only append. With an error, there are no edits.
func Draft(files fs.FS, options Options) ([]Edit, error) {
	l := loadModels(files, options)
	if err := faultsOf(l.findings, scopeFaults...); err != nil {
		return nil, err
	}
	chosen, whole := map[string]bool{}, Options{All: true, Root: options.Root}
	for _, f := range l.features {
		if f.inScope {
			chosen[f.specPath], whole.Specs = true, append(whole.Specs, f.specPath)
		}
	}
	// A term's domain depends on every sentence that tests it, in scope or not.
	if len(chosen) < len(l.features) {
		l = loadModels(files, whole)
	}
	// Any of these may declare a term that a draft would declare again, differently.
	unreadable := faultsOf(l.vocabulary.findings, report.VocabInvalid)
	for _, f := range l.features {
		if f.model.refused {
			unreadable = errors.Join(unreadable, faultsOf(f.model.findings, report.ModelInvalid))
		}
	}
	if unreadable != nil {
		return nil, unreadable
	}

	d := newDrafter(l, chosen)
	var edits []Edit
	for _, f := range l.features {
		if len(d.entries[f]) == 0 {
			continue
		}
		// model.toml would be this feature's only for as long as it has the folder to itself.
		if !f.model.exists && f.stem != "" {
			f.model.path = f.stem + "." + modelName
		}
		added := d.write(f)
		edit, err := l.editModel(f, []source.Change{{Start: math.MaxInt, End: math.MaxInt, Text: added}})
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
	*loader
	*grammar.Model
	entries map[*feature][]draftEntry
	// drafted holds the effects of those entries, and modelled a requirement for each effect in the wording of the others.
	drafted  map[intentions.Effect]bool
	modelled map[intentions.Effect]*requirement
	// labelOwners keeps two terms from sharing a label.
	labelOwners map[string]guard.Term
}

type draftEntry struct {
	*requirement
	clauses []draftClause
	unclear []string
}

type draftClause struct {
	when    string
	effects []intentions.Effect
}

func newDrafter(l *loader, chosen map[string]bool) *drafter {
	d := &drafter{
		loader: l, Model: l.wording().Model, entries: map[*feature][]draftEntry{},
		drafted: map[intentions.Effect]bool{}, modelled: map[intentions.Effect]*requirement{}, labelOwners: map[string]guard.Term{},
	}
	for _, t := range l.terms.byName {
		for _, label := range t.labels {
			d.labelOwners[labelKey(label.Text)] = guard.Term(t.name())
		}
	}
	for i, r := range l.wording().requirements {
		f, clauses := l.featureNamed(r.Feature), d.Requirements[i].Clauses
		_, entered := slices.BinarySearchFunc(f.model.entries, r.Requirement, func(e modelEntry, id string) int { return strings.Compare(e.place.Key, id) })
		isNew := chosen[f.specPath] && !entered && f.byID[r.Requirement] == r
		if isNew {
			d.entries[f] = append(d.entries[f], d.entryFor(r, clauses))
		}
		for _, c := range clauses {
			for _, effect := range c.Effects {
				if d.drafted[effect] = d.drafted[effect] || isNew; l.rulesOf[r] != nil && d.modelled[effect] == nil {
					d.modelled[effect] = r
				}
			}
		}
	}
	return d
}

// entryFor joins the effects that have one guard, unless they clash, as the steps of a sequence may.
func (d *drafter) entryFor(r *requirement, clauses []grammar.Clause) draftEntry {
	entry := draftEntry{requirement: r}
	for _, c := range clauses {
		when := d.Written(c)
		entry.unclear = slices.Compact(append(entry.unclear, c.Unclear()...))
		for _, effect := range c.Effects {
			clashes := func(other intentions.Effect) bool { return slices.Contains(d.Clashes[effect], other) }
			i := slices.IndexFunc(entry.clauses, func(other draftClause) bool {
				return other.when == when && !slices.ContainsFunc(other.effects, clashes)
			})
			if i < 0 {
				i, entry.clauses = len(entry.clauses), append(entry.clauses, draftClause{when: when})
			}
			if !slices.Contains(entry.clauses[i].effects, effect) {
				entry.clauses[i].effects = append(entry.clauses[i].effects, effect)
			}
		}
	}
	if len(clauses) == 0 {
		entry.unclear = []string{"the whole sentence"}
		entry.clauses = []draftClause{{when: unreadCondition, effects: []intentions.Effect{intentions.Effect("unread_" + r.digest()[:6])}}}
	}
	return entry
}

// unreadCondition keeps a sentence that was not understood from seeming to apply always.
const unreadCondition = "unread-condition"
