package grammar

import (
	"slices"
	"strings"
)

// essence returns an action without the words that make no difference to what it clashes with.
func (l *lexicon) essence(whole *action) *action {
	a := *whole
	a.object.words, a.qualifiers = l.withoutControl(a.object.words), nil
	for _, q := range whole.qualifiers {
		switch {
		case a.negated:
		case q.preposition == "so" || q.preposition == "because":
			return &a
		case q.preposition == ":" && a.bounds != nil && a.has(":"):
			return &a // "four tabs: A, B, C and D" only spells the four out
		case l.manners[q.preposition]:
			continue
		}
		a.qualifiers = append(a.qualifiers, q)
	}
	return &a
}

// withoutControl reads "the Save button" as "Save".
func (l *lexicon) withoutControl(words []string) []string {
	if last := len(words) - 1; last > 0 && l.controls[words[last]] && l.IsVerb(words[last-1]) {
		return words[:last]
	}
	return words
}

func (a *action) has(preposition string) bool {
	return slices.ContainsFunc(a.qualifiers, func(q qualifier) bool { return q.preposition == preposition })
}

// filling is one place in an action, and what the action puts there.
type filling struct {
	// slot spells all the rest of the action.
	slot   string
	filler []string
	// sole is true when the place holds nothing else, by its nature or because of "only".
	sole bool
}

// fillings returns each place of an action that another could fill differently.
func (l *lexicon) fillings(a *action) (all []filling) {
	if a.negated || a.bounds != nil {
		return nil
	}
	rest, restricted := withoutOnly(a.qualifiers)
	object := join(a.object.words...)
	add := func(place string, others []qualifier, filler []string, sole bool) {
		slot := []string{a.verb, a.scope, place}
		for _, q := range others {
			if len(q.words) > 0 {
				slot = append(slot, q.key())
			}
		}
		all = append(all, filling{strings.Join(slot, "|"), filler, sole})
	}
	if a.verb == "set" {
		add(object, rest, slices.Concat(strings.Fields(a.value), a.only), a.only != nil)
		return all
	}
	for i, q := range rest {
		preposition := pick(q.preposition == "using", "with", q.preposition)
		others := slices.Concat(rest[:i], rest[i+1:])
		single := l.slots[join(a.verb, preposition)]
		if single && a.verb == "sort" {
			others = slices.DeleteFunc(others, func(q qualifier) bool { return q.preposition == "in" || q.preposition == "from" })
		}
		if object != "" || single {
			add(object+"|"+preposition, others, q.words, single || i == restricted)
		}
	}
	filler, sole := a.object.words, a.only != nil || restricted == len(rest)
	if a.only != nil {
		filler = a.only
	}
	switch {
	case a.verb == "allow" && len(rest) > 0 && rest[0].preposition == "to":
		add("who", rest, filler, sole)
	case len(filler) > 1:
		last := len(filler) - 1
		add("kind of "+filler[last], rest, slices.DeleteFunc(slices.Clone(filler), func(word string) bool { return word == filler[last] }), sole)
	}
	return all
}

// withoutOnly also returns which qualifier "only" restricts: their number for the object, and -1 for nothing.
func withoutOnly(qualifiers []qualifier) (rest []qualifier, restricted int) {
	at := slices.IndexFunc(qualifiers, func(q qualifier) bool { return q.preposition == "only" || q.preposition == "exclusively" })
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
	telling := func(words []string) []string {
		return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return l.vague[word] || l.prepositions[word] })
	}
	a, b = telling(a), telling(b)
	isShared := func(word string) bool {
		// "Admin" is "administrator", and "created" is "creation".
		const stem = 5
		return slices.ContainsFunc(b, func(other string) bool {
			return word == other || len(word) >= stem && len(other) >= stem && word[:stem] == other[:stem]
		})
	}
	return len(a) > 0 && len(b) > 0 && !slices.ContainsFunc(a, isShared)
}

// findRivalFillers calls found for each pair of actions that fill one place differently, where it holds only one.
func (l *lexicon) findRivalFillers(actions []*action, found func(a, b int), tooMany func(int)) {
	type entry struct {
		filling
		action int
	}
	all, sole := map[string][]entry{}, map[string][]entry{}
	for i, a := range actions {
		for _, f := range l.fillings(a) {
			all[f.slot] = append(all[f.slot], entry{f, i})
			if f.sole {
				sole[f.slot] = append(sole[f.slot], entry{f, i})
			}
		}
	}
	for slot, some := range sole {
		if len(some)*len(all[slot]) > mostPairs {
			tooMany(some[0].action)
			continue
		}
		for _, a := range some {
			for _, b := range all[slot] {
				if l.comparable(actions[a.action], actions[b.action]) && l.differ(a.filler, b.filler) {
					found(a.action, b.action)
				}
			}
		}
	}
}
