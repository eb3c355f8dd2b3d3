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
	s := splitter{source: []byte(text.text), text: text.text}
	root, passed := parseBlocks(s.source)
	if passed != nil {
		at := text.written(passed.offset)
		return document.Document{}, &source.Fault{At: file.Locate(at, at+1), Message: passed.message}
	}
	s.visit(root, 0)
	s.noteLostFences(text.text)
	read := readPassages(s, text.text, layout, kindOf(file.Path))
	if layout == document.OpenSpec {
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

func readPassages(s splitter, text string, layout document.Layout, kind kind) document.Document {
	if kind == bugfix {
		layout = document.Kiro
	}
	r := reader{layout: layout, kind: kind, sections: []section{{}}, unread: s.unread, retired: frontMatterRetires(text)}
	passages, scenarios := s.passages, []*openSpecScenario(nil)
	if layout == document.OpenSpec {
		passages, scenarios = splitOpenSpec(s.passages, s.source)
	}
	r.read(passages)
	if kind == constitution {
		return document.Document{Statements: rulesOf(s.passages), Unread: s.unread}
	}
	read := r.settle()
	isNumbered := len(read.Requirements)+len(read.Retired) > 0
	if isWorkingPaper(s.passages) {
		read.Standing = document.Cites
	} else if kind == specification && layout != document.OpenSpec && !isNumbered {
		readUnnumbered(&read, s.passages, text)
	}
	switch {
	case r.retired:
		read.Retired = append(read.Retired, read.Requirements...)
		slices.SortStableFunc(read.Retired, func(a, b document.Requirement) int { return cmp.Compare(a.Start, b.Start) })
		read.Requirements, read.Unread = nil, nil
	case layout == document.OpenSpec:
		read.Statements = statementsOf(passages, read)
		addScenarios(&read, scenarios)
	default:
		read.Statements = statementsOf(s.passages, read)
	}
	if !r.retired {
		read.Unread = append(read.Unread, fencedObligations(s.inCode, s.passages, read)...)
	}
	if (isNumbered || layout == document.OpenSpec) && !r.retired {
		read.Unread = append(read.Unread, leftoversOf(passages, read, layout)...)
	}
	return read
}
