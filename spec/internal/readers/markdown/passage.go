package markdown

import (
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

type shape uint8

const (
	prose shape = iota
	heading
	item // the first text of a list item
	row
	rule // a thematic break
)

// passage is a stretch of text with one job: a heading, a table row, or as much
// of a paragraph as runs up to a line that starts with an id, a number or a label.
type passage struct {
	wording
	shape shape
	// depth counts the lists around it, and level a heading's hashes.
	depth, level int
	// number is an ordered item's, as written.
	number string
	// cells holds a row's that are not empty, and columns those of its header.
	cells, columns []string
	// isHeader is true of a table's first row, and tracing of rows under a column such as "Test".
	isHeader, tracing bool
	// at is its first line, and end is where its last one ends.
	at    document.Span
	end   int
	modal english.Modal
	// hasStatus and statesRequirements are true of rows under a column such as "Status" and "Requirement".
	hasStatus, statesRequirements bool
	// isField is true of the rows of a table that describes one thing, with names such as "Priority" in its first column.
	isField bool
	// struck is true when it is struck out, and fenced of a line of Gherkin in a code block.
	struck, fenced bool

	// The reader fills in the rest. draft is the one whose text it is, and under the one that it stands under.
	draft, under *draft
	// retired is true in a retired section.
	retired bool
	// purpose is that of the section or label that it stands under.
	purpose purpose

	// Several stages ask how it starts.
	parsedLabel   parsed[label]
	parsedOpening parsed[opening]
}

// parsed keeps what a parser made of a passage's wording.
type parsed[Part any] struct {
	// part is nil when there is none.
	part *Part
	done bool
}

func (p *parsed[Part]) of(w wording, parse func(wording) (Part, bool)) (none Part, found bool) {
	if !p.done {
		if part, found := parse(w); found {
			p.part = new(part)
		}
		p.done = true
	}
	if p.part == nil {
		return none, false
	}
	return *p.part, true
}

func (p *passage) label() (label, bool)     { return p.parsedLabel.of(p.wording, parseLabel) }
func (p *passage) opening() (opening, bool) { return p.parsedOpening.of(p.wording, parseOpening) }

// reword is the way to change the wording of a passage that has been added.
func (p *passage) reword(w wording) {
	p.wording, p.parsedLabel, p.parsedOpening = w, parsed[label]{}, parsed[opening]{}
}

func (p *passage) isInRequirement() bool { return p.draft != nil && p.draft.kept }

func (p *passage) isRetired() bool {
	return p.struck || p.retired || p.draft != nil && p.draft.retired || p.under != nil && p.under.retired
}

// owner returns the id of the requirement that it stands under, or "".
func (p *passage) owner() string {
	if p.under == nil || !p.under.kept {
		return ""
	}
	return p.under.id
}

// modalOf finds the modal of a text that comes from the passage, and is often all of it.
func (p *passage) modalOf(text string) english.Modal {
	if text == p.text && text != "" {
		return p.modal
	}
	return english.FindModal(text)
}

func (p *passage) binds() bool { return p.modal.Force > english.None }

func (p *passage) span() document.Span { return document.Span{Start: p.at.Start, End: p.end} }
