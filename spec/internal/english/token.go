// Package english is what every stage knows of the language: tokens, modals, word forms and quantities.
package english

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is a range of bytes in a text.
type Span struct{ Start, End int }

// Token is a word or a mark, as it is written.
type Token struct {
	Text string
	Span
	IsWord bool
	// Quoted is true between quotation marks, where nothing is grammar. The marks themselves are not tokens.
	Quoted bool
}

// Tokens yields a text's words and marks in order.
func (b Boundaries) Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{Boundaries: b, text: text}
		s.scan(Span{0, len(text)}, false, yield)
	}
}

// Words yields the words outside quotation marks, by the [Plain] boundaries.
func Words(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{Boundaries: Plain, text: text}
		for word := s.wordFrom(0); word.End > word.Start; word = s.wordFrom(word.End) {
			if !yield(Token{Text: text[word.Start:word.End], Span: word, IsWord: true}) {
				return
			}
		}
	}
}

// wordFrom finds the next [Plain] word outside quotation marks. It is empty at the end of the text.
func (s *scanner) wordFrom(at int) Span {
	for text := s.text; at < len(text); {
		c := text[at]
		if c == ' ' {
			at++
			continue
		}
		// Most words are ASCII, and end at a space.
		end := alphanumerics.Span(text, at)
		if end < len(text) && text[end] != ' ' {
			end = plainWordEnd(text, at)
		}
		if end > at {
			return Span{at, end}
		}
		if quoteStarts[c] || c >= utf8.RuneSelf {
			_, at, _ = s.quotation(at)
		} else {
			at++
		}
	}
	return Span{}
}

// MaskQuotations puts "#" for each byte between quotation marks, by the [Plain] boundaries.
func MaskQuotations(text string) string {
	var masked []byte
	s := scanner{Boundaries: Plain, text: text}
	for at := quoteStarts.Skip(text, 0); at < len(text); at = quoteStarts.Skip(text, at) {
		inside, next, found := s.quotation(at)
		if found && masked == nil {
			masked = []byte(text)
		}
		for i := inside.Start; i < inside.End; i++ {
			masked[i] = '#'
		}
		at = next
	}
	if masked == nil {
		return text
	}
	return string(masked)
}

type scanner struct {
	Boundaries
	text string
	// unclosed holds the opening marks that nothing closes, so that none is searched for twice.
	unclosed []rune
}

// scan reports whether yield wants more.
func (s *scanner) scan(within Span, quoted bool, yield func(Token) bool) bool {
	text := s.text[:within.End]
	for at := within.Start; at < len(text); {
		if text[at] == ' ' {
			at++
			continue
		}
		end := s.wordEnd(text, at)
		isWord := end > at
		if !isWord && !quoted && quoteStarts[text[at]] {
			if inside, next, found := s.quotation(at); found {
				if !s.scan(inside, true, yield) {
					return false
				}
				at = next
				continue
			}
		}
		isSpace := false
		if !isWord {
			end, isSpace = markEnd(text, at)
		}
		if !isSpace && !yield(Token{text[at:end], Span{at, end}, isWord, quoted}) {
			return false
		}
		at = end
	}
	return true
}

// markEnd takes one character, or the two of a sign such as "<=".
func markEnd(text string, at int) (end int, isSpace bool) {
	r, size := utf8.DecodeRuneInString(text[at:])
	if (r == '<' || r == '>' || r == '=' || r == '!') && strings.HasPrefix(text[at+size:], "=") {
		size++
	}
	return at + size, unicode.IsSpace(r)
}

// quotation returns what the mark at an offset encloses, and where the text goes on after that, or else after the mark.
func (s *scanner) quotation(at int) (inside Span, next int, found bool) {
	opening, size := utf8.DecodeRuneInString(s.text[at:])
	start := at + size
	if !IsOpeningQuote(opening) || opening == '\'' && s.isApostrophe(s.text[:at]) || slices.Contains(s.unclosed, opening) {
		return Span{}, start, false
	}
	length := s.quotationLength(opening, s.text[start:])
	if length < 0 {
		s.unclosed = append(s.unclosed, opening)
		return Span{}, start, false
	}
	_, size = utf8.DecodeRuneInString(s.text[start+length:])
	return Span{start, start + length}, start + length + size, true
}
