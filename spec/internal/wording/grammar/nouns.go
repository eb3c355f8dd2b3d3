package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// content returns the words that carry meaning, in the singular.
func (l *lexicon) content(ts tokens) (words []string) {
	for i, t := range ts {
		// A closing "A" is a name, as in "zone A".
		isArticle := l.articles[t.word] &&
			(t.word != "a" || i+1 < len(ts) && ts[i+1].noun != "" && !l.prepositions[ts[i+1].word] && !l.copulas[ts[i+1].word])
		switch {
		case isArticle || l.universals[t.word] || l.fillers[t.word]:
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
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" }), " ")
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

// nounPhrase puts "the state of the door" in the order of "the door state".
func (l *lexicon) nounPhrase(ts tokens) []string {
	if of := ts.index("of"); of > 0 {
		return append(l.nounPhrase(ts[of+1:]), l.content(ts[:of])...)
	}
	return l.content(ts)
}

// owner names the thing that a state belongs to, which is nothing in particular for "the system".
func (p *parser) owner(ts tokens) string {
	name := join(p.nounPhrase(ts)...)
	if p.anySubject[name] || name == "there" {
		return ""
	}
	return name
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}
