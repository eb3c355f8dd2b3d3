package english

import (
	"strings"
	"unicode"
)

// IsForeign is true of a text that is mostly in another script, or that has
// no modal and more of other languages' commonest words than of English ones.
func IsForeign(text string, force Force) bool {
	latin, other := 0, 0
	for _, r := range MaskQuotations(text) {
		switch {
		case !unicode.IsLetter(r):
		case r < 0x250:
			latin++
		case r >= 0x2E80: // one East Asian character says about as much as three letters
			other += 3
		default:
			other++
		}
	}
	if other > latin || force != None {
		return other > latin
	}
	lead := 0
	for word := range Words(text) {
		switch strings.ToLower(word.Text) {
		case "the", "is", "are", "of", "to", "and", "with", "for", "can", "be":
			lead--
		case "el", "la", "los", "las", "debe", "deberá", "cuando", "que", "de", "del", "una", "sistema",
			"deve", "deverá", "quando", "il", "le", "les", "doit", "doivent", "des", "une",
			"der", "die", "das", "muss", "müssen", "soll", "wenn", "und", "het", "moet", "een",
			"ska", "skal", "musi", "harus", "yang", "phải":
			lead++
		}
	}
	return lead > 0
}
