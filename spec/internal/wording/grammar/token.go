package grammar

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// token is a word, a number or a mark.
type token struct {
	// text is in lower case. word is the same, but empty inside a quotation or a
	// compound name, where nothing is grammar.
	text, word string
	// noun is text in the singular, and empty for a mark.
	noun       string
	number     *big.Rat
	quoted     bool
	start, end int
	// aside is what stood in brackets after the token.
	aside tokens
}

type tokens []token

// at returns the zero token outside the list, so that looking ahead needs no bounds check.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) last() token { return ts.at(len(ts) - 1) }

func (t token) is(words ...string) bool { return t.word != "" && slices.Contains(words, t.word) }

func (ts tokens) index(words ...string) int {
	return slices.IndexFunc(ts, func(t token) bool { return t.is(words...) })
}

func (ts tokens) indexObliging() int {
	return slices.IndexFunc(ts, func(t token) bool { return english.Obliging.Has(t.word) })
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
	texts := make([]string, len(ts))
	for i, t := range ts {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}

var (
	plainMarks   = strings.NewReplacer("’", "'", "−", "-")
	contractions = map[string]string{"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}
)

// tokenize takes apart the words that hold several, and drops the marks that mean nothing to the grammar.
func tokenize(text string) tokens {
	ts := make(tokens, 0, len(text)/5+1)
	for t := range english.Technical.Tokens(text) {
		if t.IsWord {
			ts = ts.withWord(t)
		} else if isMeaningful(t, text, ts.last()) {
			mark := pick(t.Text == "—" || t.Text == "–", "-", t.Text)
			ts = append(ts, token{text: mark, word: mark, start: t.Start, end: t.End})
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
		abbreviates := previous.end == mark.Start && builtIn().abbreviations[previous.text]
		return !abbreviates && (mark.End == len(text) || text[mark.End] == ' ')
	}
	return !english.IsOpeningQuote(first)
}

// longestTag is in bytes.
const longestTag = 80

var (
	tagAtStart = regexp.MustCompile(`^</?\pL([\pL\d _.:|="'-]*[\pL\d"'])?( ?/)?>`)
	tagAtEnd   = regexp.MustCompile(tagAtStart.String()[1:] + "$")
)

// isTagBracket tells the marks of a tag or placeholder, as in "<card>", from those of a comparison.
func isTagBracket(mark english.Token, text string) bool {
	switch mark.Text {
	case "<":
		return tagAtStart.MatchString(text[mark.Start:min(mark.Start+longestTag, len(text))])
	case ">":
		return tagAtEnd.MatchString(text[max(mark.End-longestTag, 0):mark.End])
	}
	return false
}

// withWord appends the parts of a contraction, a range, a number with its unit, or a compound name.
func (ts tokens) withWord(word english.Token) tokens {
	add := func(text string, isGrammar bool) {
		if text == "" {
			return
		}
		ts = append(ts, token{
			text: text, word: pick(isGrammar && !word.Quoted, text, ""), noun: english.Singular(text), number: numberOf(text),
			quoted: word.Quoted, start: word.Start, end: word.End,
		})
	}
	written := word.Text
	if strings.ContainsFunc(written, func(r rune) bool { return r >= utf8.RuneSelf }) {
		written = plainMarks.Replace(norm.NFC.String(written))
	}
	lower := strings.ToLower(written)
	if verb, cut := strings.CutSuffix(lower, "n't"); cut || lower == "cannot" {
		verb = cmp.Or(contractions[lower], verb)
		// "Cannot" may be a sentence's only modal, which plain "can" is not.
		add(pick(verb == "can", "cannot", verb), true)
		add("not", true)
		return ts
	}
	if strings.HasSuffix(lower, "'s") {
		written = written[:len(written)-2]
	}
	digits := len(written) - len(strings.TrimLeft(written, "-0123456789.,"))
	if strings.ContainsAny(written[:digits], "0123456789") {
		number := strings.TrimRight(written[:digits], "-.")
		if low, high, isRange := strings.Cut(number[1:], "-"); isRange {
			add(number[:1]+low, true)
			add("to", true)
			number = high
		}
		add(strings.ReplaceAll(number, ",", ""), true)
		written = written[digits:]
	}
	parts := splitName(written)
	for _, part := range parts {
		add(strings.ToLower(part), len(parts) == 1)
	}
	return ts
}

// splitName parts muteAudio, mute_audio and mute-audio alike. It leaves units such as kPa and mg/dL whole.
func splitName(name string) (parts []string) {
	start := 0
	for i := range len(name) + 1 {
		switch {
		case i == len(name) || name[i] == '-' || name[i] == '_':
			if i > start {
				parts = append(parts, name[start:i])
			}
			start = i + 1
		case i > start+1 && i+1 < len(name) && isUpper(name[i]) && isLower(name[i-1]) && isLower(name[i+1]):
			parts, start = append(parts, name[start:i]), i
		}
	}
	return parts
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// withoutAsides drops what stands in brackets, unless it narrows the sentence.
func (l *lexicon) withoutAsides(ts tokens) tokens {
	kept, depth, grouping := ts[:0], 0, false
	for i, t := range ts {
		switch {
		// In "a and (b or c)" the brackets hold one condition, which is taken as a whole.
		case t.is("(") && depth == 0 && kept.last().is("and", "or", "not"), t.is(")") && grouping:
			grouping = t.is("(")
		case grouping:
			t.word = ""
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
			kept[len(kept)-1].aside = append(kept[len(kept)-1].aside, t)
		}
	}
	return kept
}
