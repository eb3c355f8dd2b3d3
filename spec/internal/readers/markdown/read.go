// Package markdown finds the requirements in a Markdown document.
//
// The blocks are split into passages, each passage is given to a draft of a
// requirement or to none, and the drafts are settled once all ids are known.
package markdown

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// The names of package document.
type (
	Layout      = document.Layout
	Span        = document.Span
	Requirement = document.Requirement
	Unread      = document.Unread
	Standing    = document.Standing
	Document    = document.Document
)

// The layouts and standings of package document.
const (
	Plain, SpecKit, Kiro, OpenSpec     = document.Plain, document.SpecKit, document.Kiro, document.OpenSpec
	Cites, Describes, Restates, States = document.Cites, document.Describes, document.Restates, document.States
)

// Read returns a file's requirements in the order they are written.
func Read(file *source.File, layout Layout, dialect ears.Dialect) (Document, *source.Fault) {
	if dialect == ears.Strict {
		return readLines(file.Text), nil
	}
	text := even(file.Text)
	s := splitter{source: []byte(text.text)}
	root, passed := parseBlocks(s.source)
	if passed != nil {
		at := text.written(passed.offset)
		return Document{}, &source.Fault{At: file.Locate(at, at+1), Message: passed.message}
	}
	s.visit(root, 0)
	r := reader{layout: layout, sections: []section{{}}, unread: s.unread}
	r.read(s.passages)
	document := r.settle()
	for i, requirement := range document.Requirements {
		document.Requirements[i].Span = text.writtenSpan(requirement.Span)
	}
	for i, unread := range document.Unread {
		document.Unread[i].Span = text.writtenSpan(unread.Span)
	}
	slices.SortStableFunc(document.Unread, func(a, b Unread) int { return cmp.Compare(a.Start, b.Start) })
	return document, nil
}

func notRead(what, reason string) string { return fmt.Sprintf("%.80s is not read: %s", what, reason) }
