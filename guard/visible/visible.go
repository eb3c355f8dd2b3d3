// Package visible spells out the characters of a text that a reader would not see, or that a terminal or a CI
// runner would obey.
package visible

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Name spells out, as \uXXXX, unusual spaces, characters with no width, and accents that are not composed.
func Name(name string) string {
	decomposed := !norm.NFC.IsNormalString(name)
	hidden := func(r rune) bool {
		return r > unicode.MaxASCII && (unicode.In(r, unicode.Zs, unicode.Cf) || decomposed && unicode.Is(unicode.Mn, r))
	}
	return escape(name, `\u%04X`, hidden)
}

// Line makes text safe to show on one line. It spells out whatever a terminal would act on or reorder
// text around, and whatever starts a command within a CI log's line.
// The escapes are valid in TOML and JSON strings.
func Line(text string) string {
	return Commands(Controls(text), Backslash)
}

// Controls spells out whatever a terminal would act on or reorder text around.
func Controls(text string) string {
	acts := func(r rune) bool {
		return unicode.IsControl(r) || r >= '\u061c' && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	return escape(strings.ToValidUTF8(text, "\ufffd"), Backslash, acts)
}

// escape spells out the characters that need it.
func escape(text string, spelling Spelling, needed func(rune) bool) string {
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
