package grammar

import "slices"

// circumstances are where and when an action is demanded. Actions with one name share them.
type circumstances struct {
	sites []site
	// Few actions come so close to a clash that these are needed, so each is worked out on first use.
	featureSet, occasionSet, mentionSet set
}

// site is one sentence's demand for an action.
type site struct {
	feature string
	when    condition
	// bySystem is true when the action has no subject of its own.
	bySystem bool
}

func (c *circumstances) gathered(into *set, add func(site, set)) set {
	if *into == nil {
		*into = set{}
		for _, s := range c.sites {
			add(s, *into)
		}
	}
	return *into
}

func (c *circumstances) features() set {
	return c.gathered(&c.featureSet, func(s site, all set) { all[s.feature] = true })
}

func (c *circumstances) occasions() set {
	return c.gathered(&c.occasionSet, func(s site, all set) { all[occasion(s.when)] = true })
}

// mentions returns the words of the conditions under which "the system" acts.
func (c *circumstances) mentions() set {
	return c.gathered(&c.mentionSet, func(s site, all set) {
		if !s.bySystem {
			return
		}
		s.when.eachTest(func(t *test) {
			for _, word := range content(tokenize(t.words)) {
				all[word] = true
			}
		})
	})
}

// markSequels finds the sequels among one requirement's actions.
func markSequels(clauses []clause) {
	forbids := func(c clause) bool { return slices.ContainsFunc(c.actions, func(a action) bool { return a.negated }) }
	if !slices.ContainsFunc(clauses, forbids) {
		return
	}
	answered := set{}
	for _, c := range clauses {
		when := occasion(c.when)
		for i := range c.actions {
			a := &c.actions[i]
			a.sequel = a.negated && when != "" && answered[when]
			answered[when] = answered[when] || !a.negated
		}
	}
}

// isExceptionTo reports whether a is a sequel, and the other action is only demanded by its feature in other cases.
func (a *action) isExceptionTo(other *action) bool {
	if !a.sequel || other.unconditional || len(other.features()) > 1 {
		return false
	}
	return a.features().meets(other.features()) && !a.occasions().meets(other.occasions())
}

func (s set) meets(other set) bool {
	for word := range s {
		if other[word] {
			return true
		}
	}
	return false
}
