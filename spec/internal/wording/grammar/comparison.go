package grammar

import "slices"

// longestIdleTail is how many words may follow an amount, or "exists", and add nothing, as "in size" does.
const longestIdleTail = 2

// comparisonIn reads a test of a quantity against a number.
func (p *parser) comparisonIn(ts tokens, lasting bool) (condition, bool) {
	m, found := p.findMeasure(ts)
	// A bare number may only name something, as in "zone 2 is above 30".
	for found && m.bare {
		next, another := p.findMeasure(ts[m.end:])
		if !another || next.bare && !ts[m.end+next.start-1].isCopula {
			break
		}
		next.start, next.end = next.start+m.end, next.end+m.end
		m = next
	}
	if !found {
		return condition{}, false
	}
	ts, m = p.afterCountedNoun(ts, m)
	before, after := ts[:m.start], ts[m.end:]
	if m.bare && !before.last().isCopula && !before.last().is("at", "not", "has", "have", "contains") {
		return condition{}, false
	}
	if after.at(0).is("+", "-", "*", "/") {
		return p.unclear(ts), true
	}
	var parts []condition
	verb := p.findVerb(before)
	isDeed := verb > 0 && p.IsVerb(before[verb].noun) && !p.drifting[before[verb].noun] &&
		!p.stative[before[verb].noun] && !before[verb].isAuxiliary
	if isDeed && !lasting && hasContent(before[verb+1:]) {
		deed := before
		for deed.last().isPreposition || deed.last().isCopula || deed.last().is("of") {
			deed = deed[:len(deed)-1]
		}
		parts, before = append(parts, p.statement(deed, false)), before[verb+1:]
	}
	counts := len(before) == 0 || isDeed || before.at(0).is("there") ||
		p.stative[before.last().noun] || before.last().is("has")
	if counts && m.bounds[0].Unit == nil {
		after = after.beforePreposition()
		before, after = slices.Concat(before, after), ts[m.end+len(after):]
	}
	quantity := p.quantityName(before)
	if quantity == "" {
		quantity = m.bounds[0].Dimension()
	}
	if quantity == "" {
		return p.unclear(ts), true
	}
	var bounds []condition
	for _, b := range m.bounds {
		bound := test{kind: comparison, thing: quantity, bound: b, words: p.source(ts)}
		bound.partial = len(content(after)) > longestIdleTail
		bounds = append(bounds, bound.condition())
	}
	return allOf(append(parts, allOf(bounds...).negatedIf(before.index("not", "outside") >= 0))...), true
}

func (p *parser) quantityName(ts tokens) string {
	var kept tokens
	for i, t := range ts {
		drifts := p.drifting[t.noun] && t.word != t.noun || p.drifting[p.VerbOfParticiple(t.word)] || t.is("risen")
		isVerb := t.isCopula || t.isAuxiliary || p.stative[t.noun] || drifts
		if ts.at(i-1).is("the") || !isVerb && !t.isPreposition && !t.is("not", "there") {
			kept = append(kept, t)
		}
	}
	words := nounPhrase(kept)
	for len(words) > 1 && p.measures[words[len(words)-1]] {
		words = words[:len(words)-1]
	}
	return join(words...)
}
