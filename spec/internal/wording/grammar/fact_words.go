package grammar

import "strings"

// factWords is the part of words.txt that tells subjects, facts and slots.
type factWords struct {
	wholes, localSubjects, manners, controls, describing, withholding    set
	vague, quantities, idleAdjectives, numbered                          set
	stating, answering, codeWords, outcomes, singleKinds, details, forms set
	// valueLabels leads from a word to "default", "minimum", "maximum" or "range".
	valueLabels map[string]string
	// slots leads from a verb and a preposition to the first preposition of their line.
	slots map[string]string
}

func (w *factWords) readFactWords(lists sections) {
	for name, into := range map[string]*set{
		"wholes": &w.wholes, "local subjects": &w.localSubjects, "manners": &w.manners, "controls": &w.controls,
		"describing": &w.describing, "withholding": &w.withholding, "vague": &w.vague,
		"quantities": &w.quantities, "idle adjectives": &w.idleAdjectives, "numbered": &w.numbered,
		"outcomes": &w.outcomes, "details": &w.details, "forms": &w.forms, "single kinds": &w.singleKinds,
		"stating": &w.stating, "answering": &w.answering, "code words": &w.codeWords,
	} {
		*into = set{}
		lists.each(name, func(_, entry string) { (*into)[entry] = true })
	}
	w.slots = map[string]string{}
	for _, line := range lists["slots"] {
		verbs, prepositions, _ := strings.Cut(line, ": ")
		for _, verb := range entries(verbs) {
			for _, preposition := range entries(prepositions) {
				w.slots[join(verb, preposition)] = entries(prepositions)[0]
			}
		}
	}
	w.valueLabels = map[string]string{}
	lists.each("value labels", func(key, entry string) { w.valueLabels[entry] = key })
}
