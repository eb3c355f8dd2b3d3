package modelfile

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Quoted holds, by id, the comments that quote a sentence.
//
// A draft that release 0.1.0 wrote has no `sentence`, and this comment is the only record of what it was drafted from.
type Quoted map[string][]string

// Quotation returns the comment that stands above a drafted entry.
func Quotation(id, sentence string) string { return tomlfile.Comment(id + ": " + sentence) }

// QuotedSentences returns nil unless the model holds a draft with no `sentence`.
func (m *Model) QuotedSentences() Quoted {
	if !slices.ContainsFunc(m.Entries, func(e Entry) bool { return e.Draft && e.Sentence.Place == nil }) {
		return nil
	}
	quoted := Quoted{}
	for line := range strings.Lines(m.Text) {
		if comment, isComment := strings.CutPrefix(line, "# "); isComment {
			id, _, _ := strings.Cut(comment, ": ")
			quoted[id] = append(quoted[id], line)
		}
	}
	return quoted
}

// Differ reports whether the requirement is quoted, and never with this sentence.
func (q Quoted) Differ(id, sentence string) bool {
	present := strings.Fields(Quotation(id, sentence))
	return q[id] != nil && !slices.ContainsFunc(q[id], func(line string) bool {
		return slices.Equal(strings.Fields(line), present)
	})
}
