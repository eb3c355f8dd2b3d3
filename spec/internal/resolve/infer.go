package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// inferences holds the names of one namespace that take their type from their use.
type inferences map[string]*inference

type inference struct {
	// byKind holds the uses of each [guard.Kind]. That with the most wins, so the odd one out gets the finding.
	byKind [guard.Int + 1]uses
	kind   guard.Kind
	domain *guard.Domain
}

type uses struct {
	count int
	first site
	// literals has where each was first used.
	literals map[string]site
}

// site is the place of a use: part of a string or, with no end, a key.
type site struct {
	feature    *corpus.Feature
	place      *tomlfile.Place
	start, end int
	// order counts the uses of the name before this one.
	order int
}

func (s site) at() report.Location {
	if s.end == 0 {
		return s.place.AtKey()
	}
	return s.place.Within(s.start, s.end)
}

func (s site) asRelated(message string) []report.Related {
	return []report.Related{{Location: s.at(), Subject: report.Subject{Feature: s.feature.Name}, Message: message}}
}

func (all inferences) add(use guard.Use, where site) {
	name := all[string(use.Term)]
	if name == nil {
		name = &inference{}
		all[string(use.Term)] = name
	}
	where.start, where.end = use.Start, use.End
	where.order = name.byKind[guard.Bool].count + name.byKind[guard.Enum].count + name.byKind[guard.Int].count
	ofKind := &name.byKind[use.Kind]
	if ofKind.count == 0 {
		ofKind.first, ofKind.literals = where, map[string]site{}
	}
	ofKind.count++
	ofKind.addLiteral(use, where)
}

func (u *uses) addLiteral(use guard.Use, where site) {
	if _, seen := u.literals[use.Literal]; !seen && use.Kind != guard.Bool {
		u.literals[use.Literal] = where
	}
}

// settle gives each name its kind and domain.
func (all inferences) settle() {
	for _, name := range all {
		for kind, rival := range name.byKind {
			best := name.byKind[name.kind]
			if rival.count > best.count || rival.count == best.count && rival.first.order < best.first.order {
				name.kind = guard.Kind(kind)
			}
		}
		name.domain = guard.Infer(name.kind, slices.Collect(maps.Keys(name.uses().literals)))
	}
}

func (name *inference) uses() *uses { return &name.byKind[name.kind] }

// domainIn returns nil unless the name is inferred and the feature's model may use it.
func (all inferences) domainIn(f *corpus.Feature, name string) *guard.Domain {
	if all[name] == nil || !f.Model.Infer {
		return nil
	}
	return all[name].domain
}

// source returns the use that gives a name its type, or nil if it is not inferred.
func (all inferences) source(name string) []report.Related {
	if all[name] == nil {
		return nil
	}
	return all[name].uses().first.asRelated("where it is used as that type")
}

// inferrer pools the uses in all models, in scope or not.
type inferrer struct {
	terms   *termTable
	effects *effectTable
	// patterns holds the uses of names with `*`, and mentions the effects that are named outside any `then`.
	patterns, mentions []sited
}

type sited struct {
	guard.Use
	site
}

// infer completes both tables with the names that nobody declares, and returns those of the terms.
func infer(c *corpus.Corpus, terms *termTable, effects *effectTable) (inferred []*modelfile.Term) {
	terms.inferred, effects.inferred = inferences{}, inferences{}
	i := inferrer{terms: terms, effects: effects}
	for _, f := range c.Features {
		i.addModel(f)
	}
	for _, mention := range i.mentions {
		if effects.inferred[string(mention.Term)] == nil {
			i.addEffect(mention.Use, mention.site)
		}
	}
	terms.inferred.settle()
	effects.inferred.settle()
	effects.names = slices.AppendSeq(slices.Collect(maps.Keys(effects.declared)), maps.Keys(effects.inferred))
	slices.Sort(effects.names)
	effects.nearest = effects.Among(effects.names)

	// A pattern adds its values to the effects that it matches, and never decides their type.
	for _, pattern := range i.patterns {
		for _, match := range effects.matches(pattern.Term) {
			if name := effects.inferred[string(match)]; name != nil && name.kind == pattern.Kind {
				pattern.start, pattern.end = pattern.Start, pattern.End
				name.uses().addLiteral(pattern.Use, pattern.site)
			}
		}
	}
	if len(i.patterns) > 0 {
		effects.inferred.settle()
	}
	for name, effect := range effects.inferred {
		effects.Domains[intentions.Effect(name)] = effect.domain
	}
	terms.inferred.reportSimilar(terms.log, "term")
	effects.inferred.reportSimilar(terms.log, "effect")
	for _, name := range slices.Sorted(maps.Keys(terms.inferred)) {
		inferred = append(inferred, &modelfile.Term{Name: name, Domain: terms.inferred[name].domain})
	}
	return inferred
}

func (i *inferrer) addModel(f *corpus.Feature) {
	model := f.Model
	for at, entry := range model.Entries {
		if f.IsDormant(&model.Entries[at]) {
			continue
		}
		for _, clause := range entry.Clauses {
			i.addGuard(f, clause.When)
			i.addDemand(f, clause.Then)
		}
	}
	if !model.Infer {
		return
	}
	for _, written := range model.World.Guards() {
		i.addGuard(f, written)
	}
	for _, transition := range model.World.Transitions {
		for _, setting := range transition.Set {
			use := guard.Use{Term: guard.Term(setting.Place.Key), Kind: setting.Kind, Literal: setting.Text}
			i.addTerm(use, site{feature: f, place: setting.Place})
		}
	}
	var named []tomlfile.String
	for _, effect := range model.Effects {
		named = append(named, effect.ConflictsWith...)
	}
	for _, cover := range model.World.Covers {
		named = append(named, cover.Effects...)
	}
	for _, name := range named {
		i.mentions = append(i.mentions, sited{guard.Use{Term: guard.Term(name.Text)}, site{feature: f, place: name.Place}})
	}
}

func (i *inferrer) addGuard(f *corpus.Feature, written modelfile.Guard) {
	if f.Model.Infer && written.Syntax != nil {
		for _, use := range written.Syntax.Uses() {
			i.addTerm(use, site{feature: f, place: written.Place})
		}
	}
}

func (i *inferrer) addTerm(use guard.Use, where site) {
	if i.terms.byName[string(use.Term)] == nil {
		i.terms.inferred.add(use, where)
	}
}

func (i *inferrer) addDemand(f *corpus.Feature, written modelfile.Guard) {
	if written.Syntax == nil || !f.Model.Infer && !strings.Contains(written.Text, "*") ||
		i.effects.has(false, written.Text) {
		return
	}
	for _, use := range written.Syntax.Uses() {
		if where := (site{feature: f, place: written.Place}); use.Term.IsPattern() {
			i.patterns = append(i.patterns, sited{use, where})
		} else if f.Model.Infer {
			i.addEffect(use, where)
		}
	}
}

func (i *inferrer) addEffect(use guard.Use, where site) {
	if !i.effects.has(false, string(use.Term)) {
		i.effects.inferred.add(use, where)
	}
}
