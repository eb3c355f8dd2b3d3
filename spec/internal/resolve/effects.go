package resolve

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Effects is the project's one namespace of effects.
type Effects struct {
	// Domains has every effect, declared or inferred. The domain is nil where the declaration is faulty.
	Domains map[intentions.Effect]*guard.Domain
	clashes map[intentions.Effect][]intentions.Effect
}

// Clashes returns the effects that cannot hold together with the given one, in byte order.
func (e Effects) Clashes(effect intentions.Effect) []intentions.Effect {
	return slices.Clone(e.clashes[effect])
}

type effectTable struct {
	*log
	Effects
	// declared holds each effect's first declaration with a domain, or else its first.
	declared map[string]modelfile.Effect
	inferred inferences
	// names holds all effects in byte order, once inference is done.
	names   []string
	nearest func(name string) string
	// matching remembers the effects that each pattern matches. It is shared by all cores.
	matching sync.Map
}

func declareEffects(l *log, c *corpus.Corpus) *effectTable {
	t := &effectTable{log: l, declared: map[string]modelfile.Effect{}}
	t.Effects = Effects{map[intentions.Effect]*guard.Domain{}, map[intentions.Effect][]intentions.Effect{}}
	for _, f := range c.Features {
		for _, effect := range f.Model.Effects {
			switch first, known := t.declared[effect.Name]; {
			case !known, first.Domain == nil && !first.Faulty && (effect.Domain != nil || effect.Faulty):
				t.declared[effect.Name] = effect
			case first.Domain != nil && effect.Domain != nil && !first.Domain.Equal(effect.Domain):
				first.Faulty = true
				t.declared[effect.Name] = first
				added := t.Add(report.ModelTypeMismatch, effect.Place.AtKey(), "effect "+finding.Quote(effect.Name)+
					" is already declared with another domain, so no entry that names it is analysed", effect.Name)
				added.Feature = f.Name
				added.Related = []report.Related{{Location: first.Place.AtKey(), Message: "the first declaration"}}
			}
		}
	}
	for name, effect := range t.declared {
		t.Domains[intentions.Effect(name)] = nil
		if !effect.Faulty {
			t.Domains[intentions.Effect(name)] = cmp.Or(effect.Domain, guard.Boolean())
		}
	}
	return t
}

// matches returns the effects that a name with `*` stands for, in byte order.
func (t *effectTable) matches(pattern guard.Term) []guard.Term {
	if known, isKnown := t.matching.Load(pattern); isKnown {
		return known.([]guard.Term)
	}
	var matches []guard.Term
	for _, name := range t.names {
		if ok, _ := path.Match(string(pattern), name); ok { // a malformed pattern matches nothing
			matches = append(matches, guard.Term(name))
		}
	}
	t.matching.Store(pattern, matches)
	return matches
}

func (t *effectTable) declareClashes(c *corpus.Corpus) {
	for _, f := range c.Features {
		for _, effect := range f.Model.Effects {
			faults := 0
			for _, other := range effect.ConflictsWith {
				before := len(t.List)
				t.declareClash(f, effect, other)
				faults += len(t.List) - before
				if faults > finding.MostListed {
					t.List = t.List[:before]
				}
			}
			t.NoteMore(faults - finding.MostListed)
		}
	}
	for effect, others := range t.clashes {
		slices.Sort(others)
		t.clashes[effect] = slices.Compact(others)
	}
}

func (t *effectTable) declareClash(f *corpus.Feature, effect modelfile.Effect, other tomlfile.String) {
	a, b, owner := intentions.Effect(effect.Name), intentions.Effect(other.Text), report.Subject{Feature: f.Name}
	for _, side := range []intentions.Effect{a, b} {
		if domain := t.Domains[side]; domain != nil && domain.Kind() != guard.Bool {
			added := t.AddAbout(owner, report.ModelTypeMismatch, other.Place.At(),
				finding.Quote(side)+" has values, and `conflicts_with` is only for booleans", effect.Name, other.Text)
			added.Related = t.inferred.source(string(side))
			return
		}
	}
	t.clashes[a] = append(t.clashes[a], b)
	t.clashes[b] = append(t.clashes[b], a)
	t.use(f.Model.Infer, other, owner, effect.Name)
}

// has reports whether a file may name an effect, given whether it may name the inferred ones.
func (t *effectTable) has(infers bool, name string) bool {
	_, declared := t.declared[name]
	return declared || infers && t.inferred[name] != nil
}

// use reports a name that is no effect, and returns whether it may be used.
func (t *effectTable) use(infers bool, name tomlfile.String, subject report.Subject, identity string) bool {
	return t.has(infers, name.Text) || t.excuseUndeclared(name.Text, name.Place.At, subject, identity)
}

// excuseUndeclared returns true if the effect may be declared where that could not be read, and otherwise reports it.
func (t *effectTable) excuseUndeclared(
	name string, at func() report.Location, subject report.Subject, identity string,
) bool {
	if t.maybeDeclared[name] || !t.config.Enabled(report.Constraints) {
		return true
	}
	added := t.Add(report.ModelEffectUndeclared, at(),
		"effect "+finding.Quote(name)+" is not declared under [effects] in any model", identity, name)
	added.Subject = subject
	if t.inferred[name] != nil {
		added.Message += "; other models infer it, as this one can with `infer = true`"
	} else {
		finding.Suggest(added, t.nearest(name))
	}
	return false
}
