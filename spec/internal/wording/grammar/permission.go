package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// permission reads the other ways to say who may do what, as "allow X to do Y". It returns nil for any other predicate.
func (p *parser) permission(subject, ts tokens) tokens {
	switch {
	// "Auditors shall have access to the log".
	case ts[0].is("have") && ts.at(1).is("access") && ts.at(2).is("to") && p.arePeople(subject):
		return slices.Concat(subject, synthetic("to"), synthetic("access"), ts[3:])
	// "Shall restrict access to the log to auditors".
	case p.limiting[ts[0].word] && ts.at(1).is("access") && ts.at(2).is("to"):
		if thing, people := ts[3:].cut("to"); p.arePeople(people) {
			return slices.Concat(synthetic("only"), people, synthetic("to"), synthetic("access"), thing)
		}
	// "Grades shall be edited only by teachers".
	case ts[0].is("be") && p.restricting[ts.at(2).word] && ts.at(3).is("by") && p.arePeople(ts[4:]):
		verb := p.verbOfAbility(ts[1].word)
		if verb != "" && p.slots[join(verb, "by")] == "" {
			return slices.Concat(synthetic("only"), ts[4:], synthetic("to"), synthetic(verb), subject)
		}
	}
	return nil
}

// arePeople tells "only by teachers" from "only by invitation".
func (l *lexicon) arePeople(ts tokens) bool {
	head := ts.last().noun
	isListed := l.people[head] || l.groups[head] || l.outsiders[head]
	return !ts.hasPreposition() && (isListed || english.HasSuffix(head, "er", "or", "ist", "ian") && !l.wholes[head])
}

// verbOfAbility returns "edit" for "edited" and "editable", and "" for a word that has no verb.
func (l *lexicon) verbOfAbility(word string) string {
	for _, suffix := range []string{"able", "ible"} {
		if stem, cut := strings.CutSuffix(word, suffix); cut {
			verb := l.VerbOfParticiple(stem + "ed")
			return pick(l.IsVerb(verb), verb, "")
		}
	}
	return l.verbOfPassive(word)
}
