// Package record makes a document of the formats that keep each requirement as a record with fields.
package record

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Record is a requirement as its tool keeps it.
type Record struct {
	// Text is plain words.
	ID, Text string
	Retired  bool
	// At is where findings on the whole record point, and Field where its text is written.
	At, Field document.Span
}

// Builder collects a document. Its headings have to come in the order of their offsets.
type Builder struct {
	doc document.Document
	// open holds the headings over the next record, outermost first.
	open []openHeading
	// asides holds the indexes of the mentions that are to point at their modal.
	asides []int
}

type openHeading struct{ level, index int }

// Add takes a requirement. One with no text is only mentioned.
func (b *Builder) Add(r Record) {
	requirement := document.Requirement{
		ID: r.ID, Sentence: r.Text, Span: r.At, Parts: []document.Span{r.Field},
		Binds: Binds(r.Text), Fragment: isFragment(r.Text),
	}
	switch {
	case r.Text == "" && r.Retired:
	case r.Text == "":
		b.Mention(r.At, r.ID, "it has no text", r.ID)
	case r.Retired:
		b.doc.Retired = append(b.doc.Retired, requirement)
	default:
		b.doc.Requirements = append(b.doc.Requirements, requirement)
	}
}

// Mention says that something is not read, and why.
func (b *Builder) Mention(at document.Span, what, why, text string) {
	b.doc.Unread = append(b.doc.Unread, document.Unread{
		Reason: document.NotRead(what, why), Text: finding.Clip(text, finding.LongestSentence), Span: at,
	})
}

// Aside takes text that its tool holds to be no requirement, and mentions it if it reads like one.
func (b *Builder) Aside(at document.Span, text, why string) {
	if Obliges(text) {
		b.asides = append(b.asides, len(b.doc.Unread))
		b.Mention(at, "this obligation", why, text)
	}
}

// Gap takes a fault that costs only a part of the document.
func (b *Builder) Gap(fault *source.Fault) { b.doc.Gaps = append(b.doc.Gaps, fault) }

// Heading opens a section, and closes those of its level or deeper.
func (b *Builder) Heading(level int, text string, offset int) {
	b.Close(level, offset)
	heading := document.Heading{Text: text, Start: offset, Parent: -1}
	if len(b.open) > 0 {
		heading.Parent = b.open[len(b.open)-1].index
	}
	b.open = append(b.open, openHeading{level, len(b.doc.Outline.Headings)})
	b.doc.Outline.Headings = append(b.doc.Outline.Headings, heading)
}

// Close ends the sections of a level or deeper.
func (b *Builder) Close(level, offset int) {
	first := slices.IndexFunc(b.open, func(h openHeading) bool { return h.level >= level })
	if first < 0 {
		return
	}
	b.open = b.open[:first]
	if first > 0 { // what follows stands under the outer heading again
		resumed := b.doc.Outline.Headings[b.open[first-1].index]
		resumed.Start = offset
		b.doc.Outline.Headings = append(b.doc.Outline.Headings, resumed)
	}
}

// Document returns what was collected from a file.
func (b *Builder) Document(file *source.File) document.Document {
	b.doc.File = file
	for _, i := range b.asides {
		at := &b.doc.Unread[i].Span
		if modal := english.FindModal(file.Text[at.Start:at.End]); modal.Force >= english.Capital {
			*at = document.Span{Start: at.Start + modal.Start, End: at.Start + modal.End}
		}
	}
	if len(b.doc.Requirements)+len(b.doc.Retired)+len(b.doc.Gaps) > 0 {
		b.doc.Standing = document.States
	}
	return b.doc
}

// Refused is a document that cannot be read. Its format says that it holds requirements, so the fault counts.
func Refused(fault *source.Fault) document.Document {
	return document.Document{Fault: fault, Standing: document.States}
}

// Binds reports whether a text has a modal firmer than "should".
func Binds(text string) bool { return english.FindModal(text).Force > english.Weak }

// Obliges reports whether a text has a modal that everyday prose does not use.
func Obliges(text string) bool { return english.FindModal(text).Force >= english.Capital }

// isFragment is true of a few words with no modal, no condition and no full stop.
func isFragment(text string) bool {
	const longestTitle = 12
	words := strings.Fields(text)
	return len(words) > 0 && len(words) <= longestTitle && english.FindModal(text).Force == english.None &&
		!english.IsConditionWord(words[0]) && (len(words) < 3 || !strings.HasSuffix(text, "."))
}

// Name returns the name of a field or value in lower case, with one space between its words.
func Name(written string) string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '#' }
	return strings.Join(strings.FieldsFunc(strings.ToLower(written), isBreak), " ")
}

// Retires reports whether a status says that its requirement no longer counts.
func Retires(status string) bool {
	name := Name(status)
	first, _, _ := strings.Cut(name, " ")
	switch first {
	case "obsolete", "obsoleted", "deprecated", "withdrawn", "retired", "superseded", "superceded", "replaced",
		"deleted", "removed", "rejected", "cancelled", "canceled", "dropped", "discarded", "inactive":
		return true
	}
	return name == "won t do" || name == "wont do"
}

// IsStatus reports whether a field, by its [Name], holds the status of the requirement itself.
func IsStatus(name string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(name, "requirement "), "req ") {
	case "status", "state", "object status", "workflow status", "workflow state", "lifecycle", "resolution":
		return true
	}
	return false
}

// IsKind reports whether a field, by its [Name], says what kind of record this is.
func IsKind(name string) bool {
	switch name {
	case "type", "kind", "object type", "item type", "artifact type", "work item type", "issue type", "requirement type":
		return true
	}
	return false
}

// IsHeading reports whether a kind of record is the title of a section.
func IsHeading(kind string) bool {
	return slices.Contains([]string{"heading", "header", "section", "chapter", "folder", "set", "title"}, Name(kind))
}

// IsProse reports whether a kind of record only informs.
func IsProse(kind string) bool {
	return slices.Contains([]string{"information", "info", "informative", "text", "comment", "note"}, Name(kind))
}

// IsCommentary reports whether a field, by its [Name], talks about the requirement and may well repeat its words.
func IsCommentary(name string) bool {
	return slices.ContainsFunc([]string{"rationale", "comment", "note", "remark", "verif", "test", "source", "parent"},
		func(word string) bool { return strings.Contains(name, word) })
}
