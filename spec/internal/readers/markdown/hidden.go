package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// visibleLines first overwrites the block's HTML comments with spaces, which keeps every offset.
func (s *splitter) visibleLines(segments []text.Segment) []line {
	if len(segments) == 0 {
		return nil
	}
	for rest := s.source[segments[0].Start:segments[len(segments)-1].Stop]; ; {
		start := bytes.Index(rest, []byte("<!--"))
		if start < 0 {
			break
		}
		if inCode := bytes.Count(rest[:start], []byte("`"))%2 == 1; inCode {
			if end := bytes.IndexByte(rest[start:], '`'); end >= 0 {
				rest = rest[start+end+1:]
				continue
			}
		}
		length := bytes.Index(rest[start:], []byte("-->"))
		if length < 0 {
			break
		}
		end := start + length + len("-->")
		copy(rest[start:end], bytes.Repeat([]byte(" "), end-start))
		rest = rest[end:]
	}
	return s.lines(segments)
}

// withoutFences drops a fence that follows an HTML tag with no blank line, where the parser sees only HTML.
func (s *splitter) withoutFences(lines []line) (outside []line) {
	opened := -1
	for i, l := range lines {
		switch {
		case isFence(l.text) && opened < 0:
			opened = i
		case isFence(l.text):
			opened = -1
		case opened < 0:
			outside = append(outside, l)
		}
	}
	if opened >= 0 {
		s.noteSwallowed(lines[opened+1:], "a code fence above it is never closed")
	}
	return outside
}

func (s *splitter) splitHTML(block *ast.HTMLBlock, depth int) {
	switch {
	case block.HTMLBlockType == ast.HTMLBlockType1: // <pre> and its kin hold code
		if !block.HasClosure() && block.Lines().Len() > 1 {
			s.noteUnclosed(block, "an HTML element")
		}
	case block.HTMLBlockType == ast.HTMLBlockType2 && !block.HasClosure() &&
		!bytes.Contains(block.Lines().Value(s.source), []byte("-->")):
		s.noteUnclosed(block, "an HTML comment")
	default:
		segments := slices.Clone(segmentsOf(block))
		if block.HasClosure() {
			segments = append(segments, block.ClosureLine)
		}
		s.split(s.withoutFences(s.visibleLines(segments)), passage{depth: depth})
	}
}

// isClosed looks for the closing fence, which the parser does not record.
func (s *splitter) isClosed(fence *ast.FencedCodeBlock) bool {
	lines := fence.Lines()
	if lines.Len() == 0 {
		return true
	}
	next := bytes.TrimLeft(s.source[lines.At(lines.Len()-1).Stop:], " \t>")
	return isFence(string(next[:min(len(next), len("```"))]))
}

// noteUnclosed reports each requirement that the block swallows, or else the block itself.
func (s *splitter) noteUnclosed(block ast.Node, what string) {
	before := len(s.unread)
	s.noteSwallowed(s.lines(segmentsOf(block)), what+" above it is never closed")
	if len(s.unread) > before {
		return
	}
	start := block.Lines().At(0).Start
	if block.Kind() == ast.KindFencedCodeBlock { // its lines begin under the fence
		above := max(bytes.LastIndexByte(s.source[:start], '\n'), 0)
		start = bytes.LastIndexByte(s.source[:above], '\n') + 1
	}
	s.noteUnread(what+" is never closed, so the text under it is not read", "",
		document.Span{Start: start, End: len(s.source)})
}

func (s *splitter) noteSwallowed(lines []line, reason string) {
	for _, l := range lines {
		words := plain(l.text)
		o, opens := parseOpening(words)
		force := english.FindModal(words.text).Force
		if opens && (force > english.None || o.rest != "" && isRequirementFamily(familyOf(o.id))) {
			s.noteUnread(document.NotRead(o.id, reason), o.rest, l.span())
			s.unread[len(s.unread)-1].Swallowed = force >= english.Capital
		} else if force >= english.Capital {
			s.noteUnread(document.NotRead("this", reason), words.text, l.span())
		}
	}
}

// noteLostFences reports what is swallowed when a closing fence is forgotten, and a later block's fence serves for it.
// Then a block holds another's opening fence, or, where fences name no language, the last one is left over.
func (s *splitter) noteLostFences(text string) {
	if len(s.fences) == 0 {
		return
	}
	leftOver := ""
	for line := range Lines(text) {
		leftOver = ""
		if line.Fence >= 0 {
			leftOver, _, _ = strings.Cut(within(text[line.Fence:]), "\n")
		}
	}
	leftOver = strings.TrimSpace(leftOver)
	for _, block := range s.fences {
		lines := s.lines(segmentsOf(block))
		if len(lines) == 0 {
			continue
		}
		above := strings.TrimRight(text[:lines[0].start], " \t\n>")
		fence := fenceAt(strings.TrimLeft(above[strings.LastIndexByte(above, '\n')+1:], "> "))
		opensAnother := func(l line) bool { return fence != "" && fenceAt(l.text) == fence && l.text != fence }
		if slices.ContainsFunc(lines, opensAnother) || fence != "" && leftOver == fence {
			s.noteSwallowed(lines, "a code fence above it seems to have lost its closing fence")
		}
	}
}

func (s *splitter) noteUnread(reason, text string, at document.Span) {
	s.unread = append(s.unread, document.Unread{Reason: reason, Text: text, Span: at})
}

func (s *splitter) noteIndented(block ast.Node) {
	for _, l := range s.lines(segmentsOf(block)) {
		words := plain(l.text)
		o, opens := parseOpening(words)
		force := english.FindModal(words.text).Force
		listed := opens || leadingNumber(l.text) != ""
		if listed && force >= english.Capital || opens && o.rest != "" && isRequirementFamily(familyOf(o.id)) {
			s.noteUnread(document.NotRead("this", "it is indented as a code block"), words.text, l.span())
		}
	}
}
