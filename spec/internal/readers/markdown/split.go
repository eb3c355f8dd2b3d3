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

// line is one line of a block, without the space around it.
type line struct {
	text  string
	start int
}

func (l line) span() document.Span { return document.Span{Start: l.start, End: l.start + len(l.text)} }

// splitter turns the tree of blocks into a flat run of passages.
type splitter struct {
	source []byte
	// text is the source as it was before any comment was overwritten. Most lines can be parts of it.
	text     string
	passages []*passage
	unread   []document.Unread
	// fences holds the code blocks that are closed, though perhaps by the wrong fence.
	fences []*ast.FencedCodeBlock
	// inCode holds the lines that oblige in fenced blocks of plain text.
	inCode []*passage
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
			return
		}
		s.fences = append(s.fences, block)
		s.splitFenced(block, depth)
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
	if paragraph.Parent().Kind() != ast.KindListItem || paragraph.PreviousSibling() != nil ||
		paragraph.Lines().Len() == 0 {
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
			start, trimmed := segment.Stop-len(content), bytes.TrimSpace(content)
			words := s.text[start : start+len(trimmed)]
			if words != string(trimmed) {
				words = string(trimmed)
			}
			lines = append(lines, line{words, start})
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
		if level := crampedLevel(lines[0].text); level > 0 && p.shape == prose {
			s.split([]line{{lines[0].text[level:], lines[0].start + level}}, passage{shape: heading, level: level})
			lines, first.depth = lines[1:], 0
			continue
		}
		words, struck := unstruck(strings.TrimSuffix(lines[0].text, `\`))
		count := 1
		for previous := words; count < len(lines) && !startsTable(lines[count:]); count++ {
			next, _ := unstruck(lines[count].text)
			if crampedLevel(lines[count].text) > 0 ||
				isStruckLine(lines[count].text) && (struck || english.EndsSentence(previous.text)) ||
				breaksBetween(previous, next, count == 1) {
				break
			}
			previous = next
		}
		if count > 1 {
			parts := make([]string, count)
			for i, l := range lines[:count] {
				parts[i] = strings.TrimSuffix(l.text, `\`)
			}
			words, struck = unstruck(strings.Join(parts, " "))
		}
		p.wording, p.at, p.end = words, lines[0].span(), lines[count-1].span().End
		p.struck, lines = struck, lines[count:]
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

// crampedLevel counts the hashes of a heading that has no space after them. One alone may be a colour or a tag.
func crampedLevel(text string) int {
	if !strings.HasPrefix(text, "##") {
		return 0
	}
	title := strings.TrimLeft(text, "#")
	level, word := len(text)-len(title), firstWord(title)
	if level > 6 || word == "" && (title == "" || !english.IsDigit(title[0])) {
		return 0
	}
	return level
}

func isStruckLine(text string) bool {
	return strings.HasPrefix(text, "~~") && strings.HasSuffix(text, "~~")
}

func (s *splitter) add(p passage) {
	if p.text != "" {
		p.modal = english.FindModal(p.text)
		s.passages = append(s.passages, new(p))
	}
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
	if len(letters) > 1 || !english.StartsUpper(rest) || number == marker && !strings.Contains(number, ".") {
		return ""
	}
	// "1.5 GB is the limit" starts with a quantity.
	word := firstWord(rest)
	mayBeUnit := len(word) <= 3 && !startsCondition(word) && !hasWord(wordsOf(word), "the", "all", "any", "an", "it", "no")
	if number == marker && mayBeUnit && strings.Count(number, ".") == 1 {
		return ""
	}
	return number
}

// citesNext is true when the id that starts a line closes a bracket, or follows a word such as "see".
func citesNext(previous, next string, o opening) bool {
	inBracket := strings.Count(previous, "(") > strings.Count(previous, ")")
	if inBracket && strings.HasPrefix(next, o.id+")") {
		return true
	}
	declares := o.separator == colon && english.FindModal(o.rest).Force >= english.Capital && english.StartsUpper(o.rest)
	bracketed, _, _ := strings.Cut(next, ")")
	closes := inBracket && strings.Count(next, ")") > strings.Count(next, "(") &&
		english.FindModal(bracketed).Force < english.Capital
	return !declares && (closes || isCitingWord(previous[strings.LastIndexByte(previous, ' ')+1:]))
}

// breaksBetween tells a line that starts something new from one that only wraps.
func breaksBetween(previous, next wording, previousIsFirst bool) bool {
	finished := english.EndsSentence(previous.text) || previous.text == ""
	if o, opens := parseOpening(next); opens {
		if !finished && citesNext(previous.text, next.text, o) {
			return false
		}
		// In mid-sentence, an id with no separator, or a dash that prose continues after,
		// is a citation that wrapping put first.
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
		return l.value != "" && finished && english.IsConditionWord(firstWord(next.text)) &&
			english.FindModal(next.text).Force >= english.Capital
	}
	return labelled && l.role == otherLabel && (l.stressed || l.value != "" && finished && startsStatement(next.text))
}
