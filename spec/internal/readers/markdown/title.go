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

// titles holds those that were read. Each is asked about several times, and most recur from section to section.
var titles = lazy.NewMemos(func(text string) *title {
	words := wordsOf(text)
	purpose := purposeOfWords(words)
	return &title{words, purpose, topicOfWords(words, purpose)}
})

func titleOf(text string) *title { return titles.Get(text) }

// short spells a title of one or two words, and is empty for any other.
func (t *title) short() string {
	if len(t.words) > 2 {
		return ""
	}
	return strings.Join(t.words, " ")
}
