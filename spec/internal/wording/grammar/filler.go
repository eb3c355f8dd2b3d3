package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// placeOf names the place that a qualifier fills in an action, and tells whether it has room for only one thing.
func (l *lexicon) placeOf(verb string, q qualifier) (place string, single bool) {
	slot := l.slots[verb+" "+q.preposition]
	if last := len(q.words) - 1; last >= 0 && l.forms[q.words[last]] {
		// "In JSON format" is no place. Of the formats to show in, only one such as "ISO 8601" rules out another.
		isPattern := strings.ContainsAny(join(q.words...), "/0123456789")
		if slot != "" || l.rendering[verb] && q.preposition == "in" && isPattern {
			return "as", true
		}
	}
	return cmp.Or(slot, q.preposition), slot != ""
}

// notationOf returns what "in UTC", "as JSON" or "in miles" is a choice of, or "".
func (l *lexicon) notationOf(verb string, q qualifier) string {
	if !l.rendering[verb] || q.preposition != "in" && q.preposition != "as" {
		return ""
	}
	name := join(slices.DeleteFunc(slices.Clone(q.words), func(word string) bool { return l.forms[word] })...)
	if notation := l.notations[name]; notation != "" {
		return notation
	}
	if unit, n := l.unitNamed(name); n > 0 && q.generic && unit.Dimension != "repeats" {
		return unit.Dimension
	}
	return ""
}

// usualName gives a filler that has several names the first of them.
func (l *lexicon) usualName(words []string) []string {
	name := join(words...)
	if usual := l.sameFillers[name]; usual != "" {
		return strings.Fields(usual)
	}
	if unit, n := l.unitNamed(name); n > 0 {
		return []string{unit.Name}
	}
	return words
}

// isLoose reports whether a qualifier only looks like a slot's filler: "in the background", "to prevent loss".
func (l *lexicon) isLoose(q qualifier) bool {
	if q.preposition == "to" && q.generic && len(q.words) > 1 && l.IsVerb(q.words[0]) {
		return true
	}
	// "As they occur" is a clause.
	if q.preposition == "as" && len(q.words) > 1 && (q.words[0] == "they" || q.words[0] == "it") {
		return true
	}
	// Whatever things are sorted by is definite.
	if q.preposition == "by" {
		return false
	}
	for start := range q.words {
		if l.looseFillers[join(q.words[start:]...)] {
			return true
		}
	}
	return false
}

// familyOf returns the kind of thing that every name in a list is, or "".
func (l *lexicon) familyOf(list []string) string {
	if len(list) == 0 {
		return ""
	}
	family := l.families[list[0]]
	isStranger := func(word string) bool { return word != "and" && word != "or" && l.families[word] != family }
	if slices.ContainsFunc(list, isStranger) {
		return ""
	}
	return family
}

func (l *lexicon) unitNamed(name string) (*english.Unit, int) {
	if l.units[name] == nil {
		return nil, 0
	}
	return l.readUnit(bareNoun(name))
}
