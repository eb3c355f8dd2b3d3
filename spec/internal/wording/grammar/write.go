package grammar

import "strings"

// write returns a condition as a guard, or "" for one that always holds.
func (m *termMaker) write(whole condition) string {
	tested := map[facetKey]bool{}
	whole.eachTest(func(t *test) { tested[m.keyOf(t)] = true })
	var write func(c condition, negated bool) string
	write = func(c condition, negated bool) string {
		switch c.connective {
		case leaf:
			return m.writeTest(c.test, tested, negated)
		case negation:
			return deny(write(c.parts[0], !negated))
		case conjunction, disjunction:
		}
		parts := make([]string, len(c.parts))
		for i, part := range c.parts {
			if parts[i] = write(part, negated); c.connective == conjunction && strings.Contains(parts[i], " or ") && part.connective != negation {
				parts[i] = "(" + parts[i] + ")"
			}
		}
		return strings.Join(parts, pick(c.connective == conjunction, " and ", " or "))
	}
	return write(whole, false)
}

// writeTest adds to an event the states that it implies, where some other sentence tests them.
func (m *termMaker) writeTest(t *test, tested map[facetKey]bool, negated bool) string {
	if t.kind == comparison {
		return m.facets[m.keyOf(t)].scale.write(t.bound)
	}
	parts := []string{m.written[m.testKeyOf(t)]}
	if negated {
		// "Unless the order is cancelled" also leaves out the time while it is.
		if len(t.implies) > 0 && t.implies[0].test != nil && m.written[m.testKeyOf(t.implies[0].test)] != "" {
			return parts[0] + " or " + m.written[m.testKeyOf(t.implies[0].test)]
		}
		return parts[0]
	}
	for _, implied := range t.implies {
		denied := implied.connective == negation
		if s := implied.negatedIf(denied).test; s != nil && s.kind == state && !tested[m.keyOf(s)] {
			known := m.consequences(s, denied)
			parts, tested[m.keyOf(s)] = append(parts, known...), known != nil
		}
	}
	return strings.Join(parts, " and ")
}

// consequences returns what a state, or its absence, says about the states that sentences test.
func (m *termMaker) consequences(s *test, denied bool) (known []string) {
	key := m.testKeyOf(s)
	if written := m.written[key]; written != "" {
		return []string{pick(denied, deny(written), written)}
	}
	if denied {
		return nil
	}
	otherSide := key
	if otherSide.opposite = pick(s.opposite == "", m.otherSides[s.value], ""); m.written[otherSide] != "" {
		known = append(known, deny(m.written[otherSide]))
	}
	for _, activity := range m.activities[key.thing] {
		if m.phases[s.value] && activity != otherSide && (s.value != runningValue || m.phases[activity.value]) {
			known = append(known, deny(m.written[activity]))
		}
	}
	return known
}

func deny(written string) string {
	if plain, twice := strings.CutPrefix(written, "not "); twice && !strings.Contains(plain, " ") {
		return plain
	}
	return "not " + pick(strings.Contains(written, " "), "("+written+")", written)
}
