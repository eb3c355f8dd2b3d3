package grammar

// conditionWords is the lists of words.txt that only conditions use.
type conditionWords struct {
	falsePrefixes, lifeStages, momentary, showing, pressing, pressedThings, relatives, objectFacets set
	perfectEvents, abbreviations                                                                    set
	// positives leads from a word such as "ineligible" to the one that it denies.
	positives map[string]string
}

func readConditionWords(lists sections) conditionWords {
	setOf := func(name string) set {
		words := set{}
		lists.each(name, func(_, entry string) { words[entry] = true })
		return words
	}
	words := conditionWords{
		falsePrefixes: setOf("false prefixes"), lifeStages: setOf("life stages"), momentary: setOf("momentary participles"),
		showing: setOf("showing"), pressing: setOf("pressing"), pressedThings: setOf("pressed things"),
		relatives: setOf("relative pronouns"), objectFacets: setOf("facets of objects"),
		perfectEvents: setOf("perfect events"), abbreviations: setOf("abbreviations"),
		positives: map[string]string{},
	}
	lists.each("denials", func(prefix, entry string) { words.positives[prefix+entry] = entry })
	return words
}
