// Package finding collects the findings of a stage, and words their common parts.
package finding

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// List is findings in the order they were made.
type List []report.Finding

// Add appends a finding and returns it for completion. The pointer is valid until the next one is added.
func (list *List) Add(code report.Code, at report.Location, message string, identity ...string) *report.Finding {
	*list = append(*list, report.NewFinding(code, at, message, identity...))
	return &(*list)[len(*list)-1]
}

// AddAbout is Add for a finding on a requirement, which is known by its sentence and not its id.
func (list *List) AddAbout(
	subject report.Subject, code report.Code, at report.Location, message string, identity ...string,
) *report.Finding {
	added := list.Add(code, at, message, append(identity, subject.Sentence)...)
	added.Subject = subject
	return added
}

// MostListed bounds the findings from one file's or one list's faults. A million would take gigabytes.
const MostListed = 100_000

// Listed returns as many of some faults as are turned into findings, and how many are not.
func Listed[Fault any](faults []Fault) (first []Fault, more int) {
	return faults[:min(len(faults), MostListed)], max(len(faults)-MostListed, 0)
}

// NoteMore says in the last finding that others like it were left out, if any were.
func (list List) NoteMore(more int) {
	if more > 0 {
		list[len(list)-1].Message += fmt.Sprintf("; %d more faults here are past the limit of 100,000, and not listed", more)
	}
}

// AsError returns the findings with some codes as one error, or nil.
func (list List) AsError(codes ...report.Code) error {
	var faults []error
	for _, f := range list {
		switch {
		case !slices.Contains(codes, f.Code):
		case f.Path == ".":
			faults = append(faults, errors.New(f.Message))
		default:
			faults = append(faults, fmt.Errorf("%s:%d:%d: %s", f.Path, f.Line, f.Column, f.Message))
		}
	}
	return errors.Join(faults...)
}

// The most bytes of a name and of a sentence that a finding repeats.
const (
	LongestName     = 80
	LongestSentence = 1000
)

// Quote returns a user's name as it stands in a message.
func Quote[Name ~string](name Name) string {
	return "`" + visible.Name(Clip(string(name), LongestName)) + "`"
}

// Clip keeps one enormous name or sentence from being repeated in every finding.
func Clip(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	for !utf8.RuneStart(text[bytes]) {
		bytes--
	}
	return text[:bytes] + "…"
}
