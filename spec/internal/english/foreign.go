package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsForeign is true of a text that is mostly in another script, or that has
// more of other languages' commonest words than of English ones.
func IsForeign(text string) bool {
	return mayBeForeign(text) && weighsAsForeign(text, FindModal(text).Force)
}

// mayBeForeign spares nearly all English the weighing: it has no letter beyond ASCII, and no listed foreign word.
func mayBeForeign(text string) bool {
	list := listed()
	for at := 0; at < len(text); {
		end := alphanumerics.Span(text, at)
		if end > at {
			word := text[at:end]
			if list.foreignShapes[shapeOf(word)] && list.foreignness[strings.ToLower(word)] > 0 {
				return true
			}
		}
		at = end + 1
		if end < len(text) && text[end] >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(text[end:])
			if isAlphanumeric(r) {
				return true
			}
			at = end + size
		}
	}
	return false
}

func weighsAsForeign(text string, force Force) bool {
	latin, other := 0, 0
	for _, r := range MaskQuotations(text) {
		switch {
		case !unicode.IsLetter(r):
		case r < 0x250:
			latin++
		case r >= 0x2E80: // one East Asian character says about as much as three letters
			other += 3
		default:
			other++
		}
	}
	if other > latin {
		return true
	}
	lead := 0
	for word := range Words(text) {
		// Capitals are keywords, which other languages borrow, or else abbreviations.
		if force != None && word.Text == strings.ToUpper(word.Text) {
			continue
		}
		foreignness := listed().foreignness[strings.ToLower(word.Text)]
		if foreignness == 0 && force != None && strings.ContainsFunc(word.Text, isAccented) {
			foreignness = 1
		}
		lead += foreignness
	}
	// Beside an English modal, one word may be a name or a loan.
	return lead > 1 || lead > 0 && force == None
}

func isAccented(r rune) bool { return r >= 'À' && unicode.Is(unicode.Latin, r) }
