package grammar

import "slices"

// isHedged reports whether an action holds only "by default", "normally" or "where applicable".
func (l *lexicon) isHedged(a *action) bool {
	return slices.ContainsFunc(a.qualifiers, func(q qualifier) bool {
		return l.hedges[q.preposition] || len(q.words) == 1 && l.hedges[join(q.preposition, q.words[0])]
	})
}

// givesWayTo reports whether a is hedged, and the other action is demanded only in particular cases.
func (l *lexicon) givesWayTo(a, other *action) bool {
	return !other.unconditional && l.isHedged(a) && !l.isHedged(other)
}

// insists reports whether a predicate says that something stays so, or is so in every case.
func (p *parser) insists(ts tokens) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.isUniversal || p.insisting[t.word] })
}

// isUndoneBy reports whether a only says that something gets done, and its opposite may simply come later:
// "shall lock accounts", and "when an administrator agrees, shall unlock the account".
func (l *lexicon) isUndoneBy(a, opposite *action) bool {
	if a.insistent || a.bounds != nil || !l.undoable[a.verb] || !a.everywhere(condition.alwaysHolds) {
		return false
	}
	if !opposite.unconditional {
		return opposite.everywhere(condition.hasEvent)
	}
	return l.roundTrips[a.verb] && !opposite.insistent
}

// everywhere reports whether all the conditions under which an action is demanded are of one kind.
func (c *circumstances) everywhere(isOfKind func(condition) bool) bool {
	return !slices.ContainsFunc(c.sites, func(s site) bool { return !isOfKind(s.when) })
}

// markReversals leaves out the second step of "shall disable the button and then enable the button".
func (l *lexicon) markReversals(earlier, later []action) {
	for i := range later {
		step := &later[i]
		step.opaque = step.opaque || slices.ContainsFunc(earlier, func(a action) bool {
			return !a.negated && !step.negated && slices.Contains(l.opposites[a.verb], step.verb) && sameAttribute(&a, step)
		})
	}
}
