package grammar

import "strings"

// factWords is the part of words.txt that tells subjects, facts and slots.
type factWords struct {
	wholes, localSubjects, manners, controls, describing, withholding    set
	vague, quantities, idleAdjectives, numbered                          set
	stating, answering, codeWords, outcomes, singleKinds, details, forms set
	presenting, rendering, looseFillers                                  set
	examples, restricting, excepting, reasons, switchPositions           set
	// These lead from an entry to the key of its line.
	slotSynonyms, notations, sameFillers, families map[string]string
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
		"presenting": &w.presenting, "rendering": &w.rendering, "loose fillers": &w.looseFillers,
		"examples": &w.examples, "restricting": &w.restricting, "excepting": &w.excepting, "reasons": &w.reasons,
		"switch positions": &w.switchPositions,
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
	for name, into := range map[string]*map[string]string{
		"value labels": &w.valueLabels, "slot synonyms": &w.slotSynonyms, "notations": &w.notations,
		"same fillers": &w.sameFillers, "families": &w.families,
	} {
		*into = map[string]string{}
		lists.each(name, func(key, entry string) { (*into)[entry] = key })
	}
}
