package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

const (
	defaultFacet = "state"
	modeThing    = "mode"
	// enabledValue is what "on", "true" and "active" all mean.
	enabledValue = "enabled"
	runningValue = "running"
	successValue = "successful"
)

// ongoing reads an active verb as a state.
func (p *parser) ongoing(subject tokens, verb string, rest tokens, words string) condition {
	switch value := p.quotedField(rest); {
	case value > 0:
		return p.stateOf(slices.Concat(subject, rest[:value]), rest[value:], words)
	case len(rest) > 1 && rest[0].is("no") && p.stative[verb]:
		return p.ongoing(subject, verb, rest[1:], words).negated()
	case verb == "exist":
		present := p.stateOf(subject, bareNoun("present"), words)
		present.test.partial = len(content(rest)) > longestIdleTail
		return present
	case p.contraryStatives[verb] != "" && !rest.at(0).is("from"):
		return p.ongoing(subject, p.contraryStatives[verb], rest, words).negated()
	// With a further qualifier, "differs from" keeps its words, which make it too elaborate to guess at.
	case p.contraryStatives[verb] != "" && !rest[1:].hasPreposition():
		return p.ongoing(subject, p.contraryStatives[verb], rest[1:], words).negated()
	case (verb == "have" || verb == "contain") && p.contents[contentName(rest)]:
		return p.stateOf(subject, synthetic("empty"), words).negated()
	case verb == "equal" && len(rest) > 0:
		return p.stateOf(subject, rest, words)
	case !p.stative[verb]:
		gerund := english.GerundOf(verb)
		return p.stateOf(subject, slices.Concat(bareNoun(gerund), rest), words)
	}
	// "Has a valid ticket" and "has an expired ticket" speak of one ticket.
	object := rest.without(func(t token) bool { return t.isArticle })
	if n, known := p.stateWordAt(object); known && n < len(object) {
		return p.stateOf(object[n:], object[:n], words)
	}
	has := func(owned tokens) condition {
		thing := join(p.owner(subject), pick(verb == "have", "has", verb), contentName(owned))
		return test{kind: state, thing: thing, facet: defaultFacet, words: words}.condition()
	}
	// What has the label "red" has a label.
	value := slices.IndexFunc(object, func(t token) bool { return t.quoted })
	if verb == "have" && value > 0 && object.last().quoted && !object.hasPreposition() {
		return allOf(has(rest), has(object[:value]))
	}
	owning := has(rest)
	switch isPlural := rest.last().text != rest.last().noun; {
	case verb != "have" && verb != "contain":
	case p.faults[contentName(rest)]:
		owning.test.implies = []condition{p.stateOf(subject, synthetic("valid"), words).negated()}
	case verb == "contain" || isPlural && len(rest) == 1:
		owning.test.implies = []condition{p.stateOf(subject, synthetic("empty"), words).negated()}
	}
	return owning
}

// existence reads what follows "there is". Where there are unsaved changes, the changes are not saved.
func (p *parser) existence(ts tokens, words string) condition {
	present := p.stateOf(ts, bareNoun("present"), words)
	if named := ts.without(func(t token) bool { return t.isArticle }); len(named) > 1 {
		if positive := p.positiveOf(named[0].word); positive != "" {
			present.test.implies = []condition{p.stateOf(named[1:], tokenize(positive), words).negated()}
		}
	}
	return present
}

// stateWordAt returns the length of the listed state that the tokens start with.
func (l *lexicon) stateWordAt(ts tokens) (int, bool) {
	for n := min(len(ts), 3); n > 0; n-- {
		if _, known := l.states[ts[:n].spelling()]; known {
			return n, true
		}
	}
	return 0, false
}

// stateOf reads "X is Y".
func (p *parser) stateOf(subject, predicate tokens, words string) condition {
	if predicate.at(0).is("set", "switched", "equal") && predicate.at(1).is("to") && len(predicate) > 2 {
		predicate = predicate[2:]
	}
	if gerund := p.VerbOfGerund(predicate.at(0).word); gerund != "" && p.modeLength(predicate[1:]) > 0 {
		predicate = predicate[1:]
	}
	owner := p.owner(subject.without(func(t token) bool { return t.is("in", "for") }))
	t := test{kind: state, thing: owner, facet: defaultFacet, value: contentName(predicate), words: words}
	t.named = p.attributes[lastWord(t.thing)] && p.scales[t.value] != "level"
	if last := lastWord(t.thing); last == "state" || last == "status" || last == "level" && !t.named {
		t.thing = strings.TrimSpace(strings.TrimSuffix(t.thing, last))
	}
	listed, isListed := p.states[predicate.spelling()]
	// "Enabled in the settings" is enabled, but "on battery" is not.
	length, known := p.stateWordAt(predicate)
	if known && !isListed && predicate[length].isPreposition && !predicate[0].isPreposition {
		listed, isListed = p.states[predicate[:length].spelling()]
	}
	if p.drifting[predicate.at(0).noun] && len(predicate) > 2 {
		predicate = predicate[1:]
	}
	compared, comparisonLength := p.comparisons.match(predicate)
	switch n := p.modeLength(predicate); {
	case t.value == "":
		return p.unclear(slices.Concat(subject, predicate))
	case n > 0:
		t.thing, t.value, t.named = modeThing, contentName(predicate[1:n-1]), true
	case isListed && !predicate[0].quoted || isListed && listed.value == enabledValue:
		t.value, t.opposite = listed.value, listed.opposite
		if !t.named || t.value == enabledValue {
			t.facet, t.named = listed.facet, false
		}
	case comparisonLength > 0 && comparisonLength < len(predicate) && t.thing != "":
		t.value = join(relationNames[compared], contentName(predicate[comparisonLength:]))
		// "Within the limit" is opposed both to "above the limit" and to "outside the limit".
		if predicate[0].is("within") {
			inside := test{kind: state, thing: t.thing, facet: "place", value: p.place(predicate[1:]), words: words}
			return allOf(t.condition(), inside.condition())
		}
	case predicate[0].is("in") && len(predicate) > 1 && (len(predicate) == 2 || predicate.last().text == "state"):
		t.thing, t.value = modeThing, strings.TrimSuffix(contentName(predicate[1:]), " state")
	case t.named:
	case p.scales[t.value] != "":
		t.facet = p.scales[t.value]
	case predicate[0].is("in", "at", "inside", "near") && predicate.at(1).isArticle:
		t.facet, t.value = "place", p.place(predicate[1:])
	case predicate[0].is("outside") || predicate[0].is("out") && predicate.at(1).is("of"):
		t.facet, t.value, t.opposite = "place", p.place(predicate[1:]), t.value
	case predicate[0].is("a", "an"):
		t.facet = "kind"
		if implied := p.impliedStates[t.value]; implied != "" {
			t.implies = []condition{p.stateOf(subject, tokenize(implied), words)}
		}
	default:
		if positive := p.positiveOf(t.value); positive != "" {
			t.value, t.opposite = positive, t.value
		}
	}
	return t.condition()
}

func (p *parser) place(ts tokens) string {
	return join("in", contentName(ts.without(func(t token) bool { return t.is("of") })))
}

// positiveOf returns what a state such as "unpaid" or "ineligible for aid" denies, or "".
func (l *lexicon) positiveOf(value string) string {
	word := firstWord(value)
	if positive := l.positives[word]; positive != "" {
		return positive + value[len(word):]
	}
	for beginning := range l.falsePrefixes {
		if strings.HasPrefix(value, beginning) {
			return ""
		}
	}
	for _, prefix := range []string{"non ", "un"} {
		if positive, cut := strings.CutPrefix(value, prefix); cut && len(positive) > 3 {
			return positive
		}
	}
	return ""
}

var relationNames = map[english.Relation]string{
	english.Equal: "exactly", english.Unequal: "other than",
	english.Below: "below", english.AtMost: "at most", english.Above: "above", english.AtLeast: "at least",
}

// verbOfPassive returns "" for a word such as "unchanged", which is a state and has no verb.
func (l *lexicon) verbOfPassive(word string) string {
	verb := l.VerbOfParticiple(word)
	if strings.HasPrefix(verb, "un") && !l.IsVerb(verb) && l.positiveOf(word) != "" {
		return ""
	}
	return verb
}
