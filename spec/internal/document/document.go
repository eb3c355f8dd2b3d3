// Package document is what every reader makes of a file: requirements with ids, text and spans.
package document

import (
	"fmt"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Layout is the tool whose conventions a file follows. The forms of every
// layout are read in any file; the layout decides the doubtful cases.
type Layout int

// The layouts.
const (
	Plain Layout = iota
	SpecKit
	Kiro
	OpenSpec
)

// Span is a range of bytes in a file.
type Span struct{ Start, End int }

// Requirement is an id and its whole normative text, as plain words. Its span is its first line.
type Requirement struct {
	ID, Sentence string
	Span
	// Parts holds the stretches of the file that the sentence was taken from, unless it is all within that line.
	Parts []Span
	// Binds is true when the text has a modal firmer than "should".
	Binds bool
	// Fragment is true of a title or label in a field that could have held a sentence. Its form is not judged.
	Fragment bool
	// Owner is, for a statement, the id of the requirement that it belongs to, or "".
	Owner string
}

// Unread is text that looks like a requirement and was not read as one.
type Unread struct {
	Reason, Text string
	Span
	// Swallowed is true of a requirement with an id, inside a block that is never closed.
	Swallowed bool
	// Listed is true of a "shall" with no id, under a heading that announces requirements.
	Listed bool
}

// NotRead words the reason of an [Unread].
func NotRead(what, why string) string { return fmt.Sprintf("%.80s is not read: %s", what, why) }

// Standing is how surely a document is a specification.
type Standing int

const (
	// Cites is a document with no requirement of its own, or a template.
	Cites Standing = iota
	// Describes has ids with text that seldom binds, as a plan has.
	Describes
	// Restates has obligations only in the forms that also serve to quote another document's.
	Restates
	// States has identified obligations.
	States
)

// Document is what a file holds. With a Fault, it is only what could be made out.
type Document struct {
	File  *source.File
	Fault *source.Fault
	// Gaps holds the faults that cost only a part, such as one row or one item's file.
	Gaps         []*source.Fault
	Requirements []Requirement
	// Statements say what the system does without being requirements, as scenarios and success criteria do.
	// Their ids differ from each other and from the requirements'.
	Statements []Requirement
	// Retired holds the requirements that no longer count. Their statements are left out.
	Retired  []Requirement
	Unread   []Unread
	Standing Standing
	// Unnumbered is true when the ids are not the document's own, but were made from its headings.
	Unnumbered bool
	Outline    Outline
	// Blocks is empty unless the layout is OpenSpec.
	Blocks []Block
}
