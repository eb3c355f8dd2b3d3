package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// mostActivities keeps a guard short.
const mostActivities = 8

func (m *termMaker) makeStates(key facetKey, f *facet) {
	untied, flagged := m.tieStates(key, f)
	exclusive, numbers := exclusiveValues(f, untied)
	enum := m.makeEnum(key, slices.DeleteFunc(slices.Clone(untied), func(t *test) bool { return !exclusive[t.value] }))
	var counter *Term
	if len(numbers) > 0 {
		domain, _ := guard.Integers(0, int64(len(numbers))) // it is not empty
		counter = m.declare(join(key.thing, key.facet, "number"), domain, "")
	}
	flags := map[string]*Term{}
	for _, t := range untied {
		parts := []formula{m.formulas[m.testKeyOf(t)]}
		switch number := numbers[valueName(t)]; {
		case number > 0:
			parts = append(parts, hasValue(enum, otherValue), compares(counter, english.Equal, guard.Value(number)))
		case exclusive[t.value]:
			parts = append(parts, hasValue(enum, valueName(t)))
		default:
			if flags[t.value] == nil {
				thing := pick(key.thing == modeThing, "", key.thing)
				label := join(thing, pick(thing != "" && t.value != "", "is", ""), t.value)
				flags[t.value] = m.declare(join(thing, t.value), guard.Boolean(), label)
			}
			parts = append(parts, holds(flags[t.value]).deniedIf(t.opposite != ""))
		}
		if f.values[t.value] && t.value != "" {
			for _, other := range flagged {
				parts = append(parts, not(other))
			}
		}
		m.formulas[m.testKeyOf(t)] = and(parts...)
	}
}

// tieStates gives each state what the declared terms can say of it, and returns those that need a new term as well.
// flagged holds the values that are declared booleans, which the other values must still exclude.
func (m *termMaker) tieStates(key facetKey, f *facet) (untied []*test, flagged []formula) {
	for _, t := range f.tests {
		if _, seen := m.formulas[m.testKeyOf(t)]; seen {
			continue
		}
		if t.opposite != "" {
			m.denials[testKey{facetKey: key, value: t.value}] = t.opposite
		}
		if t.opposite == "" && t.facet == defaultFacet && (m.phases[t.value] || m.VerbOfGerund(firstWord(t.value)) != "") {
			for _, name := range []string{key.thing, t.value} {
				if len(m.activities[name]) < mostActivities {
					m.activities[name] = append(m.activities[name], m.testKeyOf(t))
				}
			}
		}
		known, isWhole := m.tieState(t)
		m.formulas[m.testKeyOf(t)] = known
		isFlag := known.isBare() || known.connective == negation
		if !isWhole {
			untied = append(untied, t)
		} else if isFlag && f.values[t.value] && t.value != "" && len(flagged) < mostActivities {
			flagged = append(flagged, known)
		}
	}
	return untied, flagged
}

// exclusiveValues chooses the values of a new enum, which has room for each value and its opposite.
// Those past its limit are numbered instead.
func exclusiveValues(f *facet, untied []*test) (exclusive map[string]bool, numbers map[string]int) {
	exclusive, numbers = map[string]bool{}, map[string]int{}
	for _, t := range untied {
		switch {
		case !f.values[t.value] || t.value == "" || exclusive[t.value]:
		case len(exclusive) < guard.MaxEnumValues/2-1:
			exclusive[t.value] = true
		case numbers[valueName(t)] == 0:
			numbers[valueName(t)] = len(numbers) + 1
		}
	}
	named := slices.ContainsFunc(f.tests, func(t *test) bool { return t.named })
	if len(exclusive) == 1 && !named {
		clear(exclusive)
	}
	return exclusive, numbers
}

func valueName(t *test) string { return slug(cmp.Or(t.opposite, t.value), '-') }

// yieldsToEnum is true of a flag that only resembles a state, as timer-pause does "timer is paused",
// when an enum lists it.
func (m *termMaker) yieldsToEnum(tied flag, t *test) bool {
	enum := m.enumFor(t)
	if enum == nil || string(tied.Name) == identifier(join(t.thing, t.value), '-') {
		return false
	}
	_, listed := m.declaredValue(enum, t)
	return listed
}

// tieState returns what the declared terms say of a state, and whether that is all there is to say.
func (m *termMaker) tieState(t *test) (known formula, isWhole bool) {
	if len(m.declared) == 0 {
		return known, false
	}
	wordings := []*test{t}
	if fullName := m.keyOf(t).thing; fullName != t.thing {
		full := *t
		full.thing = fullName
		wordings = append(wordings, &full)
	}
	for _, wording := range append(wordings, &test{value: t.value}) {
		if wording.thing == "" && t.thing != "" && t.thing != modeThing {
			continue
		}
		if tied := m.flags[m.gistOf(wording)]; tied.Term != nil && !m.yieldsToEnum(tied, wording) {
			tied.negated = tied.negated != (t.opposite != "")
			return tied.formula(), true
		}
	}
	enum := m.enumFor(t)
	if enum == nil && len(wordings) > 1 {
		enum = m.enumFor(wordings[1])
	}
	if enum == nil {
		return known, false
	}
	// Each later draft has put its new values in a further enum, under the "other" of those before.
	for first, number := enum.Name, 2; enum != nil && enum.Domain != nil && enum.Domain.Kind() == guard.Enum; number++ {
		if value, listed := m.declaredValue(enum, t); listed {
			return and(known, compares(enum, english.Equal, value)), true
		}
		if _, isOpen := enum.Domain.ValueNamed(otherValue); isOpen {
			known = and(known, hasValue(enum, otherValue))
		}
		enum = m.declared[guard.Term(fmt.Sprintf("%s-%d", first, number))]
	}
	return known, false
}

func (m *termMaker) makeEnum(key facetKey, tests []*test) *Term {
	if len(tests) == 0 {
		return nil
	}
	var values []string
	for _, t := range tests {
		values = append(values, valueName(t))
	}
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	if !slices.Contains(values, otherValue) {
		values = append(values, otherValue)
	}
	domain, _ := guard.Enumeration(values) // they are distinct, and within the limit
	name := join(key.thing, pick(m.attributes[lastWord(key.thing)] && key.facet == defaultFacet, "", key.facet))
	return m.declare(name, domain, name)
}
