package guard

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/guard/visible"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenTerm
	tokenBool
	tokenNumber
	tokenString
	tokenRelation
	tokenAnd
	tokenOr
	tokenNot
	tokenOpen
	tokenClose
	tokenImplies
	tokenOpenSquare
	tokenCloseSquare
	tokenComma
)

type token struct {
	kind  tokenKind
	text  string
	start int
	// length is set when the text is not what was written there.
	length int
}

func (t token) end() int { return t.start + cmp.Or(t.length, len(t.text)) }

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func wordLength(text string) int {
	for n := 1; n < len(text); n++ {
		c := text[n]
		if !isLetter(c) && !isDigit(c) && strings.IndexByte("-_.*", c) < 0 || strings.HasPrefix(text[n:], "->") {
			return n
		}
	}
	return len(text)
}

func wordKind(word string) tokenKind {
	switch word {
	case "and":
		return tokenAnd
	case "or":
		return tokenOr
	case "not":
		return tokenNot
	case "true", "false":
		return tokenBool
	}
	return tokenTerm
}

// scan returns the first token at or after offset.
func scan(text string, offset int) (token, *Problem) {
	rest := strings.TrimLeftFunc(text[offset:], unicode.IsSpace)
	take := func(kind tokenKind, length int) token {
		return token{kind: kind, text: rest[:length], start: len(text) - len(rest)}
	}
	if rest == "" {
		return take(tokenEnd, 0), nil
	}
	switch c := rest[0]; {
	case isLetter(c) || c == '*':
		length := wordLength(rest)
		return take(wordKind(rest[:length]), length), nil
	case isDigit(c) || c == '-' && len(rest) > 1 && isDigit(rest[1]):
		return take(tokenNumber, wordLength(rest)), nil
	case strings.HasPrefix(rest, "->"):
		return take(tokenImplies, 2), nil
	case c == '[':
		return take(tokenOpenSquare, 1), nil
	case c == ']':
		return take(tokenCloseSquare, 1), nil
	case c == ',':
		return take(tokenComma, 1), nil
	case c == '(':
		return take(tokenOpen, 1), nil
	case c == ')':
		return take(tokenClose, 1), nil
	case c == '\'' || c == '"':
		inside := strings.IndexByte(rest[1:], c)
		if inside < 0 {
			return token{}, take(tokenString, 1).problem(Malformed, "this quotation mark is never closed")
		}
		return take(tokenString, inside+2), nil
	case len(rest) > 1 && rest[1] == '=' && strings.IndexByte("=!<>", c) >= 0:
		return take(tokenRelation, 2), nil
	case c == '<' || c == '>':
		return take(tokenRelation, 1), nil
	}
	stray, length := utf8.DecodeRuneInString(rest)
	message := fmt.Sprintf("unexpected `%s`%s", visible.Name(string(stray)), adviceFor(stray))
	return token{}, take(tokenEnd, length).problem(Malformed, message)
}

func adviceFor(stray rune) string {
	switch stray {
	case '=':
		return "; compare with `==`"
	case '&':
		return "; write `and`"
	case '|':
		return "; write `or`"
	case '!', '~':
		return "; write `not`"
	case '‘', '’', '“', '”':
		return "; use straight quotation marks"
	case '≠':
		return "; write `!=`"
	case '≤':
		return "; write `<=`"
	case '≥':
		return "; write `>=`"
	}
	if unicode.Is(unicode.Cf, stray) {
		return "; remove this invisible character"
	}
	if stray > unicode.MaxASCII && unicode.In(stray, unicode.L, unicode.Mn) {
		return "; a term's name holds only ASCII letters, digits, `-`, `_` and `.`"
	}
	return ""
}
