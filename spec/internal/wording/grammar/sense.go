package grammar

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// essence returns an action without the words that make no difference to what it clashes with.
func (l *lexicon) essence(whole *action) *action {
	if !l.hasIdleWords(whole) {
		return whole
	}
	a := *whole
	if means, isMeans := l.byMeans(whole); isMeans {
		whole, a = &means, means
	}
	if setting, isDefault := l.asDefault(whole); isDefault {
		whole, a = &setting, setting
	}
	// "Allow up to 5" sets the limit at 5.
	hasCeiling := len(a.bounds) == 1 && a.bounds[0].Relation == english.AtMost
	if a.verb == "allow" && !a.negated && hasCeiling && !slices.ContainsFunc(a.qualifiers, isDeadline) {
		a.bounds = []english.Bound{{Relation: english.Equal, Amount: a.bounds[0].Amount}}
	}
	a.object.words, a.qualifiers = l.withoutControl(a.object.words), nil
	for _, q := range whole.qualifiers {
		switch {
		case a.negated:
		case l.reasons[q.preposition]:
			return &a
		case q.preposition == ":" && len(q.words) > 0 && whole.isCount():
			// "Four tabs: A, B, C and D" spells the four out.
			if a.bounds[0].Relation == english.Equal {
				a.only = q.words
			}
			a.qualifiers = append(a.qualifiers, qualifier{preposition: ":"})
			return &a
		case a.verb == "set" && q.preposition == "for" && len(a.qualifiers) == 0 && len(q.words) > 0 && !q.universal:
			// "The timeout for uploads" is "the upload timeout".
			a.object.words = slices.Concat(q.words, a.object.words)
			continue
		case l.manners[q.preposition]:
			continue
		}
		a.qualifiers = append(a.qualifiers, q)
	}
	return &a
}

// hasIdleWords is false of the many actions that are their own essence.
func (l *lexicon) hasIdleWords(a *action) bool {
	mayBeIdle := func(q qualifier) bool {
		isPartOfName := a.verb == "set" && (q.preposition == "for" || isByDefault(q))
		return isPartOfName || l.reasons[q.preposition] || l.manners[q.preposition]
	}
	return a.verb == "use" || a.bounds != nil || len(l.withoutControl(a.object.words)) < len(a.object.words) ||
		slices.ContainsFunc(a.qualifiers, mayBeIdle)
}

func isByDefault(q qualifier) bool {
	return q.preposition == "by" && len(q.words) == 1 && q.words[0] == "default"
}

// asDefault reads "the timeout is 5 s by default" and "use the dark theme by default" as values of "the default X".
func (l *lexicon) asDefault(a *action) (action, bool) {
	setting, name := *a, a.object.words
	if a.negated || len(name) == 0 || !slices.ContainsFunc(a.qualifiers, isByDefault) {
		return setting, false
	}
	if a.verb == "use" && len(name) == 2 && l.singleKinds[name[1]] && len(l.telling(name[:1])) > 0 &&
		!l.looseFillers[name[0]] {
		setting.verb, setting.value, name = "set", name[0], name[1:]
	}
	setting.object.words = slices.Concat([]string{"default"}, name)
	setting.qualifiers = slices.DeleteFunc(slices.Clone(a.qualifiers), isByDefault)
	return setting, setting.verb == "set"
}

// asFloor reads "the minimum length is 8" as "the length is at least 8". It returns nil for any other action.
func (a *action) asFloor() *action {
	isMinimum := a.verb == "set" && len(a.object.words) > 1 && a.object.words[0] == "minimum"
	if !isMinimum || a.negated || len(a.bounds) != 1 || a.bounds[0].Relation != english.Equal {
		return nil
	}
	floor := *a
	floor.object.words = a.object.words[1:]
	floor.bounds = []english.Bound{{Relation: english.AtLeast, Amount: a.bounds[0].Amount}}
	return &floor
}

// byMeans reads "use bcrypt to hash passwords" and "use bcrypt for password hashing" as "hash passwords with bcrypt".
func (l *lexicon) byMeans(a *action) (action, bool) {
	if a.verb != "use" || len(a.qualifiers) != 1 || len(a.qualifiers[0].words) < 2 {
		return action{}, false
	}
	purpose, means := a.qualifiers[0], *a
	verb, object, last := purpose.words[0], purpose.words[1:], len(purpose.words)-1
	switch {
	case purpose.preposition == "to":
	case purpose.preposition != "for":
		return action{}, false
	case l.VerbOfGerund(verb) != "":
		verb = l.VerbOfGerund(verb)
	default:
		verb, object = l.VerbOfGerund(purpose.words[last]), purpose.words[:last]
	}
	means.verb, means.object = l.canonical(verb), nouns{words: object, generic: true}
	means.qualifiers = []qualifier{{"with", a.object}}
	return means, l.slots[join(means.verb, "with")] != ""
}

// withoutControl reads "the Save button" as "Save".
func (l *lexicon) withoutControl(words []string) []string {
	if last := len(words) - 1; last > 0 && l.controls[words[last]] {
		return words[:last]
	}
	return words
}

// isCount reports whether an action's one bound counts its object, which takeMeasure marks with a closing colon.
func (a *action) isCount() bool {
	last := len(a.qualifiers) - 1
	return len(a.bounds) == 1 && last >= 0 && a.qualifiers[last].preposition == ":" && len(a.qualifiers[last].words) == 0
}
