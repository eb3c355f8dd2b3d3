package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// action is one thing that a requirement demands or forbids.
type action struct {
	// subject is empty for "the system", and for a passive with no agent.
	subject string
	actor
	*circumstances
	// sequel is true for the prohibition in "if the password is short, shall warn and shall not save it".
	// Its author means it as the exception to what the feature does otherwise.
	sequel bool
	// scope names the feature or the condition outside which the action clashes with nothing, if its reach is limited.
	reach reach
	scope string
	// verb is the first of its synonyms.
	verb       string
	negated    bool
	object     nouns
	qualifiers []qualifier
	// value or bounds is what the action gives the attribute that the rest of it names.
	value  string
	bounds []english.Bound
	// only holds the words of a closed list: of the values that are allowed, or of all the objects.
	only []string
	// listed holds the members of each list of objects that the action stands in.
	listed set
	// given is set under a condition with more in it than was read, which may rule out any state.
	// The action then clashes only with those under the very same condition, or under none.
	given string
	// unconditional is true when some sentence demands the action at all times.
	unconditional bool
	// insistent is true when some sentence demands it with a word such as "always", "all" or "keep".
	insistent bool
	// opaque actions, such as one with a pronoun for its object, clash with nothing.
	opaque bool
}

// absorb adds what another sentence says of the same action.
func (a *action) absorb(other *action) {
	a.unnamed, a.insistent = a.unnamed || other.unnamed, a.insistent || other.insistent
	a.listed, a.sites = a.listed.with(other.listed), append(a.sites, other.sites...)
}

// nouns is a noun phrase, with its head last.
type nouns struct {
	words []string
	// universal is true after "any" or "all", and generic for a plural or other phrase with no "the".
	universal, generic bool
}

// qualifier is a phrase that narrows an action: a preposition and its nouns, or an adverb alone.
type qualifier struct {
	preposition string
	nouns
}

// actions reads a predicate, which may join several verbs.
func (p *parser) actions(subject, ts tokens) (actions []action) {
	negated := subject.at(0).is("no")
	if negated {
		subject = subject[1:]
	}
	insistent := p.insists(ts)
	ts, denied := p.afterNegation(ts)
	parts, joints := p.splitVerbs(ts)
	negated = negated != denied
	isChoice := slices.Contains(joints, "or")
	if isChoice && !negated {
		return []action{{verb: contentName(ts), opaque: true}}
	}
	for i, part := range parts {
		part, deniedAgain := p.afterNegation(part)
		// In "validate and store the card", both verbs have the one object.
		if last := parts[len(parts)-1]; len(part) == 1 && i < len(parts)-1 && !parts[0].at(0).is("be") {
			part = slices.Concat(part, last[min(1, len(last)):])
		}
		if i > 0 && parts[0].at(0).is("be") && p.VerbOfParticiple(part.at(0).word) != "" {
			part = slices.Concat(parts[0][:1], part)
		}
		carried := negated && (i == 0 || isChoice || joints[i-1] == "nor")
		read := p.verbPhrase(subject, part, carried || deniedAgain)
		for j := range read {
			// "Shall not save and exit" may or may not forbid exiting.
			read[j].opaque = read[j].opaque || negated && !carried && !deniedAgain && joints[i-1] != "but"
			read[j].insistent = insistent
		}
		p.markReversals(actions, read)
		if actions == nil {
			actions = read
		} else {
			actions = append(actions, read...)
		}
		if !negated && !deniedAgain {
			actions = append(actions, p.facts(subject, part)...)
		}
	}
	return actions
}

func (p *parser) afterNegation(ts tokens) (rest tokens, negated bool) {
	for {
		if _, n := p.negations.match(ts); n > 0 {
			ts, negated = ts[n:], true
		} else if _, n := p.emphasis.match(ts); n > 0 {
			ts = ts[n:]
		} else if ts.at(0).isFiller || ts.at(0).is(",", "instead") {
			ts = ts[1:]
		} else {
			return ts, negated
		}
	}
}

// splitVerbs parts a predicate before each verb that follows a joining word.
func (p *parser) splitVerbs(ts tokens) (parts []tokens, joints []string) {
	start := 0
	for i := 1; i < len(ts)-1; i++ {
		if !ts[i].is("and", "or", "nor", "but", ",") || ts[i+1].is("and", "or", "nor", "but") {
			continue
		}
		// The members of "be one of draft, sent or paid" are no verbs.
		if ts[start].is("be") && ts[i].is(",", "or") && !ts[i+1].is("be") && p.closedList(ts[start+1:]) != nil {
			continue
		}
		next, negated := p.afterNegation(ts[i+1:])
		if strings.HasSuffix(next.at(0).word, "ly") && len(next) > 1 {
			next = next[1:]
		}
		passive := ts[0].is("be") && p.VerbOfParticiple(next.at(0).word) != ""
		isVerb := p.IsVerb(next.at(0).word) && (len(next) > 1 || i == 1) && !next.at(1).is("of") ||
			next.at(1).isArticle && !next.at(0).isPreposition
		// The verbs of "allow users to edit and delete" are not the subject's.
		governs := ts[start:i].index("to")
		if governs >= 0 && p.IsVerb(ts[start+governs+1].word) && !negated && p.synonyms[ts[start].word] == "allow" {
			continue
		}
		if passive || isVerb || next.at(0).is("be", "remain") {
			parts, joints, start = append(parts, ts[start:i].trim()), append(joints, ts[i].word), i+1
		}
	}
	return append(parts, ts[start:]), joints
}

// verbPhrase reduces passives and helping verbs to a subject, a verb and what follows it.
func (p *parser) verbPhrase(subject, ts tokens, negated bool) []action {
	var adverbs tokens
	isAdverb := func(t token) bool { return strings.HasSuffix(t.word, "ly") && !p.IsVerb(t.word) || t.isFiller }
	skipAdverbs := func(from int) {
		for isAdverb(ts.at(from)) && len(ts) > from+1 {
			adverbs, ts = append(adverbs, ts[from]), slices.Concat(ts[:from], ts[from+1:])
		}
	}
	skipAdverbs(0)
	if len(ts) == 0 {
		return nil
	}
	verb := ts[0].text
	if verb == "be" {
		skipAdverbs(1)
	}
	rest := ts[1:]
	if rest.at(0).is("from", "to") && (p.ceasing[verb] || p.continuing[verb]) && len(rest) > 1 {
		rest = rest[1:]
		if p.VerbOfGerund(rest[0].word) == "" {
			return p.verbPhrase(subject, rest, negated != p.ceasing[verb])
		}
	}
	if allowed := p.permission(subject, ts); allowed != nil {
		return p.deed(nil, "allow", allowed, negated)
	}
	inner := p.VerbOfGerund(rest.at(0).word)
	switch participle := p.verbOfPassive(rest.at(0).word); {
	case inner != "" && (p.ceasing[verb] || p.continuing[verb]) && len(rest) > 1 && !rest[1].isPreposition:
		return p.verbPhrase(subject, slices.Concat(synthetic(inner), rest[1:]), negated != p.ceasing[verb])
	case verb == "be" && rest.at(0).is("able", "unable") && rest.at(1).is("to"):
		return p.deed(nil, "allow", slices.Concat(subject, rest[1:], adverbs), negated != rest[0].is("unable"))
	case (verb == "be" || verb == "remain" || verb == "stay") && len(rest) > 0:
		standsAlone := len(rest) == 1 || rest[1].isPreposition || p.restricting[rest[1].word] && rest.at(2).is("to")
		if cause := p.causes[rest[0].word]; cause != "" && standsAlone {
			participle = cause
		}
		if participle == "" {
			return p.property(subject, rest, negated)
		}
		var agent tokens
		by := rest.index("by")
		if by > 0 && rest.at(by+1).is("the") && !rest[by+1:].hasPreposition() {
			agent, rest = rest[by+1:], rest[:by]
		}
		rest = rest[1:]
		_, measured := p.measureAt(rest, 0)
		isComplement := len(rest) > 0 && !measured && !rest[0].is("every") && !p.particles[rest[0].word]
		if isComplement && !p.startsQualifier(slices.Concat(ts[1:2], rest), 1) {
			rest = slices.Concat(synthetic("as"), rest)
		}
		return p.deed(agent, participle, slices.Concat(subject, rest, adverbs), negated)
	case subject.at(0).is("only") && len(subject) > 1:
		return p.deed(nil, "allow", slices.Concat(subject, synthetic("to"), ts), negated)
	case verb == "exceed" || verb == "equal":
		return p.property(subject, ts, negated)
	case verb == "last" && p.quantities[subject.last().noun] && p.startsMeasure(rest):
		return p.property(subject, rest, negated)
	case verb == "default" && rest.at(0).is("to"):
		return p.defaultOf(subject, rest, negated)
	}
	return p.deed(subject, verb, append(slices.Clip(rest), adverbs...), negated)
}

// defaultOf reads "X shall default to Y". Of "the system", only the condition says which default is meant.
func (p *parser) defaultOf(subject, rest tokens, negated bool) []action {
	if p.owner(subject) != "" && !p.wholes[subject.last().noun] {
		return p.deed(nil, "set", slices.Concat(synthetic("default"), subject, rest), negated)
	}
	actions := p.deed(subject, "set", slices.Concat(synthetic("default"), rest), negated)
	for i := range actions {
		actions[i].reach = ownOccasion
	}
	return actions
}

// property reads "X shall be Y".
func (p *parser) property(subject, rest tokens, negated bool) []action {
	a := action{verb: "set", negated: negated, actor: actor{unnamed: true}, reach: p.reachOf(subject)}
	if members := p.choices(subject, rest); members != nil && !negated {
		a.only = members
		return p.withObjects(a, subject)
	}
	if rest[0].number != nil && p.namesCode(subject) {
		answer := action{verb: "respond", negated: negated, actor: a.actor}
		if name, found := p.takeStatus(&answer, slices.Concat(subject, rest)); found {
			return p.withObjects(answer, name)
		}
	}
	if listed, known := p.states[rest.spelling()]; known {
		a.verb, a.negated = "be "+listed.value, negated != (listed.opposite != "")
		return p.withObjects(a, subject)
	}
	rest = p.withoutRangeLabel(rest)
	m, measured := p.findMeasure(rest)
	// "Shall be valid for 1 hour" says how long.
	if measured && m.start == 2 && rest[1].is("for") && m.bounds[0].Dimension() == "time" {
		return p.deed(nil, join("be", rest[0].text), slices.Concat(subject, rest[1:]), negated)
	}
	kind := subject.last().noun
	isDefault := p.singleKinds[kind] && subject.index("default") >= 0 && !p.isQuality(rest[0].text)
	hasOneValue := (p.attributes[kind] || isDefault) && !rest[0].isIdleAdjective
	if measured || len(rest) == 1 && (p.scales[rest[0].text] != "" || hasOneValue) || rest[0].quoted {
		return p.deed(nil, "set", slices.Concat(subject, synthetic("to"), rest), negated)
	}
	end := 1 + len(rest[1:].beforePreposition())
	a.verb = join("be", contentName(rest[:end]))
	return p.withObjects(a, slices.Concat(subject, rest[end:]))
}

// deed reads an active verb with its object.
func (p *parser) deed(subject tokens, verb string, rest tokens, negated bool) []action {
	a := action{subject: p.owner(subject), negated: negated, reach: p.reachOf(subject)}
	a.unnamed, a.quoted = len(subject) == 0, subject.last().quoted
	if a.unnamed {
		a.reach = p.reachOf(rest.beforePreposition())
	}
	// Nothing says what "these" are.
	a.opaque = len(subject) == 1 && p.pronouns[subject[0].word] && !subject[0].is("it")
	rest = p.withoutEmphasis(rest)
	verb, rest = p.phrasalVerb(verb, rest)
	a.verb = p.canonical(verb)
	if rest, found := p.takeStatus(&a, rest); found {
		return p.withObjects(a, rest)
	}
	// "The valve shall open" is "shall open the valve".
	hasObject := len(rest) > 0 && (!rest[0].isPreposition || rest.at(1).is("least", "most"))
	if !hasObject && a.subject != "" && (p.opposites[a.verb] != nil || p.ergative[a.verb]) {
		a.subject, a.unnamed, rest = "", true, slices.Concat(subject, rest)
	}
	if a.verb == "allow" || a.verb == "reject" {
		rest = p.asInfinitive(verb, rest)
	}
	return p.withObjects(a, p.takeValue(&a, rest))
}

// canonical returns the first of a verb's synonyms.
func (l *lexicon) canonical(verb string) string { return cmp.Or(l.synonyms[verb], verb) }

func (p *parser) withoutEmphasis(ts tokens) tokens {
	if !slices.ContainsFunc(ts, func(t token) bool { return t.opensPhrase || t.isFiller }) {
		return slices.Clip(ts.trim())
	}
	kept := make(tokens, 0, len(ts))
	for i := 0; i < len(ts); i++ {
		if _, n := p.emphasis.match(ts[i:]); n > 0 {
			i += n - 1
		} else if !ts[i].isFiller {
			kept = append(kept, ts[i])
		}
	}
	return kept.trim()
}

// phrasalVerb joins "turn the fan off" into one verb, and reads "keep the door locked" as "lock the door".
func (p *parser) phrasalVerb(verb string, rest tokens) (string, tokens) {
	keeps, sets := p.keeping[verb], p.setting[verb]
	for i, t := range rest {
		closesObject := i > 0 && (i == len(rest)-1 || rest[i+1].isPreposition)
		if (i == 0 || closesObject) && p.synonyms[verb+" "+t.word] != "" {
			return verb + " " + t.word, slices.Concat(rest[:i], rest[i+1:])
		}
		if !closesObject || !keeps && !sets {
			continue
		}
		result := p.causes[t.text]
		if participle := p.VerbOfParticiple(t.word); p.synonyms[participle] != "" && !sets {
			result = participle
		}
		switch {
		case result != "" && keeps && !rest[i-1].is("to"):
			return result, slices.Concat(rest[:i], rest[i+1:])
		case result != "" && sets && rest[i-1].is("to") && p.switchPositions[t.word]:
			return result, slices.Concat(rest[:i-1], rest[i+1:])
		}
	}
	return verb, rest
}

// asInfinitive reads "prevent users from editing" and "let users edit" as "... users to edit".
func (p *parser) asInfinitive(verb string, rest tokens) tokens {
	for i := 1; i < len(rest); i++ {
		if inner := p.VerbOfGerund(rest.at(i + 1).word); rest[i].is("from") && inner != "" {
			return slices.Concat(rest[:i], synthetic("to"), synthetic(inner), rest[i+2:])
		}
		if verb == "let" && p.IsVerb(rest[i].word) && !rest[i-1].isArticle {
			return slices.Concat(rest[:i], synthetic("to"), rest[i:])
		}
	}
	return rest
}
