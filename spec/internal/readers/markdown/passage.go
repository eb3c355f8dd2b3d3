package markdown

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

type shape int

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
	cells  []string
	// isHeader is true of a table's first row, and tracing of rows under a column such as "Test".
	isHeader, tracing bool
	// at is its first line, and end is where its last one ends.
	at    document.Span
	end   int
	modal english.Modal
}

func (p *passage) binds() bool { return p.modal.Force > english.None }

func (p *passage) span() document.Span { return document.Span{Start: p.at.Start, End: p.end} }

// line is one line of a block, without the space around it.
type line struct {
	text  string
	start int
}

func (l line) span() document.Span { return document.Span{Start: l.start, End: l.start + len(l.text)} }

// splitter turns the tree of blocks into a flat run of passages.
type splitter struct {
	source   []byte
	passages []*passage
	unread   []document.Unread
}

func segmentsOf(block ast.Node) []text.Segment { return block.Lines().Sliced(0, block.Lines().Len()) }

func (s *splitter) visit(node ast.Node, depth int) {
	switch block := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		s.split(s.visibleLines(segmentsOf(node)), s.startOf(node, depth))
	case *ast.Heading:
		lines := s.visibleLines(segmentsOf(node))
		if len(lines) > 1 { // a paragraph with a rule close under it
			s.split(lines, passage{depth: depth})
		} else {
			s.split(lines, passage{shape: heading, level: block.Level})
		}
	case *ast.ThematicBreak:
		s.passages = append(s.passages, &passage{shape: rule})
	case *ast.HTMLBlock:
		s.splitHTML(block, depth)
	case *ast.CodeBlock:
		s.noteIndented(node)
	case *ast.FencedCodeBlock:
		if !s.isClosed(block) {
			s.noteUnclosed(node, "a code fence")
		}
	default:
		if node.Kind() == ast.KindList {
			depth++
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			s.visit(child, depth)
		}
	}
}

// startOf describes a paragraph's first passage. The parser does not record an item's own number.
func (s *splitter) startOf(paragraph ast.Node, depth int) passage {
	if paragraph.Parent().Kind() != ast.KindListItem || paragraph.PreviousSibling() != nil || paragraph.Lines().Len() == 0 {
		return passage{depth: depth}
	}
	p := passage{shape: item, depth: depth}
	before := bytes.TrimRight(s.source[:paragraph.Lines().At(0).Start], " \t\n")
	if bytes.HasSuffix(before, []byte(".")) || bytes.HasSuffix(before, []byte(")")) {
		before = before[:len(before)-1]
		p.number = string(before[len(bytes.TrimRight(before, digits)):])
	}
	return p
}

func (s *splitter) lines(segments []text.Segment) []line {
	lines := make([]line, 0, len(segments))
	for _, segment := range segments {
		content := bytes.TrimLeftFunc(s.source[segment.Start:segment.Stop], unicode.IsSpace)
		if len(content) > 0 {
			lines = append(lines, line{string(bytes.TrimSpace(content)), segment.Stop - len(content)})
		}
	}
	return lines
}

func (s *splitter) split(lines []line, first passage) {
	for p := first; len(lines) > 0; p = (passage{depth: first.depth}) {
		if p.shape != heading && startsTable(lines) {
			lines = s.splitTable(lines, p.depth)
			continue
		}
		words, count := plain(strings.TrimSuffix(lines[0].text, `\`)), 1
		for previous := words; count < len(lines) && !startsTable(lines[count:]); count++ {
			next := plain(lines[count].text)
			if breaksBetween(previous, next, count == 1) {
				break
			}
			previous = next
		}
		if count > 1 {
			parts := make([]string, count)
			for i, l := range lines[:count] {
				parts[i] = strings.TrimSuffix(l.text, `\`)
			}
			words = plain(strings.Join(parts, " "))
		}
		p.wording, p.at, p.end = words, lines[0].span(), lines[count-1].span().End
		lines = lines[count:]
		if number := leadingNumber(p.text); number != "" && p.shape != heading && p.number == "" {
			p.shape, p.number = item, number
			if p.at.Start == 0 || s.source[p.at.Start-1] == '\n' {
				p.depth = 0 // unindented, though Markdown takes it to continue the item above
			}
			p.wording = p.from(len(p.text) - len(strings.TrimLeft(p.text[len(number):], ".):- ")))
		}
		if p.shape == item {
			p.wording = p.from(checkboxLength(p.text))
		}
		s.add(p)
	}
}

func (s *splitter) add(p passage) {
	if p.text != "" {
		p.modal = english.FindModal(p.text)
		s.passages = append(s.passages, &p)
	}
}

// from returns the wording from an offset on.
func (w wording) from(offset int) wording {
	if offset == 0 {
		return w
	}
	rest := wording{text: w.text[offset:]}
	for _, s := range w.stressed {
		if s.End > offset {
			rest.stressed = append(rest.stressed, english.Span{Start: max(s.Start-offset, 0), End: s.End - offset})
		}
	}
	return rest
}

func (w wording) isStressedThroughout() bool {
	if len(w.stressed) == 0 {
		return false
	}
	outermost := w.stressed[len(w.stressed)-1]
	return outermost.Start == 0 && outermost.End >= len(strings.TrimRight(w.text, ":"))
}

func checkboxLength(text string) int {
	if len(text) > len("[x] ") && text[0] == '[' && text[2] == ']' && text[3] == ' ' {
		return len("[x] ")
	}
	return 0
}

// leadingNumber finds a number that Markdown does not take for an item's, such as "3.2" or "4a.", before a capital.
func leadingNumber(text string) string {
	if text == "" || !english.IsDigit(text[0]) {
		return ""
	}
	marker, rest, _ := strings.Cut(text, " ")
	number := strings.TrimRight(marker, ".):")
	letters := strings.TrimLeft(number, digits+".")
	if len(letters) > 1 || !startsUpper(rest) || number == marker && !strings.Contains(number, ".") {
		return ""
	}
	// "1.5 GB is the limit" starts with a quantity.
	if word := firstWord(rest); number == marker && len(word) <= 3 && !strings.EqualFold(word, "the") && !english.IsConditionWord(word) {
		return ""
	}
	return number
}

// breaksBetween tells a line that starts something new from one that only wraps.
func breaksBetween(previous, next wording, previousIsFirst bool) bool {
	finished := endsSentence(previous.text) || previous.text == ""
	if o, opens := parseOpening(next); opens {
		// In mid-sentence, an id with no separator, or a dash that prose continues after, is a citation that wrapping put first.
		return finished || o.separator == colon || o.separator != unmarked && !startsLower(o.rest) && o.rest != "" ||
			previous.isStressedThroughout()
	}
	if l, labelled := parseLabel(next); labelled && (finished || l.stressed || l.role != otherLabel) {
		return true
	}
	if next.text == "" || leadingNumber(next.text) != "" || finished && next.isStressedThroughout() {
		return true
	}
	if !previousIsFirst || startsLower(next.text) {
		return false
	}
	l, labelled := parseLabel(previous)
	if labelled && l.value != "" && (l.role == idLabel || l.role == metadataLabel) {
		return true
	}
	if english.FindModal(previous.text).Force > english.None {
		return false
	}
	// A sentence may stand right under a title or a line of metadata.
	if o, opens := parseOpening(previous); opens {
		return o.rest == "" || previous.isStressedThroughout() || !startsCondition(o.rest) && startsStatement(next.text)
	}
	if labelled && l.role == remarkLabel {
		return l.value != "" && finished && english.IsConditionWord(firstWord(next.text)) && english.FindModal(next.text).Force >= english.Capital
	}
	return labelled && l.role == otherLabel && (l.stressed || l.value != "" && finished && startsStatement(next.text))
}
