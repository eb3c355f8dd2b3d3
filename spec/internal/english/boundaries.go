package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Boundaries is the choice of where a word and a quotation end.
type Boundaries int

const (
	// Plain finds the modals of a sentence. Hyphens and underscores join, so "must-gather" is not "must",
	// and "shall/should" is two words. A quotation ends only at its own closing mark.
	Plain Boundaries = iota
	// Technical finds the things that a sentence names: "mg/dL", "v1.2", "-1,000" and "can't" are one word each.
	// A straight and a curly quotation mark close each other.
	Technical
)

// wordEnd returns the end of the word at an offset, or the offset itself when none starts there.
func (b Boundaries) wordEnd(text string, start int) int {
	if b == Technical {
		return technicalWordEnd(text, start)
	}
	return plainWordEnd(text, start)
}

func plainWordEnd(text string, start int) int {
	end := alphanumerics.Span(text, start)
	// An underscore joins a name, but around a word it is emphasis.
	for at := end; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size
		if isAlphanumeric(r) || r == '-' {
			end = at
		} else if r != '_' || end == start {
			break
		}
	}
	return end
}

func technicalWordEnd(text string, start int) int {
	if end := alphanumerics.Span(text, start); end == len(text) || text[end] == ' ' {
		return end
	}
	first, size := utf8.DecodeRuneInString(text[start:])
	end := start + size
	isNegative := (first == '-' || first == '−') && OpensWord(text[:start]) && leadingDigits(text[end:]) > 0
	if !IsWordRune(first) && first != '°' && !isNegative {
		return start
	}
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		if !IsWordRune(r) {
			after, _ := utf8.DecodeRuneInString(text[end+size:])
			joins := IsWordRune(after) && strings.ContainsRune("-_./'’", r)
			groupsDigits := r == ',' && IsDigit(text[end-1]) && leadingDigits(text[end+1:]) == 3
			if !joins && !groupsDigits {
				break
			}
		}
		end += size
	}
	return end
}

// isApostrophe judges a straight single mark by the text before it, as in "the users' files".
func (b Boundaries) isApostrophe(before string) bool {
	if b == Technical {
		return !OpensWord(before)
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	return isAlphanumeric(previous)
}

// quotationLength measures the text up to the closing mark, and is negative when there is none.
func (b Boundaries) quotationLength(opening rune, text string) int {
	closing := closingQuotes(opening)
	if b == Technical {
		return strings.IndexAny(text, closing)
	}
	own, size := utf8.DecodeRuneInString(closing)
	for offset, r := range text {
		if r != own {
			continue
		}
		next, _ := utf8.DecodeRuneInString(text[offset+size:])
		if inWord := (r == '\'' || r == '’') && isAlphanumeric(next); !inWord {
			return offset
		}
	}
	return -1
}

// closingQuotes returns an opening mark's own closing mark, and then the one that typists mix it with.
func closingQuotes(opening rune) string {
	switch opening {
	case '"':
		return `"”`
	case '“':
		return `”"`
	case '\'':
		return "'’"
	case '‘':
		return "’'"
	case '`':
		return "`"
	}
	return ""
}

// IsOpeningQuote reports whether a mark can open a quotation.
func IsOpeningQuote(r rune) bool { return closingQuotes(r) != "" }

// OpensWord reports whether a mark after this text stands at the start of a word.
func OpensWord(before string) bool {
	return before == "" || before[len(before)-1] == ' ' || before[len(before)-1] == '('
}

// IsWordRune is true of letters, digits and accents.
func IsWordRune(r rune) bool { return isAlphanumeric(r) || r >= utf8.RuneSelf && unicode.IsMark(r) }

// IsDigit is true of the ASCII digits.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(r rune) bool {
	if r < utf8.RuneSelf {
		return alphanumerics[byte(r)]
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func leadingDigits(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }
