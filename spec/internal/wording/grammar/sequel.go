package grammar

// circumstances are where and when an action is demanded. Actions with one name share them.
type circumstances struct {
	features, occasions set
	// sequel is true for the prohibition in "if the password is short, shall warn and shall not save it".
	// Its author means it as the exception to what the feature does otherwise.
	sequel bool
}

// markSequels records the circumstances of one requirement's actions.
func markSequels(clauses []clause, feature string) {
	answered := set{}
	for _, c := range clauses {
		when := occasion(c.when)
		for i := range c.actions {
			a := &c.actions[i]
			a.features, a.occasions = set{feature: true}, set{when: true}
			a.sequel = a.negated && when != "" && answered[when]
			answered[when] = answered[when] || !a.negated
		}
	}
}

// isExceptionTo reports whether a is a sequel, and the other action is only demanded by its feature in other cases.
func (a *action) isExceptionTo(other *action) bool {
	if !a.sequel || other.unconditional || len(other.features) > 1 {
		return false
	}
	return a.features.meets(other.features) && !a.occasions.meets(other.occasions)
}

func (s set) meets(other set) bool {
	for word := range s {
		if other[word] {
			return true
		}
	}
	return false
}
