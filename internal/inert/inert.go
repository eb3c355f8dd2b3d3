// Package inert escapes the parts of a user's text that a terminal or a CI runner would obey.
package inert

import (
	"fmt"
	"strings"
	"unicode"
)

// Spelling is the format of one escaped character.
type Spelling string

const (
	// Backslash is valid in JSON, TOML and Turtle strings.
	Backslash Spelling = `\u%04x`
	// Reference is valid in XML and HTML.
	Reference Spelling = "&#%d;"
)

// Controls spells out whatever a terminal would act on or reorder text around.
func Controls(text string) string {
	acts := func(r rune) bool {
		return unicode.IsControl(r) || r >= '\u061c' && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	return Escape(strings.ToValidUTF8(text, "\ufffd"), Backslash, acts)
}

// Escape spells out the characters that need it.
func Escape(text string, spelling Spelling, needed func(rune) bool) string {
	if !strings.ContainsFunc(text, needed) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if needed(r) {
			fmt.Fprintf(&escaped, string(spelling), r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// markers holds what a runner looks for anywhere in a line, divided before the character to escape.
// Azure's agent raises a warning for its keyword even with no bracket after it.
var markers = []struct{ head, tail string }{{"##", "["}, {"#", "#vso"}, {"#", "#teamcity["}}

// Commands breaks each marker of GitHub Actions, Azure Pipelines and TeamCity by spelling out one of its characters.
func Commands(text string, spelling Spelling) string {
	var escaped strings.Builder
	copied := 0
	for at := range len(text) {
		if text[at] != '#' {
			continue
		}
		for _, marker := range markers {
			rest, hasHead := cutPrefix(text[at:], marker.head)
			if _, hasTail := cutPrefix(rest, marker.tail); hasHead && hasTail {
				breaking := len(text) - len(rest)
				escaped.WriteString(text[copied:breaking])
				fmt.Fprintf(&escaped, string(spelling), text[breaking])
				copied = breaking + 1
			}
		}
	}
	if copied == 0 {
		return text
	}
	return escaped.String() + text[copied:]
}

// Start breaks the "::" with which a line, however indented, is a command to GitHub Actions.
func Start(line string) string {
	indented := strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) || hasNoWidth(r) })
	if _, isCommand := cutPrefix(indented, "::"); !isCommand {
		return line
	}
	return strings.Replace(line, ":", fmt.Sprintf(string(Backslash), ':'), 1)
}

// cutPrefix ignores letter case, and characters with no width after each of the prefix's,
// since a runner that compares by the rules of a language passes over those.
func cutPrefix(text, prefix string) (rest string, found bool) {
	for i := range len(prefix) {
		if text == "" || !strings.EqualFold(text[:1], prefix[i:i+1]) {
			return "", false
		}
		text = strings.TrimLeftFunc(text[1:], hasNoWidth)
	}
	return text, true
}

func hasNoWidth(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}
