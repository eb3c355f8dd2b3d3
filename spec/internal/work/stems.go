package work

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// stemsOf returns the distinct stems of some texts' words, in byte order.
func stemsOf(texts ...string) (stems []string) {
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !english.IsWordRune(r) }) {
			for _, part := range partsOf(word) {
				if part = strings.ToLower(part); !isFunctionWord(part) {
					stems = append(stems, stem(part))
				}
			}
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// partsOf splits "localStorage" in two, and a script with no spaces into each pair of neighbours.
func partsOf(word string) (parts []string) {
	letters, start := []rune(word), 0
	isUnspaced := func(r rune) bool {
		return r > unicode.MaxASCII && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	for i := 1; i < len(letters); i++ {
		before, after := letters[i-1], letters[i]
		switch {
		case isUnspaced(before) && isUnspaced(after):
			parts, start = append(parts, string(letters[i-1:i+1])), i
		case isUnspaced(before) || isUnspaced(after) || unicode.IsLower(before) && unicode.IsUpper(after):
			parts, start = append(parts, string(letters[start:i])), i
		}
	}
	return append(parts, string(letters[start:]))
}

// stem need only give the forms of a word one spelling: "stores", "stored" and "storing" are all "stor".
func stem(word string) string {
	const shortest = 3
	word = english.Singular(word)
	for _, suffix := range []string{"ation", "ating", "ated", "ate", "ment", "ing", "ion", "ied", "ed", "ly"} {
		if rest, found := strings.CutSuffix(word, suffix); found && len(rest) >= shortest {
			word = rest
			break
		}
	}
	if last := len(word) - 1; last >= shortest && (word[last] == 'e' || word[last] == 'y' || isDoubled(word)) {
		return word[:last]
	}
	return word
}

func isDoubled(word string) bool {
	last := word[len(word)-1]
	return 'a' <= last && last <= 'z' && last == word[len(word)-2]
}

// isFunctionWord is true of words that say nothing of a sentence's subject, however rare they are in a project.
func isFunctionWord(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "not", "of", "to", "in", "on", "at",
		"by", "for", "with", "from", "as", "that", "this",
		"it", "its", "is", "are", "be", "has", "have", "shall", "must", "should",
		"may", "when", "while", "where", "if", "then", "s":
		return true
	}
	return false
}
