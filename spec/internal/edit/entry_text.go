package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// entryText is what a model entry says, apart from where and how it is written.
type entryText struct {
	clauses                                []clauseText
	overrides                              []string
	holds, intent, skip, unclear, sentence string
	draft                                  bool
}

type clauseText struct{ when, then string }

func textOf(e *modelfile.Entry) entryText {
	text := entryText{
		overrides: tomlfile.Texts[string](e.Overrides), intent: e.Intent.Text, skip: e.Skip.Text,
		unclear: e.Unclear.Text, sentence: e.Sentence.Text, draft: e.Draft,
	}
	for _, c := range e.Clauses {
		if e.Temporal {
			text.holds = c.When.Text
		} else {
			text.clauses = append(text.clauses, clauseText{c.When.Text, c.Then.Text})
		}
	}
	return text
}

func assignment(key, value string) string {
	if value == "" {
		return ""
	}
	return key + " = " + tomlfile.Quote(value) + "\n"
}

func (c clauseText) assignments() string {
	return assignment("when", c.when) + assignment("then", c.then)
}

// meaning returns the assignments of the entry's own table, without its stamp.
func (e entryText) meaning() string {
	var text string
	if len(e.clauses) > 0 {
		text = e.clauses[0].assignments()
	}
	text += assignment("holds", e.holds) + assignment("skip", e.skip)
	if len(e.overrides) > 0 {
		text += "overrides = " + tomlfile.QuoteAll(e.overrides) + "\n"
	}
	return text + assignment("intent", e.intent) + assignment("unclear", e.unclear)
}

func (e entryText) further() []clauseText { return e.clauses[min(1, len(e.clauses)):] }

// tables returns the entry as it is written under a key.
func (e entryText) tables(key string) string {
	var text strings.Builder
	name := "requirements." + tomlfile.QuoteKey(key)
	text.WriteString("[" + name + "]\n" + e.meaning() + assignment("sentence", e.sentence))
	if e.draft {
		text.WriteString("draft = true\n")
	}
	for _, c := range e.further() {
		text.WriteString("[[" + name + ".also]]\n" + c.assignments())
	}
	return text.String()
}

// summary returns all that the entry says on one line, from which it could be written again.
func (e entryText) summary() string {
	text := e.meaning()
	for _, c := range e.further() {
		text += "also " + c.assignments()
	}
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", ", ")
}

var (
	newInGuards  = regexp.MustCompile(`\bin\s*\[|[0-9]\.[0-9]`)
	newInDemands = regexp.MustCompile(`[=<>*\[]`)
)

// needsNewestFormat reports whether version 1.1 could not read the entry.
func (e entryText) needsNewestFormat() bool {
	return len(e.overrides) > 0 || e.skip != "" || e.unclear != "" || newInGuards.MatchString(e.holds) ||
		slices.ContainsFunc(e.clauses, func(c clauseText) bool {
			return newInGuards.MatchString(c.when) || newInDemands.MatchString(c.then)
		})
}
