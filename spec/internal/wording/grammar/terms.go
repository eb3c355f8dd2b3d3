package grammar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
)

// otherValue stands, in an inferred enum, for every value that no sentence names.
const otherValue = "other"

// termMaker gives every test in a project its term. What a test becomes depends on the
// others: a thing with one known value is a boolean, and one with several an enum.
type termMaker struct {
	*glossary
	inferred map[guard.Term]*Term
	// formulas holds what each event and state that a sentence tests has become.
	formulas map[testKey]formula
	// longer leads from "door" to "garage door", when the project speaks of no other door.
	longer map[facetKey]string
	facets map[facetKey]*facet
	// activities holds the states that an event can end, under their thing and under their own name.
	activities map[string][]testKey
	// denials leads from a state to the name of its opposite, where some sentence tests that.
	denials map[testKey]string
}

type facetKey struct {
	kind         testKind
	thing, facet string
}

type testKey struct {
	facetKey
	value, opposite string
}

// facet is all that a project says of one facet of a thing, of one quantity, or of one event.
type facet struct {
	key   facetKey
	tests []*test
	// values holds a state's values.
	// Those that one condition joins with "and" cannot exclude each other, and are false here.
	values map[string]bool
	scale  scale
}

func (m *termMaker) keyOf(t *test) facetKey {
	key := facetKey{t.kind, t.thing, t.facet}
	if t.kind == happening {
		return key
	}
	if longer := m.longer[key]; longer != "" {
		key.thing = longer
	}
	return key
}

func (m *termMaker) testKeyOf(t *test) testKey { return testKey{m.keyOf(t), t.value, t.opposite} }

func makeTerms(g *glossary, conditions []*condition) *termMaker {
	m := &termMaker{
		glossary:   g,
		facets:     map[facetKey]*facet{},
		longer:     map[facetKey]string{},
		activities: map[string][]testKey{},
		denials:    map[testKey]string{},
	}
	m.gather(conditions)
	m.tieModes(conditions)
	for _, f := range m.facets {
		for _, t := range f.tests {
			if t.vague && f.values[runningValue] {
				t.value = runningValue
			}
		}
	}
	m.findLongerNames()
	m.gather(conditions)
	for _, c := range conditions {
		m.freeJoinedValues(*c)
	}
	m.inferred, m.formulas = make(map[guard.Term]*Term, len(m.facets)), make(map[testKey]formula, len(m.facets))
	// States come first, so that an event never takes a state's name.
	for _, f := range slices.SortedFunc(maps.Values(m.facets), func(a, b *facet) int {
		if a.key.kind != b.key.kind {
			return cmp.Compare(b.key.kind, a.key.kind)
		}
		return cmp.Or(strings.Compare(a.key.thing, b.key.thing), strings.Compare(a.key.facet, b.key.facet))
	}) {
		switch key := f.key; key.kind {
		case happening:
			m.formulas[m.testKeyOf(f.tests[0])] = m.makeEvent(f.tests[0])
		case state:
			m.makeStates(key, f)
		case comparison:
			m.makeQuantity(key.thing, f)
		}
	}
	return m
}

func (m *termMaker) gather(conditions []*condition) {
	for _, f := range m.facets {
		f.tests = f.tests[:0]
		clear(f.values)
	}
	for _, c := range conditions {
		c.eachTest(func(t *test) {
			key := m.keyOf(t)
			f := m.facets[key]
			if f == nil {
				f = &facet{key: key}
				m.facets[key] = f
			}
			f.tests = append(f.tests, t)
			if t.kind == state {
				if f.values == nil {
					f.values = map[string]bool{}
				}
				f.values[t.value] = true
			}
		})
	}
	maps.DeleteFunc(m.facets, func(_ facetKey, f *facet) bool { return len(f.tests) == 0 })
}

// tieModes reads "guest mode is enabled" as "in guest mode", in a project that says both.
func (m *termMaker) tieModes(conditions []*condition) {
	modes := m.facets[facetKey{state, modeThing, defaultFacet}]
	if modes == nil {
		return
	}
	var tie func(c *condition)
	tie = func(c *condition) {
		for i := range c.parts {
			tie(&c.parts[i])
		}
		t := c.test
		if t == nil {
			return
		}
		for i := range t.implies {
			tie(&t.implies[i])
		}
		if name := strings.TrimSuffix(t.thing, " "+modeThing); t.value == enabledValue && modes.values[name] {
			inMode := test{kind: state, thing: modeThing, facet: defaultFacet, value: name, words: t.words}
			*c = inMode.condition().negatedIf(t.opposite != "")
		}
	}
	for _, c := range conditions {
		tie(c)
	}
}

func (m *termMaker) findLongerNames() {
	const ambiguous = ""
	for key, f := range m.facets {
		offer := func(name string, needsSharedValue bool) {
			shortKey := facetKey{key.kind, name, key.facet}
			short := m.facets[shortKey]
			isShared := func(t *test) bool { return short.values[t.value] }
			if short == nil || needsSharedValue && !slices.ContainsFunc(f.tests, isShared) {
				return
			}
			if other, taken := m.longer[shortKey]; taken && other != key.thing {
				m.longer[shortKey] = ambiguous
			} else {
				m.longer[shortKey] = key.thing
			}
		}
		// "While offline" is about whatever else can be offline. "Dark mode" is a mode's value, not its full name.
		for ending := key.thing; ending != "" && key.kind != happening; {
			_, ending, _ = strings.Cut(ending, " ")
			if ending != modeThing {
				offer(ending, ending == "")
			}
		}
		// "Alerts" may be short for "the alerts setting".
		for start := key.thing; f.values[enabledValue] && strings.Contains(start, " "); {
			start = start[:strings.LastIndexByte(start, ' ')]
			offer(start, true)
		}
	}
}

func (m *termMaker) freeJoinedValues(c condition) {
	first := map[facetKey]*test{}
	for _, part := range c.parts {
		m.freeJoinedValues(part)
		if t := part.test; c.connective == conjunction && t != nil && t.kind == state {
			key := m.keyOf(t)
			if other := first[key]; other == nil {
				first[key] = t
			} else if other.value != t.value {
				m.facets[key].values[t.value] = false
			}
		}
	}
}

// declare returns a new term, numbered if another has its name.
// A declared term of that name and domain is the same term.
func (m *termMaker) declare(words string, domain *guard.Domain, label string) *Term {
	stem := identifier(words, '-')
	name := guard.Term(stem)
	for number := 2; ; number++ {
		declared := m.declared[name]
		if declared != nil && declared.Domain != nil && declared.Domain.Equal(domain) && !domain.IsEvent() {
			return declared
		}
		if declared == nil && m.inferred[name] == nil {
			term := &Term{name, domain, []string{label}}
			m.inferred[name] = term
			return term
		}
		name = guard.Term(fmt.Sprintf("%s-%d", stem, number))
	}
}

func (f flag) formula() formula { return holds(f.Term).deniedIf(f.negated) }

func (m *termMaker) makeEvent(t *test) formula {
	if len(m.declared) == 0 {
		return holds(m.declare(t.thing, guard.Event(), t.words))
	}
	if declared := m.declared[guard.Term(identifier(t.thing, '-'))]; declared != nil && declared.Domain == guard.Event() {
		return holds(declared)
	}
	gist := m.gistOf(t)
	if tied := m.events[gist]; tied.Term != nil {
		return tied.formula()
	}
	event := holds(m.declare(t.thing, guard.Event(), t.words))
	if tied := m.flags[gist]; tied.Term != nil {
		return and(event, tied.formula())
	}
	return event
}
