package grammar

import "slices"

// event names an event the same whether it is told actively, passively or with no actor.
func (p *parser) event(subject tokens, verb string, rest tokens, negated bool, words string) condition {
	if p.pressing[verb] {
		verb, rest = pressVerb, p.pressed(rest)
	}
	actor, deed := nounName(subject), p.ParticipleOf(verb)
	if p.particles[rest.at(0).word] && (len(rest) == 1 || p.synonyms[verb+" "+rest[0].word] != "") {
		verb, deed, rest = verb+" "+rest[0].word, deed+" "+rest[0].word, rest[1:]
	}
	object := rest.beforePreposition()
	tail := rest[len(object):]
	if tail.at(0).is("by") && p.anyActor[contentName(tail[1:])] {
		tail = nil
	}
	affected := object
	if len(object) == 0 {
		affected = subject
	}
	if p.showing[verb] && affected.at(0).isUniversal && len(tail) == 0 && !negated {
		return p.stateOf(affected, synthetic("visible"), words)
	}
	t := test{kind: happening, words: words}
	t.implies = append(t.implies, p.stateOf(affected, tokenize(deed), words).negatedIf(negated))
	if negated {
		t.implies = append(t.implies, p.ongoing(subject, verb, rest, words).negated())
		deed = "not " + deed
	}
	// "Submits a valid form" says that the form is valid.
	for _, phrase := range []tokens{subject, object, tail} {
		for i := range len(phrase) - 1 {
			_, known := p.states[phrase[i].word]
			if known && !phrase[i].isPreposition && !p.particles[phrase[i].word] && !negated {
				t.implies = append(t.implies, p.stateOf(phrase[i+1:], phrase[i:i+1], words))
			}
		}
	}
	if p.anyActor[actor] && len(object) > 0 {
		actor = ""
	}
	t.thing = join(actor, nounName(object), deed, contentName(tail))
	return t.condition()
}

// pressVerb stands for every way to press a control.
const pressVerb = "press"

// pressed makes "on the Save button" the same as "Save".
func (p *parser) pressed(ts tokens) tokens {
	if ts.at(0).is("on") && len(ts) > 1 {
		ts = ts[1:]
	}
	if at := slices.IndexFunc(ts, func(t token) bool { return p.pressedThings[t.word] }); at > 0 && hasContent(ts[:at]) {
		return slices.Concat(ts[:at], ts[at+1:])
	}
	return ts
}
