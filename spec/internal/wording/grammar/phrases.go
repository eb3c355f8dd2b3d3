package grammar

import (
	"slices"
	"strings"
)

// phrases finds the longest listed phrase that some tokens start with.
type phrases[Meaning any] map[string][]phrase[Meaning]

type phrase[Meaning any] struct {
	words   []string
	meaning Meaning
}

func (p phrases[Meaning]) add(text string, meaning Meaning) {
	parts := strings.Fields(text)
	p[parts[0]] = append(p[parts[0]], phrase[Meaning]{parts, meaning})
}

func (p phrases[Meaning]) matchBy(ts tokens, spelling func(token) string) (meaning Meaning, length int) {
	if len(ts) == 0 {
		return meaning, 0
	}
	for _, candidate := range p[spelling(ts[0])] {
		if n := len(candidate.words); n > length && n <= len(ts) &&
			slices.EqualFunc(candidate.words, ts[:n], func(word string, t token) bool { return word == spelling(t) }) {
			meaning, length = candidate.meaning, n
		}
	}
	return meaning, length
}

// match is for the lists that [wordClasses] knows the first words of.
func (p phrases[Meaning]) match(ts tokens) (none Meaning, length int) {
	if len(ts) == 0 || !ts[0].opensPhrase {
		return none, 0
	}
	return p.matchBy(ts, func(t token) string { return t.word })
}
