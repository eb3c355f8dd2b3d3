package markdown

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// wording is text without its inline markup. Code spans keep their backticks.
type wording struct {
	text string
	// stressed holds the stretches that were bold or italic, in the order they close.
	stressed []english.Span
}

// token is a piece of text, or a run of emphasis marks that goes if it finds its partner.
type token struct {
	text          string
	opens, closes bool
}

// notPlain holds the characters that may start markup, or that have a plainer spelling.
const notPlain = "*_~[<\\&\t\u00a0\u2010\u2011："

var (
	notPlainStarts = english.FirstBytes(notPlain)
	// unevenStarts covers every space but the plain one, the hyphens and the wide colon.
	unevenStarts = english.FirstBytes("\t\n\v\f\r\u00a0\u1680\u2010\u3000：")
	markupStarts = english.FirstBytes("`\\&<[]*_~")
)

func isPlain(text string) bool {
	for at := notPlainStarts.Skip(text, 0); at < len(text); at = notPlainStarts.Skip(text, at+1) {
		if r, _ := utf8.DecodeRuneInString(text[at:]); strings.ContainsRune(notPlain, r) {
			return false
		}
	}
	return !strings.Contains(text, "  ")
}

func plain(text string) wording {
	if isPlain(text) {
		return wording{text: text}
	}
	var w wording
	// These stay on the stack for a text of the usual size.
	starts, out := make([]int, 0, 8), make([]byte, 0, 512)
	for _, t := range appendTokens(make([]token, 0, 32), text) {
		switch {
		case t.opens:
			starts = append(starts, len(out))
		case t.closes && len(starts) > 0:
			start := starts[len(starts)-1]
			starts = starts[:len(starts)-1]
			if t.text == "~~" {
				out = out[:min(start, len(out))] // struck out
				for len(w.stressed) > 0 && w.stressed[len(w.stressed)-1].End > len(out) {
					w.stressed = w.stressed[:len(w.stressed)-1]
				}
			} else {
				w.stressed = append(w.stressed, english.Span{Start: start, End: len(out)})
			}
		default:
			out = appendEvened(out, t.text)
		}
	}
	w.text = strings.TrimRight(string(out), " ")
	for i, s := range w.stressed {
		w.stressed[i] = english.Span{Start: min(s.Start, len(w.text)), End: min(s.End, len(w.text))}
	}
	return w
}

// appendEvened leaves one space between words, and one spelling of the hyphen and the colon.
func appendEvened(out []byte, text string) []byte {
	if unevenStarts.Skip(text, 0) == len(text) && !strings.Contains(text, "  ") && utf8.ValidString(text) {
		if len(out) == 0 || out[len(out)-1] == ' ' {
			text = strings.TrimPrefix(text, " ")
		}
		return append(out, text...)
	}
	for _, r := range text {
		switch {
		case r == '\u2010' || r == '\u2011':
			out = append(out, '-')
		case r == '：':
			out = append(out, ": "...)
		case !unicode.IsSpace(r):
			out = utf8.AppendRune(out, r)
		case len(out) > 0 && out[len(out)-1] != ' ':
			out = append(out, ' ')
		}
	}
	return out
}

// reach bounds the search for what closes a link, tag or code span, which keeps reading linear.
const reach = 512

func within(text string) string { return text[:min(len(text), reach)] }

func appendTokens(tokens []token, text string) []token {
	const marks = "*_~"
	// waiting holds the runs that may open, by their mark.
	waiting := [len(marks)][]int{make([]int, 0, 4)}
	linkEnd, linkResume := -1, 0
	verbatim := 0 // where the text starts that is in no token yet, and stays as it is
	emit := func(at, size int, t token) {
		if verbatim < at {
			tokens = append(tokens, token{text: text[verbatim:at]})
		}
		tokens, verbatim = append(tokens, t), at+size
	}
	for i := 0; i < len(text); {
		rest, size, piece := text[i:], 1, text[i:i+1]
		switch c := rest[0]; c {
		case '`':
			size = codeSpanLength(rest)
			piece = rest[:size]
		case '\\':
			if len(rest) > 1 && strings.IndexByte("\\*_{}[]()<>#+-.!|~", rest[1]) >= 0 {
				size, piece = 2, rest[1:2]
			}
		case '&':
			if end := strings.IndexByte(rest[:min(len(rest), 10)], ';'); end > 0 && !strings.ContainsAny(rest[:end], " `*") {
				size, piece = end+1, html.UnescapeString(rest[:end+1])
			}
		case '<':
			if length, replacement := htmlTag(rest); length > 0 {
				size, piece = length, replacement
			}
		case '[':
			if end, resume := inlineLink(within(rest)); end > 0 {
				linkEnd, linkResume, piece = i+end, i+resume, ""
			}
		case ']':
			if i == linkEnd {
				size, piece = linkResume-i, ""
			}
		case '*', '_', '~':
			size = len(rest) - len(strings.TrimLeft(rest, piece))
			piece = rest[:size]
			mayOpen, mayClose := flanks(text[:i], piece, rest[size:])
			mark := strings.IndexByte(marks, c)
			if open := waiting[mark]; mayClose && len(open) > 0 {
				tokens[open[len(open)-1]].opens, waiting[mark] = true, open[:len(open)-1]
				emit(i, size, token{text: piece, closes: true})
			} else if mayOpen {
				emit(i, size, token{text: piece})
				waiting[mark] = append(open, len(tokens)-1)
			}
		default:
			size = markupStarts.Skip(rest, 0)
			piece = rest[:size]
		}
		if piece != rest[:size] {
			emit(i, size, token{text: piece})
		}
		i += size
	}
	return append(tokens, token{text: text[verbatim:]})
}

// flanks keeps the marks of snake_case, 2**8 and src/** from counting as emphasis.
func flanks(before, run, after string) (mayOpen, mayClose bool) {
	if run[0] == '~' && run != "~~" {
		return false, false
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	inWord := func(r rune) bool { return r < 0x2E80 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	return after != "" && !unicode.IsSpace(next) && !inWord(previous) && previous != '/',
		before != "" && !unicode.IsSpace(previous) && previous != '/' && (!inWord(next) || len(run) > 1 && run[0] == '*')
}

// codeSpanLength measures the code span that text starts with, or the run of backticks if nothing closes it.
func codeSpanLength(text string) int {
	run := len(text) - len(strings.TrimLeft(text, "`"))
	if end := strings.Index(within(text[run:]), text[:run]); end >= 0 {
		return run + end + run
	}
	return run
}

// inlineLink returns where the words of "[words](target)" end, and where the link does.
func inlineLink(text string) (wordsEnd, end int) {
	wordsEnd = 1 + strings.IndexAny(text[1:], "[]")
	if !strings.HasPrefix(text[wordsEnd:], "](") {
		return 0, 0
	}
	length := bracketedLength(text[wordsEnd+1:])
	if length == 0 {
		return 0, 0
	}
	return wordsEnd, wordsEnd + 1 + length
}

// bracketedLength measures the "(…)" or "[…]" that text starts with, or returns 0.
func bracketedLength(text string) int {
	if text == "" || text[0] != '(' && text[0] != '[' {
		return 0
	}
	depth := 0
	for i, c := range []byte(within(text)) {
		switch c {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// lastBracket returns where the last "(" or "[" is in a text that ends with a closing bracket, or else -1.
func lastBracket(text string) int {
	if !english.HasSuffix(text, ")", "]") {
		return -1
	}
	return strings.LastIndexAny(text, "([")
}

// htmlTag knows only the tags that format text, so that a placeholder such as <name> stays.
func htmlTag(text string) (length int, replacement string) {
	end := strings.IndexByte(within(text), '>')
	if end < 0 {
		return 0, ""
	}
	name, _, _ := strings.Cut(strings.Trim(text[1:end], "/"), " ")
	switch name {
	case "code":
		return end + 1, "`"
	case "a", "b", "i", "u", "em", "strong", "span", "kbd", "mark":
		return end + 1, ""
	case "br", "p", "li", "ul", "ol", "div", "details", "summary", "tr", "table",
		"tbody", "thead", "h1", "h2", "h3", "h4", "h5", "h6":
		return end + 1, " "
	}
	return 0, ""
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func firstWord(text string) string {
	for at, r := range text {
		if !unicode.IsLetter(r) {
			return text[:at]
		}
	}
	return text
}

// Inline returns a line's words without their inline markup, for the formats whose fields hold Markdown.
func Inline(line string) string { return plain(line).text }

// from returns the wording from an offset on.
func (w wording) from(offset int) wording {
	if offset == 0 {
		return w
	}
	rest := wording{text: w.text[offset:]}
	for _, s := range w.stressed {
		if s.End > offset {
			rest.stressed = append(rest.stressed, english.Span{Start: max(s.Start-offset, 0), End: s.End - offset})
		}
	}
	return rest
}

func (w wording) isStressedThroughout() bool {
	if len(w.stressed) == 0 {
		return false
	}
	outermost := w.stressed[len(w.stressed)-1]
	return outermost.Start == 0 && outermost.End >= len(strings.TrimRight(w.text, ":"))
}
