package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// content returns the words that carry meaning, in the singular.
func content(ts tokens) []string { return exactly(appendContent(make([]string, 0, 32), ts)) }

// exactly moves words from the stack to the heap in one step. It returns nil for none.
func exactly(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	return append(make([]string, 0, len(words)), words...)
}

// contentName is the content as one text.
func contentName(ts tokens) string { return join(appendContent(make([]string, 0, 32), ts)...) }

func hasContent(ts tokens) bool { return len(appendContent(make([]string, 0, 32), ts)) > 0 }

func appendContent(words []string, ts tokens) []string {
	for i, t := range ts {
		// A closing "A" is a name, as in "zone A".
		isArticle := t.isArticle &&
			(t.word != "a" || i+1 < len(ts) && ts[i+1].noun != "" && !ts[i+1].isPreposition && !ts[i+1].isCopula)
		switch {
		case isArticle || t.isUniversal || t.isFiller:
		case t.number != nil && !english.IsDigit(t.text[len(t.text)-1]):
			words = append(words, t.number.RatString())
		case t.noun != "":
			words = append(words, t.noun)
		case t.is("+", "-", "<", ">", "<=", ">=", "*", "/"):
			words = append(words, operatorNames[t.word])
		}
	}
	return words
}

var operatorNames = map[string]string{
	"+": "plus", "-": "minus", "*": "times", "/": "per",
	"<": "below", ">": "above", "<=": "at most", ">=": "at least",
}

func join(words ...string) string {
	if slices.Contains(words, "") {
		kept := make([]string, 0, 32)
		for _, word := range words {
			if word != "" {
				kept = append(kept, word)
			}
		}
		return strings.Join(kept, " ")
	}
	return strings.Join(words, " ")
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

// nounPhrase puts "the state of the door" in the order of "the door state".
func nounPhrase(ts tokens) []string { return exactly(appendNounPhrase(make([]string, 0, 32), ts)) }

// nounName is the noun phrase as one text.
func nounName(ts tokens) string { return join(appendNounPhrase(make([]string, 0, 32), ts)...) }

func appendNounPhrase(words []string, ts tokens) []string {
	if of := ts.index("of"); of > 0 {
		return appendContent(appendNounPhrase(words, ts[of+1:]), ts[:of])
	}
	return appendContent(words, ts)
}

// owner names the thing that a state belongs to, which is nothing in particular for "the system".
func (p *parser) owner(ts tokens) string {
	name := nounName(ts)
	if p.anySubject[name] || name == "there" {
		return ""
	}
	return name
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}
