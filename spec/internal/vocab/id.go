package vocab

import (
	"fmt"
	"strings"
	"unicode"
)

// isAlphanumeric includes the vowel signs that many scripts write as marks.
func isAlphanumeric(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Other_Alphabetic)
}

// slug is the text in lower case, with one hyphen for each run of anything but letters and digits.
func slug(text string) ID {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isAlphanumeric(r) })
	return ID(strings.Join(words, "-"))
}

// idOfIRI is the slug of an IRI's tail, split also where a capital starts a word.
func idOfIRI(iri string) ID {
	cut := strings.LastIndexByte(iri, '#')
	if cut < 0 {
		cut = strings.LastIndexByte(iri, '/')
	}
	tail := []rune(iri[cut+1:])
	var words strings.Builder
	for i, r := range tail {
		if i > 0 && unicode.IsUpper(r) {
			endsAcronym := unicode.IsUpper(tail[i-1]) && i+1 < len(tail) && unicode.IsLower(tail[i+1])
			if endsAcronym || unicode.IsLower(tail[i-1]) || unicode.IsNumber(tail[i-1]) {
				words.WriteByte(' ')
			}
		}
		words.WriteRune(r)
	}
	return slug(words.String())
}

// fragment is the term's IRI, relative to the base. Different ids have different ones.
func (id ID) fragment() string {
	var text strings.Builder
	text.WriteByte('#')
	for _, r := range string(id) {
		if isAlphanumeric(r) || strings.ContainsRune("-._~", r) {
			text.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&text, "%%%02X", b)
		}
	}
	return text.String()
}

func (id ID) followsFromIRI() bool { return id != "" && idOfIRI(id.fragment()) == id }
