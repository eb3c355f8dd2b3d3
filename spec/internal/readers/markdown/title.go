package markdown

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

// title is what the words of a heading or a label say.
type title struct {
	words   []string
	purpose purpose
	topic   topic
}

// titleOf remembers, since each title is asked about several times, and most recur from section to section.
var titleOf = lazy.Memo(1<<12, func(text string) *title {
	words := wordsOf(text)
	purpose := purposeOfWords(words)
	return &title{words, purpose, topicOfWords(words, purpose)}
})

// short spells a title of one or two words, and is empty for any other.
func (t *title) short() string {
	if len(t.words) > 2 {
		return ""
	}
	return strings.Join(t.words, " ")
}

// lowerCase is for the first words of passages, which are few and nearly all capitalised.
var lowerCase = lazy.Memo(1<<10, strings.ToLower)
