package grammar

import (
	"slices"
	"strings"
)

// statement reads a test that holds no comparison with a number.
func (p *parser) statement(ts tokens, lasting bool) condition {
	words := p.source(ts)
	verb := p.findVerb(ts)
	if verb < 0 {
		return p.verbless(ts, lasting)
	}
	subject, rest := ts[:verb], ts[verb:]
	negated := subject[0].is("no")
	if negated {
		subject = subject[1:]
	}
	copula, perfect := false, false
	for ; len(rest) > 1 && (rest[0].isCopula || rest[0].isAuxiliary ||
		rest[0].is("not", "never", "no", "yet", "still")); rest = rest[1:] {
		negated = negated != rest[0].is("not", "never", "no")
		copula, perfect = copula || rest[0].isCopula, perfect || rest[0].is("has", "have", "had")
		if rest[0].is("no") && rest[1].is("longer") {
			rest = rest[1:]
		}
	}
	// "But today does not yet" leaves its verb to an earlier clause.
	if len(rest) == 0 || !copula && rest[0].is("not", "yet") {
		return p.unclear(ts)
	}
	deed := p.VerbOfParticiple(rest[0].word)
	_, describes := p.stateWordAt(rest)
	describes = describes || p.lastingParticiples[rest[0].word]
	// What has not been done, or is undone, stays so.
	lasting = lasting || (copula || perfect) && (negated || strings.HasPrefix(deed, "un") && !p.IsVerb(deed))
	isSetTo := rest[0].is("set") && rest.at(1).is("to")
	switch {
	case copula && subject.at(0).is("there"):
		return p.existence(rest, words).negatedIf(negated)
	case copula && (deed == "" || lasting || describes && (len(rest) > 1 || !p.isMomentary(ts)) || isSetTo):
		return p.stateOf(subject, rest, words).negatedIf(negated)
	case perfect && !copula:
		return p.possession(subject, rest, words, lasting).negatedIf(negated)
	case copula:
		return p.event(nil, deed, slices.Concat(subject, rest[1:]), negated, words)
	}
	if deed == "" || p.IsVerb(rest[0].word) {
		deed = rest[0].noun
	}
	if _, compares := p.comparisons.match(rest); compares > 0 && deed != "reach" || p.drifting[deed] && len(rest) > 2 {
		return p.stateOf(subject, rest, words).negatedIf(negated)
	}
	if lasting || p.stative[deed] {
		return p.ongoing(subject, deed, rest[1:], words).negatedIf(negated)
	}
	return p.event(subject, deed, rest[1:], negated, words)
}

// isMomentary tells "a door is opened" from "the door is locked".
func (l *lexicon) isMomentary(ts tokens) bool {
	return ts[0].is("a", "an") || l.momentary[ts.last().word]
}

// verbless reads "in standby", "offline", "sync disabled" and "logout".
func (p *parser) verbless(ts tokens, lasting bool) condition {
	words := p.source(ts)
	if !hasContent(ts) {
		return p.unclear(ts)
	}
	if ts[0].is("not") && len(ts) > 1 {
		return p.verbless(ts[1:], true).negated()
	}
	if sign := ts.index(signs...); sign > 0 && sign < len(ts)-1 {
		if ts[sign].is("==", "=", "!=") {
			return p.stateOf(ts[:sign], ts[sign+1:], words).negatedIf(ts[sign].is("!="))
		}
		return p.stateOf(ts[:sign], ts[sign:], words)
	}
	if owned, found := p.withOrWithout(ts, words); found && lasting {
		return owned
	}
	for split := range ts {
		if listed, known := p.states[ts[split:].spelling()]; known {
			read := p.stateOf(ts[:split], ts[split:], words)
			if split == 0 && p.objectFacets[listed.facet] {
				read.eachTest(func(t *test) { t.partial = true })
			}
			return read
		}
	}
	if stage := p.lifeStage(ts); stage != nil {
		ts, lasting = stage, false
	}
	if lasting || p.modeLength(ts) > 0 {
		if gerund := p.VerbOfGerund(ts[0].word); gerund == "" && !ts[0].isPreposition {
			during := p.stateOf(ts, synthetic(enabledValue), words)
			during.test.vague = true
			return during
		}
		return p.stateOf(nil, ts, words)
	}
	if gerund := p.VerbOfGerund(ts[0].word); gerund != "" {
		return p.event(nil, gerund, ts[1:], false, words)
	}
	if told := tokenize(p.eventNouns[contentName(ts)]); len(told) > 0 {
		return p.event(told[:2], told[2].noun, told[3:], false, words)
	}
	// "When within reach" does not say what is.
	lacksSubject := ts[0].isPreposition
	return test{kind: happening, thing: nounName(ts), partial: lacksSubject, words: words}.condition()
}

// withOrWithout reads "an order with a coupon" and "an order without a coupon" as what the order has and lacks.
func (p *parser) withOrWithout(ts tokens, words string) (condition, bool) {
	owner := ts.beforePreposition()
	joint, owned := ts.at(len(owner)), ts[min(len(owner)+1, len(ts)):]
	if !joint.is("with", "without") || !hasContent(owner) || !hasContent(owned) {
		return condition{}, false
	}
	if _, endsInState := p.states[owned.last().text]; endsInState || owned.hasPreposition() {
		return condition{}, false
	}
	return p.ongoing(owner, "have", owned, words).negatedIf(joint.is("without")), true
}

// lifeStage returns the words that name a stage such as "startup", without "the application's", or else nil.
func (p *parser) lifeStage(ts tokens) tokens {
	for len(ts) > 1 && (ts[0].isArticle || p.anySubject[ts[0].word]) {
		ts = ts[1:]
	}
	isStage := p.lifeStages[ts.last().text] || p.lifeStages[ts[max(len(ts)-2, 0):].spelling()]
	if !isStage || ts[0].isPreposition || p.VerbOfGerund(ts[0].word) != "" {
		return nil
	}
	return ts
}

// possession reads what follows "has": "has expired", "has alerts disabled", "has disabled alerts", "has a ticket".
func (p *parser) possession(subject, rest tokens, words string, lasting bool) condition {
	if verb := p.VerbOfParticiple(rest[0].word); verb != "" {
		n, known := p.stateWordAt(rest)
		if known && n < len(rest) && !rest[n].isPreposition {
			return p.stateOf(rest[n:], rest[:n], words)
		}
		if known && !p.perfectEvents[rest[0].word] || p.lastingParticiples[rest[0].word] || lasting {
			return p.stateOf(subject, rest, words)
		}
		done := p.event(subject, verb, rest[1:], false, words)
		done.test.implies = append([]condition{p.stateOf(subject, rest, words)}, done.test.implies...)
		return done
	}
	for i := 1; i < len(rest); i++ {
		n, known := p.stateWordAt(rest[i:])
		if known && rest[i].word != "" && (i+n == len(rest) || !rest[i].isPreposition && rest[i+n].isPreposition) {
			if rest[i].is("set") && rest.at(i+1).is("to") && i+2 < len(rest) {
				return p.stateOf(rest[:i], rest[i+2:i+3], words)
			}
			return p.stateOf(rest[:i], rest[i:i+n], words)
		}
	}
	return p.ongoing(subject, "have", rest, words)
}

func (p *parser) isFiniteVerb(t token) bool {
	return t.word != "" && t.word != t.noun && p.IsVerb(t.noun)
}

// findVerb returns the position of a clause's first verb, or -1.
func (p *parser) findVerb(ts tokens) int {
	followsNoun := func(i int) bool {
		before := ts[i-1]
		return before.noun != "" && !before.isArticle && !before.isPreposition &&
			!before.isUniversal && !before.is("of", "no")
	}
	for i := 1; i < len(ts); i++ {
		if (ts[i].isCopula || ts[i].isAuxiliary) && (!ts[i-1].isArticle || ts[i-1].is("that", "this", "a")) {
			// In "the user opens a file that is locked", "is" belongs to the file.
			if earlier := p.findVerb(ts[:i]); earlier > 0 && (ts[i-1].is("that", "which", "who") || ts[earlier+1].isArticle) {
				return earlier
			}
			return i
		}
	}
	for _, isVerb := range []func(i int) bool{
		func(i int) bool {
			verbFollows := p.isFiniteVerb(ts.at(i+1)) || i+2 == len(ts) && p.IsVerb(ts[i+1].word) && !ts[0].isArticle
			return p.isFiniteVerb(ts[i]) && (!verbFollows || p.anyActor[ts[i-1].word])
		},
		func(i int) bool { return p.IsVerb(ts[i].word) && ts[i-1].text != ts[i-1].noun },
		func(i int) bool {
			return ts[i].word != "" && ts[i].word != ts[i].noun && (ts.at(i+1).isArticle || i > 1 && ts[0].isArticle)
		},
	} {
		for i := 1; i < len(ts); i++ {
			if followsNoun(i) && isVerb(i) {
				return i
			}
		}
	}
	return -1
}
