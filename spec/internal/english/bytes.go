package english

import "unicode/utf8"

// ByteSet lets a loop pass over ordinary text without decoding it.
type ByteSet [256]bool

// FirstBytes returns the bytes that some characters start with.
func FirstBytes(characters string) (set ByteSet) {
	for at := range characters {
		set[characters[at]] = true
	}
	return set
}

// Skip returns the offset of the next byte that is in the set, or the text's length.
func (s *ByteSet) Skip(text string, at int) int {
	for at < len(text) && !s[text[at]] {
		at++
	}
	return at
}

// Span returns the offset of the next byte that is not in the set, or the text's length.
func (s *ByteSet) Span(text string, at int) int {
	for at < len(text) && s[text[at]] {
		at++
	}
	return at
}

const asciiLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

var (
	alphanumerics = FirstBytes(asciiLetters + "0123456789")
	quoteStarts   = FirstBytes("\"'`“‘")
)

// IsASCII reports whether each character of a text is one byte.
func IsASCII(text string) bool {
	var bits byte
	for i := range len(text) {
		bits |= text[i]
	}
	return bits < utf8.RuneSelf
}
