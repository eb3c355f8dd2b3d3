package grammar

// factWords is the part of words.txt that tells subjects, facts and slots.
type factWords struct {
	wholes, localSubjects, manners, controls, describing, withholding set
	slots, vague, quantities, idleAdjectives, numbered                set
	stating, answering, codeWords, outcomes                           set
	// valueLabels leads from a word to "default", "minimum", "maximum" or "range".
	valueLabels map[string]string
}

func (w *factWords) readFactWords(lists sections) {
	for name, into := range map[string]*set{
		"wholes": &w.wholes, "local subjects": &w.localSubjects, "manners": &w.manners, "controls": &w.controls,
		"describing": &w.describing, "withholding": &w.withholding, "slots": &w.slots, "vague": &w.vague,
		"quantities": &w.quantities, "idle adjectives": &w.idleAdjectives, "numbered": &w.numbered,
		"outcomes": &w.outcomes, "stating": &w.stating, "answering": &w.answering, "code words": &w.codeWords,
	} {
		*into = set{}
		lists.each(name, func(_, entry string) { (*into)[entry] = true })
	}
	w.valueLabels = map[string]string{}
	lists.each("value labels", func(key, entry string) { w.valueLabels[entry] = key })
}
