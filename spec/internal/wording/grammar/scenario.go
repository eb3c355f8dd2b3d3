package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// step is the words of a scenario from one keyword to the next.
type step struct {
	keyword string
	words   []string
}

// AsRequirement rewords "GIVEN a WHEN b THEN it rings" as "While a, when b, it shall ring".
// It returns any other text as it is.
func AsRequirement(text string) string {
	steps := stepsOf(text)
	if len(text) > longestText || !slices.ContainsFunc(steps, func(s step) bool { return s.keyword == "then" }) {
		return text
	}
	var sentences, givens []string
	condition, phase := "", ""
	for _, s := range steps {
		words := strings.TrimRight(strings.Join(s.words, " "), ".,;")
		switch {
		case words == "":
		case s.keyword == "given":
			if phase == "then" {
				givens = nil
			}
			givens, condition, phase = append(givens, words), "", s.keyword
		case s.keyword == "when" && phase != "when":
			condition, phase = words, s.keyword
		case s.keyword == "then" || phase == "then" && s.keyword != "or":
			phase = "then"
			// Each has the conditions, since a sentence that is not understood hands on none.
			for _, response := range english.Sentences(words) {
				response = builtIn().withModal(strings.TrimSuffix(response, "."))
				sentences = append(sentences, conditionsOf(givens, condition)+response)
			}
		case phase == "then" && sentences != nil:
			sentences[len(sentences)-1] += " or " + words
		case phase == "given":
			givens[len(givens)-1] += jointOf(s) + words
		case phase == "when":
			condition += jointOf(s) + words
		default: // it starts with a condition in other words, or with a title
			return text
		}
	}
	return strings.Join(sentences, ". ") + "."
}

func jointOf(s step) string {
	if s.keyword == "or" {
		return " or "
	}
	return " and "
}

func conditionsOf(givens []string, event string) string {
	switch state := strings.Join(givens, " and "); {
	case state != "" && event != "":
		return "While " + state + ", when " + event + ", "
	case state != "":
		return "While " + state + ", "
	case event != "":
		return "When " + event + ", "
	}
	return ""
}

// stepsOf cuts at the keywords that start with a capital, and at "when" and "then" after a comma.
func stepsOf(text string) (steps []step) {
	inCode, afterComma, hasCode := false, false, strings.Contains(text, "`")
	words := strings.Fields(text)
	steps = make([]step, 0, 4)
	for i, word := range words {
		keyword := ""
		if word[0] < 'a' && strings.IndexByte("GWTABO", word[0]) >= 0 || afterComma {
			keyword = strings.ToLower(strings.TrimRight(word, ":,"))
		}
		isMarked := word[0] < 'a' || afterComma && (keyword == "when" || keyword == "then")
		switch {
		case !inCode && isMarked && slices.Contains([]string{"given", "when", "then", "and", "but", "or"}, keyword):
			steps = append(steps, step{keyword, words[i+1 : i+1]})
		case len(steps) == 0:
			steps = append(steps, step{words: words[:1]})
		default:
			last := &steps[len(steps)-1]
			last.words = last.words[:len(last.words)+1]
		}
		inCode = inCode != (hasCode && strings.Count(word, "`")%2 == 1)
		afterComma = strings.HasSuffix(word, ",")
	}
	return steps
}

// withModal puts "shall" before the verb of a response. With no verb that it knows, it changes nothing.
func (l *lexicon) withModal(response string) string {
	if english.FindModal(response).Force > english.None {
		return response
	}
	words := strings.Fields(response)
	with := func(at int, verb string) string {
		return strings.Join(slices.Concat(words[:at], []string{verb}, words[at+1:]), " ")
	}
	isAuxiliary := func(word string) bool { return modalFor[word] != "" }
	for at := 1; at < len(words); at++ {
		word, next := words[at], ""
		if at+1 < len(words) {
			next = words[at+1]
		}
		switch {
		case (word == "is" || word == "are") && (next == "not" || next == "never"):
			words[at+1] = "be"
			return with(at, "shall not")
		case isAuxiliary(word):
			return with(at, modalFor[word])
		// After an article, or before another verb, a word such as "records" is a noun.
		case l.articles[strings.ToLower(words[at-1])] || words[at-1] == "no" || isAuxiliary(next):
		case english.Singular(word) != word && l.IsVerb(english.Singular(word)):
			return with(at, "shall "+english.Singular(word))
		}
	}
	return response
}

var modalFor = map[string]string{
	"is": "shall be", "are": "shall be", "isn't": "shall not be", "aren't": "shall not be",
	"does": "shall", "do": "shall", "doesn't": "shall not", "don't": "shall not",
}
