package resolve

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// Effects is the project's one namespace of effects.
type Effects struct {
	Declared map[intentions.Effect]bool
	clashes  map[intentions.Effect][]intentions.Effect
}

// Clashes returns the effects that cannot hold together with the given one, in byte order.
func (e Effects) Clashes(effect intentions.Effect) []intentions.Effect {
	return slices.Clone(e.clashes[effect])
}

type effectTable struct {
	*log
	Effects
	nearest func(name string) string
}

func declareEffects(l *log, c *corpus.Corpus) *effectTable {
	t := &effectTable{log: l, Effects: Effects{map[intentions.Effect]bool{}, map[intentions.Effect][]intentions.Effect{}}}
	var names []string
	for _, f := range c.Features {
		for _, effect := range f.Model.Effects {
			t.Declared[intentions.Effect(effect.Name)] = true
			names = append(names, effect.Name)
		}
	}
	slices.Sort(names)
	t.nearest = l.Among(slices.Compact(names))

	for _, f := range c.Features {
		for _, effect := range f.Model.Effects {
			t.declareClashes(f.Name, effect)
		}
	}
	for effect, others := range t.clashes {
		slices.Sort(others)
		t.clashes[effect] = slices.Compact(others)
	}
	return t
}

func (t *effectTable) declareClashes(feature string, effect modelfile.Effect) {
	undeclared := 0
	for _, other := range effect.ConflictsWith {
		a, b := intentions.Effect(effect.Name), intentions.Effect(other.Text)
		t.clashes[a] = append(t.clashes[a], b)
		t.clashes[b] = append(t.clashes[b], a)
		if undeclared < finding.MostListed {
			t.use(other.Text, other.Place.At, report.Subject{Feature: feature}, effect.Name)
		}
		if !t.mayUse(other.Text) {
			undeclared++
		}
	}
	t.NoteMore(undeclared - finding.MostListed)
}

func (t *effectTable) mayUse(name string) bool {
	return t.Declared[intentions.Effect(name)] || t.maybeDeclared[name] || !t.config.Enabled(report.Constraints)
}

// use reports a name that no model declares, and returns whether it may be used.
func (t *effectTable) use(name string, at func() report.Location, subject report.Subject, identity string) bool {
	if t.mayUse(name) {
		return true
	}
	added := t.Add(report.ModelEffectUndeclared, at(),
		"effect "+finding.Quote(name)+" is not declared under [effects] in any model", identity, name)
	added.Subject = subject
	finding.Suggest(added, t.nearest(name))
	return false
}
