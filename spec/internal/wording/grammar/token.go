package grammar

import (
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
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
	closingQuotes = map[rune]string{'"': `"”`, '“': `”"`, '`': "`", '\'': "'’", '‘': "’'"}
	plainMarks    = strings.NewReplacer("’", "'", "−", "-")
	contractions  = map[string]string{"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}
)

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

type scanner struct {
	text   string
	tokens tokens
}

func tokenize(text string) tokens {
	s := scanner{text: text, tokens: make(tokens, 0, len(text)/5+1)}
	s.scan(0, len(text), false)
	return s.tokens
}

func (s *scanner) scan(at, end int, quoted bool) {
	for at < end {
		r, size := utf8.DecodeRuneInString(s.text[at:end])
		next := at + size
		startsWord := at == 0 || s.text[at-1] == ' ' || s.text[at-1] == '('
		switch {
		case unicode.IsSpace(r) || r == '*' && !startsWord:
		case isWordRune(r) || r == '°' || (r == '-' || r == '−') && startsWord && next < end && isDigit(s.text[next]):
			next = s.scanWord(at, end, quoted)
		case closingQuotes[r] != "" && !quoted:
			if length := s.quotationLength(r, next, end, startsWord); length >= 0 {
				s.scan(next, next+length, true)
				_, size = utf8.DecodeRuneInString(s.text[next+length:])
				next += length + size
			}
		case quoted && !strings.ContainsRune("<>=!≤≥≠%", r):
		default:
			if strings.ContainsRune("<>=!", r) && next < end && s.text[next] == '=' {
				next++
			}
			mark := s.text[at:next]
			if r == '—' || r == '–' {
				mark = "-"
			}
			// A full stop ends a sentence only before a space.
			if r != '.' || next == end || s.text[next] == ' ' {
				s.tokens = append(s.tokens, token{text: mark, word: mark, start: at, end: next})
			}
		}
		at = next
	}
}

// quotationLength is negative for an apostrophe, and for a quotation that never closes.
func (s *scanner) quotationLength(opening rune, from, end int, startsWord bool) int {
	if opening == '\'' && !startsWord {
		return -1
	}
	return strings.IndexAny(s.text[from:end], closingQuotes[opening])
}

// scanWord takes a run of letters and digits with the marks that join them, and returns its end.
func (s *scanner) scanWord(start, limit int, quoted bool) int {
	_, size := utf8.DecodeRuneInString(s.text[start:])
	end := start + size
	for end < limit {
		r, size := utf8.DecodeRuneInString(s.text[end:limit])
		if !isWordRune(r) {
			after, _ := utf8.DecodeRuneInString(s.text[end+size : limit])
			groupsDigits := r == ',' && isDigit(s.text[end-1]) && leadingDigits(s.text[end+1:limit]) == 3
			if !groupsDigits && (!strings.ContainsRune("-_./'’", r) || !isWordRune(after)) {
				break
			}
		}
		end += size
	}
	word := s.text[start:end]
	if strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		word = plainMarks.Replace(norm.NFC.String(word))
	}
	s.addWord(word, token{quoted: quoted, start: start, end: end})
	if lower := s.tokens.last().text; end < limit && s.text[end] == '.' && slices.Contains([]string{"e.g", "i.e", "vs", "approx"}, lower) {
		end++
	}
	return end
}

func leadingDigits(text string) int {
	return len(text) - len(strings.TrimLeft(text, "0123456789"))
}

func (s *scanner) addWord(written string, place token) {
	add := func(text string, grammar bool) {
		if text == "" {
			return
		}
		t := place
		if t.text, t.noun, t.number = text, singular(text), numberOf(text); grammar && !t.quoted {
			t.word = text
		}
		s.tokens = append(s.tokens, t)
	}
	lower := strings.ToLower(written)
	if verb, cut := strings.CutSuffix(lower, "n't"); cut || lower == "cannot" {
		if contractions[lower] != "" {
			verb = contractions[lower]
		}
		// "Cannot" may be a sentence's only modal, which plain "can" is not.
		if verb == "can" {
			verb = "cannot"
		}
		add(verb, true)
		add("not", true)
		return
	}
	if strings.HasSuffix(lower, "'s") {
		written = written[:len(written)-2]
	}
	if digits := len(written) - len(strings.TrimLeft(written, "-0123456789.,")); digits > 0 && strings.ContainsAny(written[:digits], "0123456789") {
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
		}
	}
	return kept
}
