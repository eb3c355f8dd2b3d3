package english

import "strings"

// Force is how firmly a text binds. A greater one is firmer.
type Force int

// The forces, each with the words that give it.
const (
	None    Force = iota
	Weak          // "should" and "may", as in everyday prose
	Graded        // SHOULD, MAY and the other capitals of RFC 2119
	Must          // "must" and "is required to", which everyday prose uses too
	Capital       // MUST
	Shall         // "shall", in any case
)

// Modals is a set of modal verbs. A reader that cares for the verb, and not for its force, names the set that it takes.
type Modals uint8

// The modal verbs.
const (
	VerbShall Modals = 1 << iota
	VerbMust
	VerbShould
	VerbMay
	VerbWill
	VerbCannot

	// Obliging holds the verbs that state an obligation however they are written.
	Obliging = VerbShall | VerbMust
)

// Has reports whether a word, in any letter case, is one of the verbs.
func (m Modals) Has(word string) bool { return m&ModalVerb(word) != 0 }

// ModalVerb returns the verb that a word is in any letter case, or else the empty set.
func ModalVerb(word string) Modals {
	verb, _ := modalOf(strings.ToLower(word))
	return verb
}

// modalOf is the list of modals. Letter case changes a force, and some words have one without being a modal verb.
func modalOf(word string) (Modals, Force) {
	switch word {
	case "shall", "Shall", "SHALL":
		return VerbShall, Shall
	case "MUST":
		return VerbMust, Capital
	case "must", "Must":
		return VerbMust, Must
	case "SHOULD":
		return VerbShould, Graded
	case "should", "Should":
		return VerbShould, Weak
	case "MAY":
		return VerbMay, Graded
	case "may": // "May" is the month
		return VerbMay, Weak
	case "will":
		return VerbWill, None
	case "cannot":
		return VerbCannot, None
	case "mustn":
		return 0, Must
	case "shouldn":
		return 0, Weak
	case "REQUIRED", "RECOMMENDED":
		return 0, Graded
	}
	return 0, None
}

// Modal is a word that binds, and its place in a text.
type Modal struct {
	Force Force
	Span
}

// FindModal returns the first of the firmest modals outside quotation marks.
func FindModal(text string) (firmest Modal) {
	previous := ""
	s := scanner{Boundaries: Plain, text: text}
	for at := s.wordFrom(0); at.End > at.Start; at = s.wordFrom(at.End) {
		word := text[at.Start:at.End]
		_, force := modalOf(word)
		if word == "required" && (previous == "is" || previous == "are") && strings.HasPrefix(text[at.End:], " to ") {
			force = Must
		}
		if force > firmest.Force {
			firmest = Modal{force, at}
		}
		if force == Shall {
			break
		}
		previous = word
	}
	return firmest
}

// IsConditionWord reports whether a word opens a condition in EARS.
func IsConditionWord(word string) bool {
	switch strings.ToLower(word) {
	case "when", "while", "where", "if", "whenever":
		return true
	}
	return false
}
