package grammar

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// facts returns what a predicate says in passing of named quantities and settings, each as "X shall be Y" would say it.
func (p *parser) facts(subject, ts tokens) (facts []action) {
	for i, t := range subject {
		if t.brackets != nil {
			facts = append(facts, p.factsAside(nil, p.nameBefore(subject, i+1), t.aside())...)
		}
	}
	if m, measured := p.measureAt(ts, 1); ts.at(0).is("range") && measured && len(m.bounds) == 2 {
		return append(facts, p.rangeFacts(nil, subject, m, ts[m.end:])...)
	}
	facts = append(facts, p.orderFacts(subject, ts)...)
	// "Send a 404 response".
	if p.canonical(ts.at(0).text) == "send" && (ts.last().is("response") || p.namesCode(ts[max(len(ts)-2, 0):])) {
		facts = append(facts, p.statusFact(subject, ts[1:])...)
	}
	// "X shall be configurable, with a default of 5".
	if rest := ts[min(2, len(ts)):].trim(); ts.at(0).is("be") && ts.at(1).isIdleAdjective {
		name := p.nameBefore(subject, len(subject))
		facts = append(facts, p.factsAside(nil, name, ts[1].aside())...)
		return append(facts, p.factsAfter(nil, slices.Concat(ts[:1], name, rest), name, len(name)+1)...)
	}
	for i := 1; i < len(ts); i++ {
		// "Reject the request with HTTP 401", and "terminate with exit code 2".
		isExit := i == 1 && ts[1:].index("exit") > 0 && !p.answering[ts[0].text]
		if ts[i].is("with") && (isExit || p.canonical(ts[0].text) == "reject") {
			facts = append(facts, valued(p.deed(subject, "respond", answerFor(ts[1:i], ts[i:]), false))...)
		}
		name := p.nameBefore(ts[1:], i)
		facts = append(facts, p.factsAside(subject, name, ts[i].aside())...)
		facts = append(facts, p.factsAfter(subject, ts, name, i+1)...)
		facts = append(facts, p.factBefore(subject, ts, i)...)
		facts = append(facts, p.choiceFacts(name, ts, i+1)...)
		// "Return an error (HTTP 400)".
		if aside := ts[i].aside(); p.codeWords[aside.at(0).word] && p.answering[ts[0].text] {
			facts = append(facts, p.statusFact(subject, aside)...)
		}
	}
	return facts
}

// answerFor ties a code to an object that is described, since "unsigned requests" are not "malformed requests".
func answerFor(object, code tokens) tokens {
	if len(content(object)) < 2 {
		return code
	}
	return slices.Concat(code, synthetic("for"), object)
}

// statusFact returns the status or exit code that some tokens start with, if they do.
func (p *parser) statusFact(subject, ts tokens) []action {
	return slices.DeleteFunc(p.deed(subject, "respond", ts, false), func(a action) bool { return a.verb != "set" })
}

// namesCode reports whether a subject is "the response status", "the exit code" or the like.
func (p *parser) namesCode(subject tokens) bool {
	words := content(subject)
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !p.codeWords[word] })
}

// orderFacts reads "list the orders sorted by date" as "sort the orders by date".
func (p *parser) orderFacts(subject, ts tokens) []action {
	by := ts.index("by")
	if by < 3 || !p.presenting[p.canonical(ts[0].text)] {
		return nil
	}
	verb := p.VerbOfParticiple(ts[by-1].word)
	object := ts[1 : by-1].trim()
	if p.slots[join(verb, "by")] == "" || object.hasPreposition() {
		return nil
	}
	// What is "ordered by the customer" is in no order.
	if p.slotSynonyms[verb] != "" && ts.at(by+1).isArticle {
		return nil
	}
	// "A list of orders" is the orders.
	if of := object.index("of"); of > 0 && p.presenting[object[of-1].word] {
		object = object[of+1:]
	}
	return p.deed(subject, verb, slices.Concat(object, ts[by:]), false)
}

// nameBefore returns the noun phrase that ends at a place, without its article.
func (p *parser) nameBefore(ts tokens, end int) tokens {
	start := end
	for start > 0 && p.isNameWord(ts[start-1]) {
		start--
	}
	return ts[start:end].without(func(t token) bool { return t.isIdleAdjective })
}

func (p *parser) isNameWord(t token) bool {
	return t.noun != "" && t.number == nil && !t.isArticle && !t.isUniversal && !t.isPreposition &&
		!t.isCopula && !t.is("of", "and", "or", "up")
}

// factsAside reads "(default: 30 s)", "(range 1 to 5)", "(max 10 MB)" and "(30 s)".
func (p *parser) factsAside(subject, name, aside tokens) (facts []action) {
	// One word, such as "limit", may name a different thing in every sentence.
	for len(aside) > 0 && len(name) > 1 {
		var part tokens
		part, aside = aside.cut(",", ";")
		facts = append(facts, p.labelledFact(subject, name, part)...)
	}
	return facts
}

// labelledFact reads a value after a word that says which of a quantity's values it is.
func (p *parser) labelledFact(subject, name, ts tokens) []action {
	ts = ts.without(func(t token) bool { return t.isIdleAdjective })
	label, value := p.valueLabels[ts.at(0).word], ts
	if label != "" {
		value = ts[1:]
		for value.at(0).is(":", "=", "of", "to", "is", "value") {
			value = value[1:]
		}
	}
	m, measured := p.measureAt(value, 0)
	switch {
	case measured && len(m.bounds) == 2 && (label == "range" || label == ""):
		return p.rangeFacts(subject, name, m, value[m.end:])
	case label == "" && (!measured || m.end < len(value) || !p.quantities[name.last().noun]):
		return nil
	case label == "":
		return p.fact(subject, name, value)
	case measured || label == "default" && len(value) > 0 && (len(value) == 1 || value.last().quoted):
		return p.fact(subject, slices.Concat(synthetic(label), name), value)
	}
	return nil
}

// rangeFacts reads the range of what is allowed as its least and its greatest value.
func (p *parser) rangeFacts(subject, name tokens, m measure, rest tokens) (facts []action) {
	for i, label := range []string{"minimum", "maximum"} {
		for _, a := range p.fact(subject, slices.Concat(synthetic(label), name), slices.Concat(tokenize("1"), rest)) {
			a.bounds = []english.Bound{{Relation: english.Equal, Amount: m.bounds[i].Amount}}
			facts = append(facts, a)
		}
	}
	return facts
}

// factsAfter reads a value that follows its name: "a timeout of 30 s", "uploads of up to 5 MB",
// "a target in the range 1 to 5".
func (p *parser) factsAfter(subject, ts, name tokens, at int) []action {
	if len(name) == 0 || at >= len(ts) {
		return nil
	}
	rest := ts[at:]
	// In "a setting in the database with a default of 5" the nearest name is not the one that is meant.
	isGoverned := ts.at(at-len(name)-1).isPreposition ||
		ts.at(at-len(name)-1).isArticle && ts.at(at-len(name)-2).isPreposition
	if len(name) > 1 && !isGoverned && rest[0].is("in", "within", "with", ",") {
		isIdle := func(t token) bool { return t.isArticle || t.isIdleAdjective }
		labelled := rest[1:].without(isIdle)
		if label := p.valueLabels[labelled.at(0).word]; label == "range" || label == "default" {
			return p.labelledFact(subject, name, labelled)
		}
	}
	if rest[0].is("of") || rest[0].is("with") && rest.at(1).is("up") {
		rest = rest[1:]
	}
	m, measured := p.measureAt(rest, 0)
	if measured && ts[at].is("of") && p.quantities[name.last().noun] {
		// "Issue tokens with a lifetime of 1 h" gives the token lifetime.
		with := at - len(name) - 2
		if owner := p.nameBefore(ts[1:], max(with-1, 0)); ts.at(with).is("with") && len(owner) > 0 && with <= len(owner)+2 {
			return p.fact(subject, slices.Concat(owner, name), rest)
		}
	}
	if !measured || slices.ContainsFunc(ts[1:at], func(t token) bool { return t.isPreposition || t.is("of") }) {
		return nil // the name is not the verb's object
	}
	switch verb, relation := p.canonical(ts[0].text), m.bounds[0].Relation; {
	case verb == "allow" && len(m.bounds) == 2:
		return p.rangeFacts(subject, name, m, rest[m.end:])
	case verb == "allow" && relation == english.AtMost && !rest[0].is("within"):
		return p.fact(subject, slices.Concat(synthetic("maximum"), name), rest)
	case verb == "support" && rest[0].is("up"):
		return p.limitFact(subject, name, rest, english.AtLeast)
	case verb == "reject" && relation == english.Above && !rest[0].is("older"):
		return p.limitFact(subject, name, rest, english.AtMost)
	case verb == "require" && relation == english.AtLeast:
		return p.fact(subject, slices.Concat(synthetic("minimum"), name), rest)
	case (p.stating[verb] || ts.last().is("default")) && ts[at].is("of") && (len(name) > 1 || p.quantities[name[0].noun]):
		return p.fact(subject, name, rest)
	}
	return nil
}

// limitFact says on which side of an amount a limit lies: "support files up to 5 MB" needs a limit of at least that.
func (p *parser) limitFact(subject, name, value tokens, side english.Relation) []action {
	facts := p.fact(subject, slices.Concat(synthetic("maximum"), name), value)
	for i := range facts {
		if len(facts[i].bounds) == 1 {
			facts[i].bounds = []english.Bound{{Relation: side, Amount: facts[i].bounds[0].Amount}}
		}
	}
	return facts
}

// factBefore reads a value that precedes its name: "a 15-minute lockout period", "allow at most 3 sessions".
func (p *parser) factBefore(subject, ts tokens, at int) []action {
	if at > 2 || at == 2 && !ts[1].isArticle {
		return nil
	}
	verb := p.canonical(ts[0].text)
	if !p.stating[verb] && verb != "allow" {
		return nil
	}
	m, measured := p.measureAt(ts, at)
	if !measured {
		return nil
	}
	end := m.end
	for end < len(ts) && p.isNameWord(ts[end]) {
		end++
	}
	name, value := ts[m.end:end], slices.Concat(ts[at:m.end], ts[end:])
	switch {
	case len(name) == 0:
	case verb == "allow" && len(m.bounds) == 1 && m.bounds[0].Relation == english.AtMost:
		return p.fact(subject, slices.Concat(synthetic("maximum"), name), value)
	case m.bare && at == 2 && p.quantities[name.last().noun]:
		return p.fact(subject, name, value)
	}
	return nil
}

func (p *parser) fact(subject, name, value tokens) []action {
	if end := value.index(","); end > 0 {
		value = value[:end]
	}
	// "Sessions shall use a timeout of 1 h" gives the session timeout.
	if len(name) == 1 && p.owner(subject) != "" && p.reachOf(subject) == wholeProject && !p.wholes[subject.last().noun] {
		subject, name = nil, slices.Concat(subject, name)
	}
	return valued(p.deed(subject, "set", slices.Concat(name, synthetic("to"), value), false))
}

func valued(actions []action) []action {
	return slices.DeleteFunc(actions, func(a action) bool { return !a.isValued() })
}

// takeStatus reads "respond with HTTP 401" and "exit with code 2". It reports whether the action gives such a code.
func (p *parser) takeStatus(a *action, ts tokens) (rest tokens, found bool) {
	if !p.answering[a.verb] {
		return ts, false
	}
	at := slices.IndexFunc(ts, func(t token) bool { return !p.codeWords[t.noun] && !t.isArticle && !t.is("with", ":") })
	if at >= 0 && ts[at:min(at+2, len(ts))].spelling() == "non zero" && a.verb == "exit" && !a.negated {
		rest, found = p.takeStatus(a, slices.Concat(ts[:at], tokenize("0"), ts[at+2:]))
		a.negated = found
		return rest, found
	}
	if at < 0 || ts[at].number == nil || !ts[at].number.IsInt() {
		return ts, false
	}
	code, rest := ts[at].text, ts[at+1:]
	isExit := a.verb == "exit" || ts[:at].index("exit") >= 0
	isHTTP := len(code) == 3 && code >= "100" && code < "600"
	_, unit := p.readUnit(rest)
	isCount := rest.at(0).text != rest.at(0).noun && rest.at(0).noun != "" && !p.codeWords[rest.at(0).noun]
	if !isExit && !isHTTP || unit > 0 || isCount || rest.index("or") >= 0 {
		return ts, false
	}
	a.verb, a.value, a.reach = "set", code, ownOccasion
	// Whom or what the answer is for matters, and its body does not.
	end := len(rest.before("for", "on", "to"))
	return slices.Concat(synthetic(pick(isExit, "exit", "status")), synthetic("code"), rest[end:]), true
}
