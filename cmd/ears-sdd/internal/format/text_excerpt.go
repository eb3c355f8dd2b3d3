package format

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const (
	excerptWidth = 160
	excerptLead  = 60
)

// excerpt quotes a finding's line, or the part of a long one around it, and underlines the place.
func (p printer) excerpt(at report.Location, tint color.Attribute) {
	if at.LineText == "" {
		return
	}
	skipped := 0
	if at.EndColumn > excerptWidth {
		skipped = max(at.Column-1-excerptLead, 0)
	}
	start := p.rulers.measure(at, skipped+1).bytes
	shown, tail := cutRunes(at.LineText[start:], excerptWidth)
	before, shown := cutRunes(shown, at.Column-1-skipped)
	marked, after := cutRunes(shown, at.EndColumn-at.Column)
	if start > 0 {
		before = "…" + before
	}
	if tail != "" {
		after += "…"
	}

	spelt := func(text string) string { return visible.Line(strings.ReplaceAll(text, "\t", " ")) }
	width := func(text string) int { return utf8.RuneCountInString(spelt(text)) }
	gutter := fmt.Sprintf("%5d", at.Line)
	p.line(label(gutter+" |"), plain(" "+spelt(before+marked+after)))
	indent, underline := strings.Repeat(" ", 1+width(before)), strings.Repeat("^", max(1, width(marked)))
	p.line(label(strings.Repeat(" ", len(gutter))+" |"), plain(indent), tinted(underline, tint))
}

func cutRunes(text string, count int) (head, tail string) {
	for offset := range text {
		if count == 0 {
			return text[:offset], text[offset:]
		}
		count--
	}
	return text, ""
}
