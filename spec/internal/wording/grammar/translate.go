package grammar

// translate puts terms in the place of a condition's tests.
func (m *termMaker) translate(whole condition) formula {
	tested := map[facetKey]bool{}
	whole.eachTest(func(t *test) { tested[m.keyOf(t)] = true })
	var translate func(c condition, negated bool) formula
	translate = func(c condition, negated bool) formula {
		if c.connective == leaf {
			return m.translateTest(c.test, tested, negated)
		}
		if c.connective == negation {
			return not(translate(c.parts[0], !negated))
		}
		parts := make([]formula, len(c.parts))
		for i, part := range c.parts {
			parts[i] = translate(part, negated)
		}
		return connect(c.connective, parts)
	}
	return translate(whole, false)
}

// translateTest adds to a test the states that it implies, where some other sentence tests them.
func (m *termMaker) translateTest(t *test, tested map[facetKey]bool, negated bool) formula {
	if t.kind == comparison {
		return m.facets[m.keyOf(t)].scale.formulaOf(t.bound)
	}
	own := m.formulas[m.testKeyOf(t)]
	if negated {
		// "Unless the order is cancelled" also leaves out the time while it is.
		if len(t.implies) > 0 && t.implies[0].test != nil {
			if lasting, isTested := m.formulas[m.testKeyOf(t.implies[0].test)]; isTested {
				return or(own, lasting)
			}
		}
		return own
	}
	parts := []formula{own}
	for _, implied := range t.implies {
		denied := implied.connective == negation
		if s := implied.negatedIf(denied).test; s != nil && s.kind == state && !tested[m.keyOf(s)] {
			known := m.consequences(s, denied)
			parts = append(parts, known...)
			tested[m.keyOf(s)] = known != nil
		}
	}
	return and(parts...)
}

// consequences returns what a state, or its absence, says about the states that sentences test.
func (m *termMaker) consequences(s *test, denied bool) (known []formula) {
	key := m.testKeyOf(s)
	if own, isTested := m.formulas[key]; isTested {
		return []formula{own.deniedIf(denied)}
	}
	if denied {
		return nil
	}
	otherSide := key
	otherSide.opposite = pick(s.opposite == "", m.denials[testKey{facetKey: key.facetKey, value: s.value}], "")
	if opposite, isTested := m.formulas[otherSide]; isTested {
		known = append(known, not(opposite))
	}
	for _, activity := range m.activities[key.thing] {
		// A check that fails is failing.
		reached := m.states[m.ParticipleOf(m.VerbOfGerund(activity.value))]
		if s.value == successValue && reached.value == s.value && reached.opposite == s.opposite {
			known = append(known, m.formulas[activity])
		} else if m.phases[s.value] && activity != otherSide && (s.value != runningValue || m.phases[activity.value]) {
			known = append(known, not(m.formulas[activity]))
		}
	}
	return known
}
