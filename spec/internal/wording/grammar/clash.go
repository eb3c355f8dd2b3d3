package grammar

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// comparable reports whether two actions were understood, and bind the same party.
func (l *lexicon) comparable(a, b *action) bool {
	if a.opaque || b.opaque || a.isExceptionTo(b) || b.isExceptionTo(a) {
		return false
	}
	return mayCoincide(a, b) && a.scope == b.scope && l.sameActor(a, b) && !l.givesWayTo(a, b) && !l.givesWayTo(b, a)
}

// clashes reports whether nobody can do both.
func (l *lexicon) clashes(a, b *action) bool {
	if !l.comparable(a, b) {
		return false
	}
	if a.verb == "limit" && b.verb == "set" {
		a, b = b, a
	}
	if a.verb == "set" && b.verb == "limit" {
		return sameAttribute(a, b) && breaksLimit(a, b)
	}
	if a.negated {
		a, b = b, a
	}
	switch {
	case a.negated:
		return false
	case a.verb != b.verb:
		areOpposed := !b.negated && slices.Contains(l.opposites[a.verb], b.verb) && l.opposes(a, b)
		return areOpposed && !l.isUndoneBy(a, b) && !l.isUndoneBy(b, a)
	case b.negated && b.value == "" && b.bounds == nil:
		return (covers(b, a) || a.object.universal && covers(a, b)) && (!l.isDisguised(a) || l.isDisguised(b))
	case !sameAttribute(a, b):
		return false
	case a.verb == "mark" && !b.negated:
		return l.excludeEachOther(a.value, b.value)
	case a.value != "" && b.value != "":
		return (a.value == b.value) == b.negated
	case a.bounds == nil || b.bounds == nil:
		return false
	case !b.negated:
		return !compatible(slices.Concat(a.bounds, b.bounds)...)
	}
	// What is demanded lies wholly within what is forbidden.
	return !slices.ContainsFunc(b.bounds, func(forbidden english.Bound) bool {
		forbidden.Relation = forbidden.Relation.Complement()
		return compatible(append(slices.Clone(a.bounds), forbidden)...)
	})
}

// isDisguised reports whether an action handles its object only hashed, masked or the like.
func (l *lexicon) isDisguised(a *action) bool {
	disguises := func(n nouns) bool {
		return slices.ContainsFunc(n.words, func(word string) bool { return l.disguises[word] })
	}
	return disguises(a.object) || slices.ContainsFunc(a.qualifiers, func(q qualifier) bool { return disguises(q.nouns) })
}

// breaksLimit reports whether a quantity must go past its limit, or may not reach it.
func breaksLimit(quantity, limit *action) bool {
	if limit.negated || len(limit.bounds) != 1 {
		return false
	}
	if len(quantity.bounds) != 1 {
		// A range is past the limit when all of it is.
		ceiling := english.Bound{Relation: english.AtMost, Amount: limit.bounds[0].Amount}
		isRange := len(quantity.bounds) == 2 && !quantity.negated && limit.bounds[0].Relation != english.AtLeast
		return isRange && !compatible(append(slices.Clone(quantity.bounds), ceiling)...)
	}
	demanded, allowed := quantity.bounds[0], limit.bounds[0]
	if quantity.negated {
		demanded.Relation = demanded.Relation.Complement()
	}
	if allowed.Relation == english.AtLeast && demanded.Relation == english.Equal {
		return false
	}
	if demanded.Relation == english.Equal {
		allowed.Relation = english.AtMost
	}
	return !compatible(demanded, allowed)
}

// excludeEachOther is for marks, of which a thing can carry many.
func (l *lexicon) excludeEachOther(a, b string) bool {
	if a == "" || b == "" || a == b {
		return false
	}
	areOpposite := l.otherSides[a] == b || l.otherSides[b] == a || a == "un"+b || b == "un"+a
	return areOpposite || l.outcomes[a] && l.outcomes[b] || l.scales[a] != "" && l.scales[a] == l.scales[b]
}

func sameQualifier(a, b qualifier) bool {
	return a.preposition == b.preposition && slices.Equal(a.words, b.words)
}

func sameAttribute(a, b *action) bool {
	return slices.Equal(a.object.words, b.object.words) && slices.EqualFunc(a.qualifiers, b.qualifiers, sameQualifier)
}

// opposes is for opposite verbs. How soon each must be done makes no difference.
func (l *lexicon) opposes(a, b *action) bool {
	a, b = untimed(a), untimed(b)
	if a.bounds != nil || b.bounds != nil {
		// "Keep for 90 days" and "delete after 30 days".
		return outlasts(a, b) || outlasts(b, a)
	}
	if l.withholding[a.verb] {
		a, b = b, a
	}
	// What is hidden is shown nowhere and in no way.
	withheld := l.withholding[b.verb] && slices.Equal(a.object.words, b.object.words) && covers(b, a)
	coversAll := func(wide, narrow *action) bool { return wide.object.universal && covers(wide, narrow) }
	return a.value == b.value && (withheld || sameAttribute(a, b) || coversAll(a, b) || coversAll(b, a))
}

func isDeadline(q qualifier) bool { return q.preposition == "within" && len(q.words) == 0 }

// untimed returns an action without its deadline.
func untimed(timed *action) *action {
	if !slices.ContainsFunc(timed.qualifiers, isDeadline) {
		return timed
	}
	plain := *timed
	plain.qualifiers, plain.bounds = slices.DeleteFunc(slices.Clone(timed.qualifiers), isDeadline), nil
	return &plain
}

// outlasts reports whether one action must still go on when its opposite is due.
func outlasts(lasting, ending *action) bool {
	only := func(a *action, preposition string) bool {
		return len(a.qualifiers) == 1 && len(a.qualifiers[0].words) == 0 && a.qualifiers[0].preposition == preposition
	}
	areTimed := only(lasting, "for") && only(ending, "after") && len(ending.bounds) == 1
	if !areTimed || !slices.Equal(lasting.object.words, ending.object.words) {
		return false
	}
	due := ending.bounds[0]
	byThen := english.Bound{Relation: english.AtMost, Amount: due.Amount}
	return due.Relation == english.Equal && !compatible(append(slices.Clone(lasting.bounds), byThen)...)
}

// covers reports whether every case of the narrow action is a case of the wide one.
func covers(wide, narrow *action) bool {
	if !wide.object.includes(narrow.object, len(wide.qualifiers) == 0) {
		return false
	}
	for _, q := range wide.qualifiers {
		isAlike := func(other qualifier) bool { return other.preposition == q.preposition }
		matched := slices.ContainsFunc(narrow.qualifiers, func(other qualifier) bool {
			return isAlike(other) && q.includes(other.nouns, false)
		})
		unsaid := !slices.ContainsFunc(narrow.qualifiers, isAlike)
		if !matched && (!q.universal || !unsaid || q.preposition != "for") {
			return false
		}
	}
	// An exception may be just the case that is forbidden.
	return !slices.ContainsFunc(narrow.qualifiers, func(q qualifier) bool {
		return builtIn().excepting[q.preposition] && len(wide.object.words) > len(narrow.object.words)
	})
}

// includes reports whether other is the same phrase or, where n is general enough, one with more words before it.
func (n nouns) includes(other nouns, genericWillDo bool) bool {
	extra := len(other.words) - len(n.words)
	if extra < 0 || !slices.Equal(n.words, other.words[extra:]) {
		return false
	}
	return extra == 0 || len(n.words) > 0 && (n.universal || n.generic && genericWillDo)
}

// mostPairs bounds the comparisons made for one verb and object.
const mostPairs = 250_000

// partnersOf returns, for each of some actions, the others that share its rarest definite qualifier. Of two
// that clash, one has all of the other's, so asking from both sides finds every pair.
func partnersOf(actions []*action, some, others []int) (candidates [][]int, pairs int) {
	having := map[string][]int{}
	for _, j := range others {
		for _, q := range actions[j].qualifiers {
			having[q.key()] = append(having[q.key()], j)
		}
	}
	for _, i := range some {
		fewest := others
		for _, q := range actions[i].qualifiers {
			if sharing := having[q.key()]; !q.universal && len(q.words) > 0 && len(sharing) < len(fewest) {
				fewest = sharing
			}
		}
		candidates, pairs = append(candidates, fewest), pairs+len(fewest)
	}
	return candidates, pairs
}

func (q qualifier) key() string { return q.preposition + " " + join(q.words...) }

type shelfKey struct {
	verb, object, scope string
	negated             bool
}

func shelfVerb(a *action) string { return pick(a.verb == "limit", "set", a.verb) }

func (a *action) isValued() bool  { return a.value != "" || a.bounds != nil }
func (a *action) isGeneral() bool { return a.object.universal || a.negated && a.object.generic }

// shelve files an action under its whole object, and as a narrower one under each ending of it.
// It leaves out the many that have no value, and no contrary verb on an object with the same head.
func (l *lexicon) shelve(actions []*action) (keys []shelfKey, whole, narrower map[shelfKey][]int) {
	type deed struct{ verb, head string }
	deedOf := func(a *action) deed {
		if len(a.object.words) == 0 {
			return deed{shelfVerb(a), ""}
		}
		return deed{shelfVerb(a), lastWord(a.object.words[len(a.object.words)-1])}
	}
	contested, opposed := map[deed]bool{}, map[deed]bool{}
	for _, a := range actions {
		own := deedOf(a)
		if a.negated || a.isValued() {
			contested[own] = true
		}
		for _, opposite := range l.opposites[own.verb] {
			opposed[deed{opposite, own.head}] = true
		}
	}
	whole, narrower = map[shelfKey][]int{}, map[shelfKey][]int{}
	for i, a := range actions {
		if own := deedOf(a); a.opaque || !contested[own] && !opposed[own] {
			continue
		}
		key := shelfKey{shelfVerb(a), join(a.object.words...), a.scope, a.negated}
		if whole[key] == nil {
			keys = append(keys, key)
		}
		whole[key] = append(whole[key], i)
		for start := 1; start < len(a.object.words); start++ {
			key.object = join(a.object.words[start:]...)
			narrower[key] = append(narrower[key], i)
		}
	}
	return keys, whole, narrower
}

// findClashes calls found for each pair of actions that clash,
// and tooMany for one action of each group too large to compare.
func (l *lexicon) findClashes(actions []*action, found func(a, b int), tooMany func(int)) {
	actions = slices.Clone(actions)
	for i, a := range actions {
		actions[i] = l.essence(a)
	}
	l.findRivalFillers(actions, found, tooMany)
	// A minimum is also a bound on its quantity.
	origins := make([]int, len(actions))
	for i := range origins {
		origins[i] = i
	}
	for i, a := range actions {
		if floor := a.asFloor(); floor != nil {
			actions, origins = append(actions, floor), append(origins, i)
		}
	}

	keys, whole, narrower := l.shelve(actions)
	compare := func(some, others []int) {
		if len(some) == 0 || len(others) == 0 {
			return
		}
		candidates, pairs := partnersOf(actions, some, others)
		if pairs > mostPairs+len(some)+len(others) {
			tooMany(origins[some[0]])
			return
		}
		for n, i := range some {
			for _, j := range candidates[n] {
				if l.clashes(actions[i], actions[j]) {
					found(origins[i], origins[j])
				}
			}
		}
	}
	for _, key := range keys {
		rivals := []shelfKey{{key.verb, key.object, key.scope, !key.negated}}
		if !key.negated {
			valued := slices.DeleteFunc(slices.Clone(whole[key]), func(i int) bool { return !actions[i].isValued() })
			compare(valued, valued)
			for _, opposite := range l.opposites[key.verb] {
				rivals = append(rivals, shelfKey{opposite, key.object, key.scope, false})
			}
		}
		general := slices.DeleteFunc(slices.Clone(whole[key]), func(i int) bool { return !actions[i].isGeneral() })
		for _, rival := range rivals {
			compare(whole[key], whole[rival])
			compare(general, narrower[rival])
		}
	}
}
