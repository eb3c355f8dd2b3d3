package grammar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// token is a word, a number or a mark, at its place in a text.
type token struct {
	*lexeme
	start, end int32
	// brackets is what stood in brackets after the token, or nil.
	brackets *tokens
}

func (t token) aside() tokens {
	if t.brackets == nil {
		return nil
	}
	return *t.brackets
}

type tokens []token

// at returns a blank token outside the list, so that looking ahead needs no bounds check.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{lexeme: &blank}
	}
	return ts[i]
}

func (ts tokens) last() token { return ts.at(len(ts) - 1) }

func (t token) is(words ...string) bool {
	for _, word := range words {
		// Comparing the first letters in line spares nearly every call that compares the rest.
		if len(word) == len(t.word) && word != "" && word[0] == t.word[0] && word == t.word {
			return true
		}
	}
	return false
}

func (ts tokens) index(words ...string) int {
	var initials uint64
	for _, word := range words {
		initials |= initialOf(word)
	}
	for i, t := range ts {
		if t.initial&initials != 0 && t.is(words...) {
			return i
		}
	}
	return -1
}

// before returns the tokens up to the first of some words, or all of them.
func (ts tokens) before(words ...string) tokens {
	if end := ts.index(words...); end >= 0 {
		return ts[:end]
	}
	return ts
}

func (ts tokens) beforePreposition() tokens {
	if end := slices.IndexFunc(ts, func(t token) bool { return t.isPreposition }); end >= 0 {
		return ts[:end]
	}
	return ts
}

func (ts tokens) hasPreposition() bool { return len(ts.beforePreposition()) < len(ts) }

// cut returns what stands before the first of some words, and what stands after it.
func (ts tokens) cut(words ...string) (before, after tokens) {
	before = ts.before(words...)
	return before, ts[min(len(before)+1, len(ts)):]
}

// without drops some tokens. It copies the others only if there are any to drop.
func (ts tokens) without(unwanted func(token) bool) tokens {
	if !slices.ContainsFunc(ts, unwanted) {
		return slices.Clip(ts)
	}
	return slices.DeleteFunc(slices.Clone(ts), unwanted)
}

func (ts tokens) indexObliging() int {
	return slices.IndexFunc(ts, func(t token) bool { return t.modal&english.Obliging != 0 })
}

// trim drops commas and joining words from both ends.
func (ts tokens) trim() tokens {
	for ts.at(0).is(",", "and", "but", "then", ":", "-") {
		ts = ts[1:]
	}
	for ts.last().is(",", "and", "but", "then", ":", "-") {
		ts = ts[:len(ts)-1]
	}
	return ts
}

func (ts tokens) spelling() string {
	texts := make([]string, 0, 16)
	for _, t := range ts {
		texts = append(texts, t.text)
	}
	return strings.Join(texts, " ")
}

// tokenize takes apart the words that hold several, and drops the marks that mean nothing to the grammar.
func tokenize(text string) tokens { return appendTokens(make(tokens, 0, len(text)/5+1), text) }

func appendTokens(ts tokens, text string) tokens {
	for t := range english.Technical.Tokens(text) {
		start, end := int32(t.Start), int32(t.End)
		if t.IsWord {
			parts := wordParts(t.Text)
			for i := range parts {
				part := &parts[i]
				if t.Quoted {
					part = part.inQuotation()
				}
				ts = append(ts, token{lexeme: part, start: start, end: end})
			}
		} else if isMeaningful(t, text, ts.last()) {
			mark := markOf(pick(t.Text == "—" || t.Text == "–", "-", t.Text))
			ts = append(ts, token{lexeme: mark, start: start, end: end})
		}
	}
	return ts
}

func isMeaningful(mark english.Token, text string, previous token) bool {
	first, _ := utf8.DecodeRuneInString(mark.Text)
	switch {
	case isTagBracket(mark, text):
		return false
	case mark.Quoted:
		return strings.ContainsRune("<>=!≤≥≠%", first)
	case first == '*':
		return english.OpensWord(text[:mark.Start])
	case first == '.':
		abbreviates := int(previous.end) == mark.Start && builtIn().abbreviations[previous.text]
		return !abbreviates && (mark.End == len(text) || text[mark.End] == ' ')
	}
	return !english.IsOpeningQuote(first)
}

// longestTag is in bytes.
const longestTag = 80

// isTagBracket tells the marks of a tag or placeholder, as in "<card>", from those of a comparison.
func isTagBracket(mark english.Token, text string) bool {
	switch mark.Text {
	case "<":
		inside, _, closes := strings.Cut(text[mark.End:min(mark.Start+longestTag, len(text))], ">")
		return closes && isTag(inside)
	case ">":
		before := text[max(mark.End-longestTag, 0):mark.Start]
		opening := strings.LastIndexByte(before, '<')
		return opening >= 0 && isTag(before[opening+1:])
	}
	return false
}

// isTag is true of a name and its attributes, with the slash that may stand before or after them.
func isTag(inside string) bool {
	inside = strings.TrimPrefix(inside, "/")
	if open, closesItself := strings.CutSuffix(inside, "/"); closesItself {
		inside = strings.TrimSuffix(open, " ")
	}
	first, _ := utf8.DecodeRuneInString(inside)
	last, _ := utf8.DecodeLastRuneInString(inside)
	mayEnd := func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(`0123456789"'`, r) }
	isStray := func(r rune) bool { return !mayEnd(r) && !strings.ContainsRune(" _.:|=-", r) }
	return unicode.IsLetter(first) && mayEnd(last) && !strings.ContainsFunc(inside, isStray)
}

// withoutAsides drops what stands in brackets, unless it narrows the sentence.
func (l *lexicon) withoutAsides(ts tokens) tokens {
	if ts.index("(", ")") < 0 {
		return ts
	}
	kept, depth, grouping := ts[:0], 0, false
	for i, t := range ts {
		switch {
		// In "a and (b or c)" the brackets hold one condition, which is taken as a whole.
		case t.is("(") && depth == 0 && kept.last().is("and", "or", "not"), t.is(")") && grouping:
			grouping = t.is("(")
		case grouping:
			t.lexeme = t.outsideGrammar()
			kept = append(kept, t)
		case t.is("(") && depth == 0:
			_, keyword := l.keywords.match(ts[i+1:])
			if next := ts.at(i + 1); keyword == 0 && !next.is("except", "only", "excluding") && ts[i:].index(")") >= 0 {
				depth++
			}
		case t.is("("):
			depth++
		case t.is(")"):
			depth = max(depth-1, 0)
		case depth == 0:
			kept = append(kept, t)
		case depth == 1 && len(kept) > 0:
			owner := &kept[len(kept)-1]
			if owner.brackets == nil {
				owner.brackets = new(tokens)
			}
			*owner.brackets = append(*owner.brackets, t)
		}
	}
	return kept
}
