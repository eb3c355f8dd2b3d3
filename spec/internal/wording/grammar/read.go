// Package grammar reads requirements written in English, by fixed rules, as guards and effects.
//
// What it gives is a guess. It prefers to miss a conflict rather than to invent
// one: whatever it does not understand overlaps or clashes with as little as possible.
package grammar

import (
	"slices"
	"sync"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/parallel"
)

// Pattern is a requirement's EARS form.
type Pattern string

// The patterns.
const (
	Ubiquitous  Pattern = "ubiquitous"
	EventDriven Pattern = "event-driven"
	StateDriven Pattern = "state-driven"
	Unwanted    Pattern = "unwanted-behavior"
	Optional    Pattern = "optional-feature"
	Complex     Pattern = "complex"
	Unparsed    Pattern = "unparsed"
)

// Model is what a project's sentences seem to say.
type Model struct {
	// Requirements has an entry for each text.
	Requirements []Requirement
	// Clashes is symmetric, and each list is in byte order.
	Clashes map[intentions.Effect][]intentions.Effect
	// Uncompared holds an effect of each group that had too many variants to compare.
	Uncompared map[intentions.Effect]bool
	terms      *termMaker
}

// Requirement is the reading of one text. It has no clauses when the text could not be parsed.
type Requirement struct {
	Pattern Pattern
	Clauses []Clause
	// TooLong is true when the text, or a sentence of it, was left out for its length.
	TooLong bool
}

// Clause is some effects and the condition under which they are demanded.
type Clause struct {
	// Words is the part of the text that it was read from.
	Words   string
	Effects []intentions.Effect
	when    condition
	actions []action
}

// Unclear returns the conditions that were not understood.
func (c Clause) Unclear() (words []string) {
	c.when.eachTest(func(t *test) {
		if t.unclear || builtIn().isElaborate(t) {
			words = append(words, t.words)
		}
	})
	return words
}

// Guard returns a clause's condition, or nil when it compares a term with a value that the term cannot have.
func (m *Model) Guard(c Clause) *guard.Guard { return m.terms.translate(c.when).guard() }

// Written returns a clause's condition in the guard language and in the order of its sentence,
// or "" when it always applies.
func (m *Model) Written(c Clause) string { return m.terms.translate(c.when).String() }

// Terms returns the terms of a clause's condition in the order they are written, repeats included.
func (m *Model) Terms(c Clause) []guard.Term { return m.terms.translate(c.when).appendTerms(nil) }

// UnclearTerms returns the terms that stand for the parts of a clause's condition that were not understood.
func (m *Model) UnclearTerms(c Clause) (terms []guard.Term) {
	c.when.eachTest(func(t *test) {
		part := Clause{when: condition{connective: leaf, test: t}}
		// Any terms after the first are states that it implies.
		if own := m.Terms(part); part.Unclear() != nil && own != nil {
			terms = append(terms, own[0])
		}
	})
	return terms
}

// Inferred returns a term that the sentences need and the project does not declare, or nil.
func (m *Model) Inferred(name guard.Term) *Term { return m.terms.inferred[name] }

// Read reads all of a project's requirements together. Each text belongs to the feature at the same index.
// A declared term may lack a domain; its name is then only kept free.
func Read(texts, features []string, declared []Term) *Model {
	g := newGlossary(builtIn(), declared)
	model := &Model{Requirements: make([]Requirement, len(texts))}
	parallel.Each(len(texts), func(i int) { model.Requirements[i] = g.read(texts[i], features[i]) })

	var conditions []*condition
	for _, r := range model.Requirements {
		for i := range r.Clauses {
			conditions = append(conditions, &r.Clauses[i].when)
		}
	}
	// Clashes depend on the conditions as they were read, and making the terms rewrites some.
	model.findClashes(g.lexicon)
	model.terms = makeTerms(g, conditions)
	return model
}

// Past these a text is no sentence that anyone reads, and is left unparsed.
const (
	longestText     = 20_000
	longestSentence = 250
)

// tokenRoom serves one text after another, since a reading keeps no token.
var tokenRoom = sync.Pool{New: func() any { return new(tokens) }}

func (g *glossary) read(text, feature string) Requirement {
	if len(text) > longestText {
		return Requirement{Pattern: Unparsed, TooLong: true}
	}
	if english.IsForeign(text) {
		return Requirement{Pattern: Unparsed}
	}
	p := parser{lexicon: g.lexicon, text: text}
	room, _ := tokenRoom.Get().(*tokens)
	defer tokenRoom.Put(room)
	*room = appendTokens((*room)[:0], text)
	p.parse(g.reword(g.withoutAsides(*room)))
	r := Requirement{Pattern: patternOf(p.roles), TooLong: p.tooLong}
	markSequels(p.clauses)
	for _, c := range p.clauses {
		read := Clause{Words: c.words, when: c.when, actions: c.actions[:0]}
		given := g.elaborateParts(c.when)
		for _, a := range c.actions {
			a.given = given
			p.situate(&a, feature, c.when)
			if effect := intentions.Effect(a.name()); !slices.Contains(read.Effects, effect) {
				read.actions, read.Effects = append(read.actions, a), append(read.Effects, effect)
			}
		}
		if len(read.Effects) > 0 {
			r.Clauses = append(r.Clauses, read)
		}
	}
	if len(r.Clauses) == 0 {
		r.Pattern = Unparsed
	}
	return r
}

var patterns = map[role]Pattern{
	eventRole: EventDriven, stateRole: StateDriven, unwantedRole: Unwanted, optionalRole: Optional,
}

func patternOf(roles []role) Pattern {
	pattern := Ubiquitous
	for _, r := range roles {
		switch own := patterns[r]; {
		case own == "" || own == pattern:
		case pattern == Ubiquitous:
			pattern = own
		default:
			return Complex
		}
	}
	if pattern == Ubiquitous && slices.ContainsFunc(roles, func(r role) bool { return r != concessionRole }) {
		return StateDriven
	}
	return pattern
}

func (m *Model) findClashes(l *lexicon) {
	var actions []*action
	var effects []intentions.Effect
	firsts := make(map[intentions.Effect]*action, 2*len(m.Requirements))
	for _, r := range m.Requirements {
		for _, c := range r.Clauses {
			for i, effect := range c.Effects {
				first := firsts[effect]
				if first == nil {
					first = &c.actions[i]
					firsts[effect], actions, effects = first, append(actions, first), append(effects, effect)
				} else {
					first.absorb(&c.actions[i])
				}
				first.unconditional = first.unconditional || c.when.alwaysHolds()
			}
		}
	}
	m.Clashes, m.Uncompared = map[intentions.Effect][]intentions.Effect{}, map[intentions.Effect]bool{}
	l.findClashes(actions, func(i, j int) {
		a, b := effects[i], effects[j]
		m.Clashes[a], m.Clashes[b] = append(m.Clashes[a], b), append(m.Clashes[b], a)
	}, func(i int) { m.Uncompared[effects[i]] = true })
	for effect, others := range m.Clashes {
		slices.Sort(others)
		m.Clashes[effect] = slices.Compact(others)
	}
}
