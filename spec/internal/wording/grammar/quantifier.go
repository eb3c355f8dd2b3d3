package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// atLeastOneLength returns how many tokens spell "at least one" or "one or more" of some things at a position, or 0.
func (p *parser) atLeastOneLength(ts tokens, at int) int {
	m, found := p.measureAt(ts, at)
	if !found || len(m.bounds) != 1 || m.end == len(ts) {
		return 0
	}
	if b := m.bounds[0]; b.Relation != english.AtLeast || b.Unit != nil || english.Decimal(b.Number) != "1" {
		return 0
	}
	return m.end - at
}

// quantifiedList reads "no A, B or C is due" and "at least one A, B or C is due" as tests of each member,
// so that the one denies the other.
func (p *parser) quantifiedList(ts tokens) (condition, bool) {
	isNone, start := ts[0].is("no", "none", "neither"), 1
	if !isNone && !ts[0].is("any") {
		start = p.atLeastOneLength(ts, 0)
	}
	if start == 0 {
		return condition{}, false
	}
	if ts.at(start).is("of") {
		start++
	}
	joints := []string{",", "and", "or", "nor"}
	verb := slices.IndexFunc(ts, func(t token) bool { return t.isCopula || t.isAuxiliary })
	if verb < 0 {
		verb = p.findVerb(ts)
	}
	if verb <= start || ts[verb:].index(joints...) >= 0 {
		return condition{}, false
	}
	var members []condition
	for subjects := ts[start:verb]; len(subjects) > 0; {
		var member tokens
		member, subjects = subjects.cut(joints...)
		member = member.without(func(t token) bool { return t.is("no") })
		if _, isCounted := p.findMeasure(slices.Concat(member, ts[verb:])); isCounted || p.findVerb(member) > 0 {
			return condition{}, false
		}
		if len(member) > 0 {
			members = append(members, p.statement(slices.Concat(member, ts[verb:]), true))
		}
	}
	if len(members) == 0 || len(members) == 1 && !ts[0].is("none") {
		return condition{}, false
	}
	return anyOf(members...).negatedIf(isNone), true
}

// withExistence adds to "the cart has at least one item" that the cart has items, which "has no items" denies.
func (p *parser) withExistence(compared condition, ts tokens) condition {
	for i := 1; i < len(ts); i++ {
		holds := p.stative[ts[i-1].noun] || ts[i-1].is("has") || ts[0].is("there") && ts[i-1].isCopula
		if n := p.atLeastOneLength(ts, i); n > 0 && holds {
			return allOf(compared, p.statement(slices.Concat(ts[:i], ts[i+n:]), true))
		}
	}
	return compared
}

// quotedField returns where the value starts in a quoted "key: value" that ends the tokens, or 0.
func (p *parser) quotedField(ts tokens) int {
	for i := len(ts) - 1; i > 0 && ts[i].quoted && ts[i-1].quoted; i-- {
		if key, value := ts[i-1], ts[i]; key.end < value.start && strings.Contains(p.text[key.end:value.start], ":") {
			return i
		}
	}
	return 0
}
