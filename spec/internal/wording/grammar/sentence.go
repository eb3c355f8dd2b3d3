package grammar

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// role is what a keyword says of the condition after it. The values are the keys of [keywords] in words.txt.
type role string

const (
	eventRole       role = "event"
	stateRole       role = "state"
	unwantedRole    role = "unwanted"
	optionalRole    role = "optional"
	exceptionRole   role = "exception"
	restrictionRole role = "restriction"
	concessionRole  role = "concession"
)

// clause is one subject with what it shall do, and when.
type clause struct {
	when    condition
	actions []action
	// words is the part of the text that the clause was read from.
	words string
}

// parser reads one requirement's text:
//
//	text      = sentence { ("." | ";") sentence }
//	sentence  = { condition } subject MODAL predicate { condition } { ("and" | "but") sentence }
//	condition = KEYWORD test { ("and" | "or") test }
//	predicate = [ "not" ] VERB object { qualifier } { ("and" | "or") predicate }
type parser struct {
	*lexicon
	text    string
	clauses []clause
	roles   []role
	tooLong bool

	// A clause with no subject or conditions of its own has those of the clause before.
	subject tokens
	leading []condition
	// hedge is an opening "by default" or "normally", which narrows each action.
	hedge []qualifier
	// listOpener is what came between the modal and a colon, while the items of that list are read.
	listOpener tokens
	inList     bool
}

func (p *parser) parse(ts tokens) {
	for len(ts) > 0 {
		sentence, rest := ts.cut(".", ";", "!")
		if len(sentence) <= longestSentence {
			p.sentence(sentence)
		} else {
			p.tooLong = true
		}
		p.inList = p.inList && ts.at(len(sentence)).is(";")
		ts = rest
	}
}

// weakModals leaves out "may", which demands nothing.
const weakModals = english.VerbShould | english.VerbWill | english.VerbCannot

// findModal prefers "shall" and "must", since a condition may hold one of the weaker modals.
func (p *parser) findModal(ts tokens) int {
	if strong := ts.indexObliging(); strong >= 0 {
		return strong
	}
	for i, t := range slices.Backward(ts) {
		if t.modal&weakModals != 0 {
			return i
		}
	}
	return -1
}

func (p *parser) sentence(ts tokens) {
	if p.inList && ts.indexObliging() < 0 {
		p.predicate(ts, slices.Concat(p.listOpener, ts))
		return
	}
	ts = p.uninverted(ts)
	for modal := p.findModal(ts); modal >= 0; modal = ts.indexObliging() {
		end := p.clauseEnd(ts, modal)
		p.head(ts[:modal].trim())
		body := ts[modal+1 : end]
		if colon := body.index(":"); colon == 0 || colon == 1 && body[0].is("not", "never") {
			p.listOpener, p.inList = body[:colon], true
			body = slices.Concat(p.listOpener, body[colon+1:])
		}
		p.predicate(ts[:end].trim(), body)
		ts = ts[end:]
	}
}

// uninverted reads "at no time shall the pump run" as "the pump shall at no time run".
func (p *parser) uninverted(ts tokens) tokens {
	_, modal := p.negations.match(ts)
	if modal == 0 || ts.at(modal).modal == 0 {
		return ts
	}
	start := modal + 1
	if ts.at(start).isArticle || ts.at(start).isUniversal {
		start++
	}
	for verb := start + 1; verb < len(ts); verb++ {
		// In "the access log contain tokens", "log" is no verb.
		next := ts.at(verb + 1)
		isVerb := p.IsVerb(ts[verb].word) && !next.is("be") && !p.IsVerb(next.word)
		if isVerb || ts[verb].is("be") || next.isArticle || p.anySubject[ts[verb-1].word] {
			return slices.Concat(ts[modal+1:verb], ts[modal:modal+1], ts[:modal], ts[verb:])
		}
	}
	return ts
}

// clauseEnd finds the joint before the next modal, if there is one.
func (p *parser) clauseEnd(ts tokens, modal int) int {
	next := ts[modal+1:].indexObliging()
	if next < 0 {
		return len(ts)
	}
	end := len(ts)
	for i := modal + next; i > modal+1; i-- {
		_, keyword := p.keywords.match(ts[i+1:])
		switch isJoint := ts[i].is("and", "but", "or", "so", "otherwise", "-", ":"); {
		case isJoint && keyword > 0:
			return i
		case end == len(ts) && (isJoint || ts[i].is(",") && i < modal+next):
			end = i
		}
	}
	// "Shall warn, shall stop and shall log".
	if end == len(ts) && ts[modal+next].is(",") {
		return modal + next
	}
	return end
}

// head parts what comes before a modal into conditions and the subject.
func (p *parser) head(ts tokens) {
	if ts.at(0).is("or", "so") {
		ts = ts[1:]
	}
	if len(ts) == 0 {
		return
	}
	conditions, subject := p.splitHead(ts)
	// "It" goes on with the subject of the sentence before.
	if len(subject) > 0 && (len(p.subject) == 0 || subject.spelling() != "it") {
		p.subject = subject
	}
	switch opening := conditions.trim(); {
	case len(conditions) == 0:
	case len(opening) <= 2 && p.hedges[opening.spelling()] && p.findKeyword(opening) < 0:
		p.leading, p.hedge = nil, []qualifier{{opening[0].text, p.nouns(opening[1:])}}
	default:
		p.leading, _ = p.conditions(conditions)
		p.hedge = nil
	}
}

func (p *parser) splitHead(ts tokens) (conditions, subject tokens) {
	_, keyword := p.keywords.match(ts)
	if keyword == 0 && !ts[0].isPreposition && !ts[0].is("otherwise", "given") || ts[0].is("that") {
		if inner := p.findKeyword(ts); inner > 0 {
			return ts[inner:], ts[:inner].trim()
		}
		// An opening phrase that is not known may still be a condition.
		if comma := ts.index(",", ":"); comma > 0 && (ts.at(comma+1).isArticle || p.anySubject[ts.at(comma+1).word]) {
			return ts[:comma], ts[comma+1:]
		}
		return nil, ts
	}
	for _, startsSubject := range []func(i int) bool{
		func(i int) bool { return ts[i-1].is("then") },
		func(i int) bool { return ts[i-1].is(",") && p.findKeyword(ts[i:]) < 0 },
		func(i int) bool { return ts[i].is("the", "it", "they", "no") && !ts[i-1].is("of") },
		func(i int) bool { return ts[i].isArticle && i > keyword },
		func(int) bool { return true },
	} {
		for i := len(ts) - 1; i > 0; i-- {
			if startsSubject(i) {
				return ts[:i], ts[i:]
			}
		}
	}
	return ts, nil
}

// findKeyword returns where the first condition starts, or -1.
func (p *parser) findKeyword(ts tokens) int {
	for i, t := range ts {
		if !t.opensPhrase && !t.is("except", "after", "outside") {
			continue
		}
		kind, n := p.keywords.match(ts[i:])
		switch before := ts.at(i - 1); {
		case ts[i].is("except") && ts.at(i+1).is("in") && p.modeLength(ts[i+1:]) > 0:
			return i
		case ts[i].is("after") && i > 0 && !p.startsMeasure(ts[i+1:]) && p.findVerb(ts[i+1:]) > 0:
			return i
		case ts[i].is("outside") && i > 0 && ts.last().is("hours") && !before.isCopula:
			return i
		case n == 0:
		case kind == optionalRole && i > 0 && !before.is(",", "and") &&
			!slices.ContainsFunc(ts[i:], func(t token) bool { return t.isCopula }):
		case ts[i].is("if") && p.asking[before.word], ts[i].is("provided") && n == 1 && !before.is(","):
		case ts[i].is("once") && i > 0 && !ts.at(i+1).isArticle:
		default:
			return i
		}
	}
	return -1
}

// conditions reads a run of conditions. Those after "only when" are returned apart.
func (p *parser) conditions(ts tokens) (all, necessary []condition) {
	alternative := false
	for ts = ts.trim(); len(ts) > 0; ts = ts.trim() {
		kind, n := p.keywords.match(ts)
		if ts[0].is("except") && n == 0 {
			kind, n = exceptionRole, 1
		}
		end := len(ts)
		if next := p.findKeyword(ts[max(n, 1):]); next >= 0 {
			end = max(n, 1) + next
		}
		opener, body := ts[:n], ts[n:end].trim()
		nextIsAlternative := body.last().is("or")
		if nextIsAlternative {
			body = body[:len(body)-1].trim()
		}
		lasting := kind == stateRole || kind == optionalRole || opener.last().is("while", "during", "where")
		var read condition
		switch {
		case len(body) <= 2 && p.hedges[ts[:end].trim().spelling()]:
			read, kind = p.unclear(body), cmp.Or(kind, stateRole)
			read.eachTest(func(t *test) { t.partial = true })
		case n > 0:
			read = p.test(body, lasting)
		case p.modeLength(body) > 0:
			read, kind = p.test(body, true), stateRole
		case body.at(0).is("with", "given"):
			read, kind = p.test(body[1:], true), stateRole
		case body.at(0).is("outside"):
			read, kind = p.test(body[1:].without(func(t token) bool { return t.is("of") }), true), exceptionRole
		case body.at(0).is("on", "after", "at"):
			read, kind = p.test(body[1:], false), eventRole
		default:
			read, kind = p.unclear(body), stateRole
		}
		p.roles = append(p.roles, kind)
		switch {
		case kind == concessionRole:
		case kind == exceptionRole:
			all = append(all, read.negated())
		case kind == restrictionRole && !read.hasEvent():
			necessary = append(necessary, read)
		case alternative && len(all) > 0:
			all[len(all)-1] = anyOf(all[len(all)-1], read)
		default:
			all = append(all, read)
		}
		ts, alternative = ts[end:], nextIsAlternative
	}
	return all, necessary
}

// modeLength returns how many tokens spell "in ... mode" at the start, or 0.
func (p *parser) modeLength(ts tokens) int {
	if ts.at(0).is("in", "for") {
		for i := 2; i < min(len(ts), 6) && !ts[i-1].isPreposition; i++ {
			if ts[i].text == "mode" {
				return i + 1
			}
		}
	}
	return 0
}

// predicate reads what follows a modal. The clause's own words are only for showing.
func (p *parser) predicate(words, body tokens) {
	var trailing tokens
	if body.at(0).is(",") {
		if end := body[1:].index(","); end > 0 {
			trailing, body = body[1:end+1], body[end+2:]
		}
	}
	start := p.findKeyword(body)
	for i := 2; i < len(body) && (start < 0 || i < start); i++ {
		endsInMode := body[i].is("in") && i+p.modeLength(body[i:]) == len(body)
		if endsInMode && !body[i-1].isCopula && !p.setting[body[0].word] {
			start = i
		}
	}
	if start >= 0 {
		trailing, body = slices.Concat(trailing, body[start:]), body[:start]
	}
	// "Shall only open when" is "shall open only when".
	if body.at(0).is("only") && start >= 0 && trailing.at(0).is("when", "if", "while") {
		trailing, body = slices.Concat(body[:1], trailing), body[1:]
	}
	own, necessary := p.conditions(trailing)
	actions := p.actions(p.subject, body.trim())
	for i := 0; p.hedge != nil && i < len(actions); i++ {
		actions[i].qualifiers = slices.Concat(actions[i].qualifiers, p.hedge)
	}
	if len(necessary) > 0 {
		own = append(own, allOf(necessary...).negated())
		for i := range actions {
			actions[i].negated = !actions[i].negated
		}
	}
	if len(words) > 0 {
		p.clauses = append(p.clauses, clause{p.conjoin(slices.Concat(p.leading, own)), actions, p.source(words)})
	}
}

// source returns the text that some tokens were read from.
func (p *parser) source(ts tokens) string {
	if len(ts) == 0 {
		return ""
	}
	start, end := ts[0].start, ts.last().end
	for _, t := range ts {
		start, end = min(start, t.start), max(end, t.end)
	}
	if mark, size := utf8.DecodeLastRuneInString(p.text[:start]); ts[0].quoted && english.IsOpeningQuote(mark) {
		start -= int32(size)
	}
	if mark, size := utf8.DecodeRuneInString(p.text[end:]); ts.last().quoted && strings.ContainsRune("\"”`'’", mark) {
		end += int32(size)
	}
	return p.text[start:end]
}
