package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
)

// mostActivities keeps a guard short.
const mostActivities = 8

func (m *termMaker) makeStates(key facetKey, f *facet) {
	// flagged holds the values that are declared booleans, which the other values must still exclude.
	var untied, flagged []*test
	beside := map[*test]string{}
	for _, t := range f.tests {
		if _, seen := m.written[m.testKeyOf(t)]; seen {
			continue
		}
		if t.opposite == "" && t.facet == defaultFacet && (m.phases[t.value] || m.verbOfGerund(firstWord(t.value)) != "") {
			for _, name := range []string{key.thing, t.value} {
				if len(m.activities[name]) < mostActivities {
					m.activities[name] = append(m.activities[name], m.testKeyOf(t))
				}
			}
		}
		text, rest := m.tieState(t)
		if m.written[m.testKeyOf(t)] = text; text == "" {
			untied, beside[t] = append(untied, t), rest
		} else if f.values[t.value] && t.value != "" && !strings.Contains(text, "==") && len(flagged) < mostActivities {
			flagged = append(flagged, t)
		}
	}
	// An enum has room for each value and its opposite. Those past its limit are numbered instead.
	exclusive, numbers := map[string]bool{}, map[string]int{}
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
	enum := m.makeEnum(key, slices.DeleteFunc(slices.Clone(untied), func(t *test) bool { return !exclusive[t.value] }))
	flags, counter := map[string]string{}, ""
	if len(numbers) > 0 {
		domain, _ := guard.Integers(0, int64(len(numbers))) // it is not empty
		counter = m.declare(join(key.thing, key.facet, "number"), domain, "")
	}
	for _, t := range untied {
		text := fmt.Sprintf("%s == '%s'", enum, valueName(t))
		if number := numbers[valueName(t)]; number > 0 {
			text = fmt.Sprintf("%s == '%s' and %s == %d", enum, otherValue, counter, number)
		} else if !exclusive[t.value] {
			if flags[t.value] == "" {
				thing := pick(key.thing == modeThing, "", key.thing)
				flags[t.value] = m.declare(join(thing, t.value), guard.Boolean(), join(thing, pick(thing != "" && t.value != "", "is", ""), t.value))
			}
			text = pick(t.opposite != "", "not ", "") + flags[t.value]
		}
		for _, other := range flagged {
			if f.values[t.value] && t.value != "" {
				text += " and " + deny(m.written[m.testKeyOf(other)])
			}
		}
		m.written[m.testKeyOf(t)] = beside[t] + text
	}
}

func valueName(t *test) string { return slug(cmp.Or(t.opposite, t.value), '-') }

// tieState writes a state over a declared term. Failing that, rest is what a declared enum can still say of it.
func (m *termMaker) tieState(t *test) (text, rest string) {
	if len(m.declared) == 0 {
		return "", ""
	}
	full := *t
	full.thing = m.keyOf(t).thing
	for _, wording := range []*test{t, &full, {value: t.value}} {
		if tied := m.flags[m.gistOf(wording)]; tied.Term != nil && (wording.thing != "" || t.thing == "" || t.thing == modeThing) {
			tied.negated = tied.negated != (t.opposite != "")
			return tied.String(), ""
		}
	}
	enum := cmp.Or(m.enumFor(t), m.enumFor(&full))
	if enum == nil {
		return "", ""
	}
	// Each later draft has put its new values in a further enum, under the "other" of those before.
	for first, number := enum.Name, 2; enum != nil && enum.Domain != nil && enum.Domain.Kind() == guard.Enum; number++ {
		if value := m.declaredValue(enum, t); value != "" {
			return fmt.Sprintf("%s%s == %s", rest, enum.Name, value), ""
		}
		if _, isOpen := enum.Domain.ValueNamed(otherValue); isOpen {
			rest += fmt.Sprintf("%s == '%s' and ", enum.Name, otherValue)
		}
		enum = m.declared[guard.Term(fmt.Sprintf("%s-%d", first, number))]
	}
	return "", rest
}

func (m *termMaker) makeEnum(key facetKey, tests []*test) string {
	if len(tests) == 0 {
		return ""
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
