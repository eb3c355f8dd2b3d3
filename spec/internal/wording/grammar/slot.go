package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// filling is one place in an action, and what the action puts there.
type filling struct {
	// slot spells all the rest of the action.
	slot   string
	filler []string
	// sole is true when the place holds nothing else, by its nature or because of "only".
	sole bool
	// values is true for the values of an attribute, which are names and match word for word.
	values bool
}

// appendFillings adds each place of an action that another could fill differently.
func (l *lexicon) appendFillings(all []filling, a *action) []filling {
	a = untimed(a)
	if a.negated || a.bounds != nil && a.only == nil {
		return all
	}
	if a.bounds != nil {
		return append(all, filling{a.verb + "|" + a.scope + "|kind of " + join(a.object.words...), a.only, true, false})
	}
	rest, restricted := l.withoutOnly(a.qualifiers)
	verb, object := cmp.Or(l.slotSynonyms[a.verb], a.verb), join(a.object.words...)
	add := func(place string, others []qualifier, filler []string, sole bool) {
		slot := append(make([]string, 0, 64), verb, "|", a.scope, "|", place)
		for _, q := range others {
			if len(q.words) > 0 {
				slot = append(slot, "|", q.preposition)
			}
			for _, word := range q.words {
				slot = append(slot, " ", word)
			}
		}
		all = append(all, filling{strings.Join(slot, ""), filler, sole, a.verb == "set"})
	}
	if a.verb == "set" {
		values := slices.Concat(strings.Fields(a.value), a.only)
		for i, word := range values {
			values[i] = l.asValue(word)
		}
		add(object, rest, values, a.only != nil)
		return all
	}
	for i, q := range rest {
		q.words = l.usualName(q.words)
		place, single := l.placeOf(a.verb, q)
		others := append(append(make([]qualifier, 0, 8), rest[:i]...), rest[i+1:]...)
		notation := l.notationOf(a.verb, q)
		if single || notation != "" {
			// What follows the filler may only give its details, as in "with bcrypt at a cost of 12".
			isDetail := func(q qualifier) bool { return l.details[q.preposition] }
			others = slices.Concat(rest[:i], slices.DeleteFunc(others[i:], isDetail))
		}
		if notation != "" {
			add(object+"|notation "+notation, others, q.words, true)
		}
		// "In UTC" is no place.
		if object == "" && !single || notation != "" && place == "in" {
			continue
		}
		if single && l.isLoose(q) {
			add(object+"|loosely "+place, others, q.words, i == restricted)
			if i != restricted {
				continue
			}
		}
		add(object+"|"+place, others, q.words, single || i == restricted)
	}
	filler, sole := a.object.words, a.only != nil || restricted == len(rest)
	if a.only != nil {
		filler = a.only
	}
	// A list that shares a member with a closed one is a list of the same things.
	for member := range a.listed {
		add("listed with "+member, nil, filler, sole && len(rest) == 0)
	}
	if family := l.familyOf(filler); family != "" {
		add("member of "+family, rest, filler, sole)
	}
	switch {
	case a.verb == "allow" && len(rest) > 0 && rest[0].preposition == "to":
		add("who", rest, l.usualName(filler), sole)
	case len(filler) > 1:
		last := len(filler) - 1
		sole = sole || a.verb == "use" && l.singleKinds[filler[last]]
		kinds := slices.DeleteFunc(slices.Clone(filler), func(word string) bool { return word == filler[last] })
		add("kind of "+filler[last], rest, kinds, sole)
	}
	return all
}

// asValue gives a state the one name that an action's value has for it.
func (l *lexicon) asValue(word string) string {
	return cmp.Or(l.states[word].opposite, l.states[word].value, word)
}

// withoutOnly also returns which qualifier "only" restricts: their number for the object, and -1 for nothing.
func (l *lexicon) withoutOnly(qualifiers []qualifier) (rest []qualifier, restricted int) {
	isOnly := func(q qualifier) bool { return l.restricting[q.preposition] }
	at := slices.IndexFunc(qualifiers, isOnly)
	if at < 0 {
		return qualifiers, -1
	}
	rest = slices.Concat(qualifiers[:at], qualifiers[at+1:])
	if at == len(rest) && at > 0 && rest[0].preposition != "to" {
		return rest, at - 1
	}
	return rest, at
}

// differ reports whether two fillers surely name different things.
func (l *lexicon) differ(a, b []string) bool {
	for i := 0; len(a) == len(b) && i < len(a); i++ {
		if l.areOtherSides(a[i], b[i]) || a[i] != b[i] && l.scales[a[i]] != "" && l.scales[a[i]] == l.scales[b[i]] {
			return true
		}
	}
	a, b = l.telling(a), l.telling(b)
	last := len(a) - 1
	if last > 0 && len(b) == len(a) && slices.Equal(a[:last], b[:last]) && english.IsDigit(a[last][0]) {
		return a[last] != b[last] // AES-128 and AES-256
	}
	isShared := func(word string) bool {
		// "Admin" is "administrator", and "created" is "creation".
		const stem = 5
		return slices.ContainsFunc(b, func(other string) bool {
			if l.families[word] == other || l.families[other] == word {
				return true
			}
			return word == other || len(word) >= stem && len(other) >= stem && word[:stem] == other[:stem]
		})
	}
	return len(a) > 0 && len(b) > 0 && !slices.ContainsFunc(a, isShared)
}

// telling leaves out the words that anything may answer to, such as "data", "valid" and "shared".
func (l *lexicon) telling(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return l.isQuality(word) && !l.people[word] || l.vague[word] || l.prepositions[word]
	})
}

func (l *lexicon) isQuality(word string) bool {
	return l.states[word].value != "" || english.HasSuffix(word, "ed", "able", "ible", "ant", "ous")
}

func (l *lexicon) areOtherSides(a, b string) bool {
	first, second := l.states[a], l.states[b]
	return first.value != "" && first.value == second.value && first.opposite != second.opposite
}

// excludes reports whether a sole filler leaves no room for another.
func (l *lexicon) excludes(sole, other filling) bool {
	if !sole.values {
		return l.differ(sole.filler, other.filler) && !l.mayBelong(other.filler, sole.filler)
	}
	isUnlisted := func(word string) bool { return word != "or" && word != "and" && !slices.Contains(sole.filler, word) }
	return slices.ContainsFunc(other.filler, isUnlisted)
}

// mayBelong reports whether some people may be part of a group, as nurses are of the staff.
func (l *lexicon) mayBelong(people, group []string) bool {
	isOutsider := func(word string) bool { return l.outsiders[word] }
	return l.groups[group[len(group)-1]] && !slices.ContainsFunc(people, isOutsider)
}

// findRivalFillers calls found for each pair of actions that fill one place differently, where it holds only one.
func (l *lexicon) findRivalFillers(actions []*action, found func(a, b int), tooMany func(int)) {
	// owners has the action of each filling.
	fillings, owners := make([]filling, 0, 2*len(actions)), make([]int, 0, 2*len(actions))
	for i, a := range actions {
		for fillings = l.appendFillings(fillings, a); len(owners) < len(fillings); {
			owners = append(owners, i)
		}
	}
	// Few slots have a sole filler, and only those are filed.
	sole, all := map[string][]int{}, map[string][]int{}
	for i, f := range fillings {
		if f.sole {
			sole[f.slot] = append(sole[f.slot], i)
		}
	}
	for i, f := range fillings {
		if sole[f.slot] != nil {
			all[f.slot] = append(all[f.slot], i)
		}
	}
	for slot, some := range sole {
		if len(some)*len(all[slot]) > mostPairs {
			tooMany(owners[some[0]])
			continue
		}
		for _, a := range some {
			for _, b := range all[slot] {
				if l.comparable(actions[owners[a]], actions[owners[b]]) && l.excludes(fillings[a], fillings[b]) {
					found(owners[a], owners[b])
				}
			}
		}
	}
}
