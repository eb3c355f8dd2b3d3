// Package markdown finds the requirements in a Markdown document.
//
// The blocks are split into passages, each passage is given to a draft of a
// requirement or to none, and the drafts are settled once all ids are known.
package markdown

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Read returns a file's requirements in the order they are written.
func Read(file *source.File, layout document.Layout) (document.Document, *source.Fault) {
	text := even(file.Text)
	s := splitter{source: []byte(text.text)}
	root, passed := parseBlocks(s.source)
	if passed != nil {
		at := text.written(passed.offset)
		return document.Document{}, &source.Fault{At: file.Locate(at, at+1), Message: passed.message}
	}
	s.visit(root, 0)
	r := reader{layout: layout, sections: []section{{}}, unread: s.unread}
	passages, scenarios := s.passages, []*openSpecScenario(nil)
	if layout == document.OpenSpec {
		passages, scenarios = splitOpenSpec(s.passages, s.source)
	}
	r.read(passages)
	read := r.settle()
	if layout == document.OpenSpec {
		addScenarios(&read, scenarios)
		read.Blocks = openSpecBlocks(text)
	}
	read.Outline = outlineOf(s.passages, text)
	for _, list := range [][]document.Requirement{read.Requirements, read.Statements, read.Retired} {
		for i, requirement := range list {
			list[i].Span = text.writtenSpan(requirement.Span)
			for j, part := range requirement.Parts {
				requirement.Parts[j] = text.writtenSpan(part)
			}
		}
	}
	for i, unread := range read.Unread {
		read.Unread[i].Span = text.writtenSpan(unread.Span)
	}
	slices.SortStableFunc(read.Unread, func(a, b document.Unread) int { return cmp.Compare(a.Start, b.Start) })
	return read, nil
}
