package markdown

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// The words by which the reader tells what changes an obligation from what only files it or talks about it.

// limits is true of a text that narrows when something applies.
func limits(text string) bool {
	return hasWord(wordsOf(text), "only", "except", "unless", "excluding") || strings.Contains(text, "not apply")
}

// startsException is true of a paragraph that can only be about the one before it.
func startsException(text string) bool {
	switch lowerCase(firstWord(text)) {
	case "except", "exception", "exceptions", "unless", "only", "but", "however", "otherwise", "provided":
		return true
	}
	return strings.HasPrefix(text, "This ") && limits(text)
}

// isObligingNote is true of a "Note:" that adds an obligation, or takes from one. Rationale never does.
func isObligingNote(text string) bool {
	name, note, _ := strings.Cut(text, ":")
	return isNoteName(name) && obliges(strings.TrimSpace(note))
}

func isNoteName(name string) bool {
	switch strings.ToLower(firstWord(name)) {
	case "note", "notes", "remark", "comment", "comments":
		return true
	}
	return false
}

func obliges(note string) bool {
	modal := english.FindModal(note)
	return modal.Force > english.Weak || note[modal.Start:modal.End] == "should" || startsException(note)
}

// isFilingTag is true of what a bracket holds when it says nothing of the system:
// a priority, a form of EARS, a state of work, or ids.
func isFilingTag(text string) bool {
	if isTag(text) || isRetiringTag(text) {
		return true
	}
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;/+&:", r) }) {
		if len(word) > 1 && !isTag(word) && idLength(word) == 0 && !isFilingWord(word) {
			return false
		}
	}
	return true
}

func isFilingWord(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "-driven") {
	case "ubiquitous", "event", "state", "unwanted", "optional", "complex", "behavior", "behaviour", "feature", "driven",
		"unwanted-behavior", "unwanted-behaviour", "optional-feature", "conditional", "ears",
		"must", "should", "could", "may", "shall", "have", "must-have", "should-have",
		"nice-to-have", "mandatory", "required",
		"critical", "high", "medium", "low", "priority", "mvp", "functional", "non-functional",
		"new", "added", "updated", "modified", "revised", "amended", "changed", "unchanged", "existing",
		"draft", "approved", "done", "implemented", "planned", "see":
		return true
	}
	return false
}

// keptAsides returns the brackets of a run that are part of the text, each with a space after it.
func keptAsides(run string, keeps func(inside string) bool) (kept string) {
	for {
		run = strings.TrimLeft(run, " ")
		length := bracketedLength(run)
		if length == 0 {
			return kept
		}
		if inside := run[1 : length-1]; !isFilingTag(inside) && keeps(inside) {
			kept += run[:length] + " "
		}
		run = run[length:]
	}
}

func isCondition(text string) bool { return limits(text) || startsCondition(text) }

func always(string) bool { return true }
