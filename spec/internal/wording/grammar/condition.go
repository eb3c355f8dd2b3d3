package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

type connective uint8

const (
	conjunction connective = iota
	disjunction
	negation
	leaf
)

// condition is a formula over tests. The zero value always holds.
type condition struct {
	connective connective
	parts      []condition
	test       *test
}

type testKind uint8

const (
	// happening is an event. No two happen at once.
	happening testKind = iota
	// state gives a facet of a thing a value.
	state
	// comparison bounds a quantity.
	comparison
)

// test is the smallest part of a condition.
type test struct {
	kind testKind
	// thing is an event's name, a state's owner, or a quantity.
	thing string
	// facet and value belong to a state. A thing has one value of each facet at a time.
	facet, value string
	// opposite is set when the state is the opposite of value, and names it.
	opposite string
	// vague is true for "during X", which may mean that X is enabled or that it is running.
	vague bool
	// named is true when the facet was spelt out, as a mode or a status is.
	named bool
	bound english.Bound
	// implies holds the states that an event brings about or names, or that follow from a state.
	implies []condition
	// unclear marks a condition that was not understood. It is taken as an event of its own, so
	// that it never means "always" and overlaps no other event.
	unclear bool
	// partial marks a test that says more than was read, which may rule out any state.
	partial bool
	// words is the text that the test was read from.
	words string
}

func (t test) condition() condition { return condition{connective: leaf, test: &t} }

func allOf(parts ...condition) condition { return joined(conjunction, parts) }
func anyOf(parts ...condition) condition { return joined(disjunction, parts) }

func joined(by connective, parts []condition) condition {
	if len(parts) == 1 {
		return parts[0]
	}
	whole := condition{connective: by}
	for _, part := range parts {
		if part.connective == by {
			whole.parts = append(whole.parts, part.parts...)
		} else {
			whole.parts = append(whole.parts, part)
		}
	}
	return whole
}

func (c condition) negated() condition {
	if c.connective == negation {
		return c.parts[0]
	}
	return condition{connective: negation, parts: []condition{c}}
}

func (c condition) negatedIf(negate bool) condition {
	if negate {
		return c.negated()
	}
	return c
}

func (c condition) eachTest(visit func(*test)) {
	if c.test != nil {
		visit(c.test)
	}
	for _, part := range c.parts {
		part.eachTest(visit)
	}
}

// hasEvent reports whether the condition can need an event to happen.
func (c condition) hasEvent() bool {
	if c.connective == leaf {
		return c.test.kind == happening
	}
	return c.connective != negation && slices.ContainsFunc(c.parts, condition.hasEvent)
}

// conjoin makes one event of several that must all happen, since as two they never could.
func (p *parser) conjoin(parts []condition) condition {
	whole := allOf(parts...)
	if whole.connective != conjunction {
		return whole
	}
	var events, others []condition
	for _, part := range whole.parts {
		if part.hasEvent() {
			events = append(events, part)
		} else {
			others = append(others, part)
		}
	}
	if len(events) < 2 {
		return whole
	}
	fused := test{partial: true}
	allOf(events...).eachTest(func(t *test) {
		if fused.thing != "" {
			fused.thing, fused.words = fused.thing+" and ", fused.words+" and "
		}
		fused.thing, fused.words = fused.thing+join(t.thing, t.value), fused.words+t.words
		fused.unclear = fused.unclear || t.unclear
	})
	for _, event := range events {
		if event.test != nil {
			fused.implies = append(fused.implies, event.test.implies...)
		}
	}
	return allOf(append(others, fused.condition())...)
}

// longestPlainTest is in words that carry meaning.
const longestPlainTest = 12

// isElaborate reports whether a test has swallowed a relative clause or several qualifiers, which are conditions too.
func (l *lexicon) isElaborate(t *test) bool {
	if t.partial || t.kind == comparison {
		return t.partial
	}
	words, qualifiers := make([]string, 0, 2*longestPlainTest), 0
	for _, part := range [...]string{t.thing, t.value} {
		for word := range strings.FieldsSeq(part) {
			words = append(words, word)
		}
	}
	for i, word := range words {
		// In "signed in" and "logged on to", nothing follows for the first word to govern.
		if l.prepositions[word] && i+1 < len(words) && !l.prepositions[words[i+1]] {
			qualifiers++
		}
		if l.relatives[word] {
			return true
		}
	}
	return qualifiers > 1 || len(words) > longestPlainTest
}

func (l *lexicon) elaborateParts(c condition) (parts string) {
	c.eachTest(func(t *test) {
		if l.isElaborate(t) {
			parts = join(parts, t.thing, t.value)
		}
	})
	return parts
}

// mayCoincide reports whether it is worth asking if the conditions of two actions overlap.
func mayCoincide(a, b *action) bool { return a.given == b.given || a.unconditional || b.unconditional }

func (c condition) alwaysHolds() bool { return c.connective == conjunction && len(c.parts) == 0 }
