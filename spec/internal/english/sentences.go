package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences cuts a text where a capital follows the end of a sentence, or any word follows a question.
func Sentences(text string) (sentences []string) {
	start := 0
	for at := 1; at < len(text); at++ {
		if text[at] != ' ' {
			continue
		}
		before, after := text[start:at], text[at+1:]
		ends := EndsSentence(before) && StartsUpper(after) && !endsAbbreviation(before)
		if ends || strings.HasSuffix(before, "?") && !strings.HasPrefix(after, "(e.g.") {
			sentences, start = append(sentences, before), at+1
		}
	}
	if start < len(text) {
		sentences = append(sentences, text[start:])
	}
	return sentences
}

func endsAbbreviation(text string) bool {
	switch strings.TrimLeft(text[strings.LastIndexByte(text, ' ')+1:], "(") {
	case "e.g.", "i.e.", "vs.", "cf.", "incl.", "approx.", "No.", "Mr.", "Ms.", "Dr.":
		return true
	}
	return false
}

// StartsUpper reports whether a text starts with a capital.
func StartsUpper(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

// EndsSentence reports whether a text ends in a full stop or an exclamation mark, inside any closing marks.
func EndsSentence(text string) bool {
	text = strings.TrimRight(text, `)"”`)
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。") || strings.HasSuffix(text, "!")
}
