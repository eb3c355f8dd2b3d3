// Package ears judges the form of a requirement's sentence.
package ears

import (
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// Dialect is a set of rules for what a requirement looks like.
type Dialect int

const (
	// AsWritten takes any id and the conventions of every layout. It objects only to what leaves a reader in doubt.
	AsWritten Dialect = iota
	// Strict takes only REQ-NNN ids, and only the five EARS forms with exactly one "shall".
	Strict
)

// Flaw is one way in which a sentence departs from the forms.
type Flaw struct {
	Code    report.Code
	Message string
	// Words is the part of the sentence that the flaw is about. It is empty when that is the whole.
	Words english.Span
}

// rule is one flaw that a sentence may have.
type rule[Sentence any] struct {
	code   report.Code
	broken func(Sentence) bool
	// about returns the words that the flaw is about, and what its message calls them.
	about func(Sentence) (english.Span, string)
	// message has "{}" for that name.
	message string
}

// firstBroken returns the flaw of the first rule that a sentence breaks, if any.
func firstBroken[Sentence any](rules []rule[Sentence], s Sentence) []Flaw {
	for _, r := range rules {
		if r.broken(s) {
			words, name := r.about(s)
			return []Flaw{{r.code, strings.Replace(r.message, "{}", name, 1), words}}
		}
	}
	return nil
}

// firstWord cuts a text after the word that it starts with, which is empty when it starts with a mark.
func firstWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return text[:len(text)-len(rest)], rest
}

// Check returns the sentence's flaws. Words inside quotation marks are not looked at.
func (d Dialect) Check(sentence string) []Flaw {
	if d == Strict {
		return checkStrict(sentence)
	}
	return checkAsWritten(sentence)
}

// AllowsID reports whether a requirement may have this id.
func (d Dialect) AllowsID(id string) bool {
	number, prefixed := strings.CutPrefix(id, "REQ-")
	return d != Strict || prefixed && len(number) >= 3 && strings.Trim(number, "0123456789") == ""
}
