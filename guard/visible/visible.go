// Package visible spells out the characters of a text that a reader would not see.
package visible

import (
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/internal/inert"
)

// Name spells out, as \uXXXX, unusual spaces, characters with no width, and accents that are not composed.
func Name(name string) string {
	decomposed := !norm.NFC.IsNormalString(name)
	hidden := func(r rune) bool {
		return r > unicode.MaxASCII && (unicode.In(r, unicode.Zs, unicode.Cf) || decomposed && unicode.Is(unicode.Mn, r))
	}
	return inert.Escape(name, `\u%04X`, hidden)
}

// Line makes text safe to show on one line. It spells out whatever a terminal would act on or reorder
// text around, and whatever starts a command within a CI log's line.
// The escapes are valid in TOML and JSON strings.
func Line(text string) string {
	return inert.Commands(inert.Controls(text), inert.Backslash)
}
