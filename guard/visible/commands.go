package visible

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
