package grammar

import "github.com/ears-sdd/ears-sdd/guard"

// UnclearTerms returns the terms that stand for the parts of a clause's condition that were not understood.
func (m *Model) UnclearTerms(c Clause) (terms []guard.Term) {
	c.when.eachTest(func(t *test) {
		part := Clause{when: condition{connective: leaf, test: t}}
		// Any terms after the first are states that it implies.
		if own := m.Terms(part); part.Unclear() != nil && own != nil {
			terms = append(terms, own[0])
		}
	})
	return terms
}
