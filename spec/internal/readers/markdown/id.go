package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

const digits = "0123456789"

var letters = english.FirstBytes("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")

func isCapital(c byte) bool      { return 'A' <= c && c <= 'Z' }
func isAlphanumeric(c byte) bool { return english.IsDigit(c) || isCapital(c) || 'a' <= c && c <= 'z' }

// idLength measures the id that text starts with, or returns 0:
// PAY-01, PAY-UI-001, FR-003a, FR-1.2, NFR3 or swdd~name~1.
func idLength(text string) int {
	if text == "" || !isCapital(text[0]) {
		return tracedIDLength(text)
	}
	// Most capitals start an ordinary word.
	if end := letters.Span(text, 0); end == len(text) || text[end] == ' ' {
		return 0
	}
	length := 0
	for start, end := 0, 0; ; start = end + 1 {
		for end = start; end < len(text) && isAlphanumeric(text[end]); {
			end++
		}
		segment := text[start:end]
		stem := strings.TrimRight(segment, "abcdefghijklmnopqrstuvwxyz")
		numbered := stem != "" && english.IsDigit(stem[len(stem)-1]) && len(segment)-len(stem) <= 1
		if start > 0 && len(segment) > 1 && len(strings.TrimLeft(segment, digits)) == 1 && english.IsDigit(segment[0]) {
			numbered = true // 001A
		}
		switch {
		case segment == "" || start == 0 && !numbered && segment != strings.ToUpper(segment) && !isMixedCaseID(text, end):
			return length
		case start == 0:
			if numbered && isRequirementFamily(strings.TrimRight(stem, digits)) {
				length = end
			}
		case numbered || length == start-1 && len(segment) == 1 && !strings.HasPrefix(text[end:], " "):
			length = end
		case length > 0:
			return length
		}
		if end+1 >= len(text) || end > reach {
			return length
		}
		isDotted := text[end] == '.' && (english.IsDigit(text[end+1]) || length == 0 && isCapital(text[end+1]))
		if text[end] != '-' && text[end] != '_' && !isDotted {
			return length
		}
	}
}

// isMixedCaseID tells Req-1, SysReq-4 and Login-01 from Phase-1 and Top-10, given where the first part ends.
func isMixedCaseID(text string, end int) bool {
	family, rest := text[:end], within(text[end:])
	if len(rest) < 2 || !strings.ContainsAny(rest[:1], "-_.") {
		return false
	}
	rest, _, _ = strings.Cut(rest, " ")
	number := strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsDigit(r) })
	isPadded := len(number) > 1 && number[0] == '0' && english.IsDigit(number[1])
	return isPadded || isRequirementFamily(strings.ToUpper(family)) || strings.HasSuffix(family, "Req") ||
		strings.HasSuffix(family, "RS")
}

// tracedIDLength measures an OpenFastTrace id, type~name~revision.
func tracedIDLength(text string) int {
	kind := firstWord(text)
	if kind == "" || !strings.HasPrefix(text[len(kind):], "~") {
		return 0
	}
	name, rest, _ := strings.Cut(within(text[len(kind)+1:]), "~")
	revision := len(rest) - len(strings.TrimLeft(rest, digits))
	if name == "" || revision == 0 || strings.Contains(name, " ") {
		return 0
	}
	return len(kind) + len(name) + 2 + revision
}

// familyOf returns an id's first part: "PAY" for PAY-UI-001.
func familyOf(id string) string {
	if end := strings.IndexAny(id, "-_~"); end >= 0 {
		return id[:end]
	}
	return firstWord(id)
}

// separator is what stands between an id and its sentence.
type separator int

const (
	// unmarked ids may be only cited, and count if an obligation follows.
	unmarked separator = iota
	colon
	dash
	// setOff ids are in bold, brackets or backticks.
	setOff
	cellBorder
	// inside ids stand within the sentence or after it.
	inside
)

// opening is the start of a text that begins with an id.
type opening struct {
	id, rest  string
	separator separator
}

func parseOpening(w wording) (opening, bool) {
	start := markersLength(w.text)
	start = len(w.text) - len(strings.TrimLeft(w.text[start:], "*_`[("))
	end := start + idLength(w.text[start:])
	o := opening{id: w.text[start:end]}
	if o.id == "" || isStandard(familyOf(o.id)) {
		return opening{}, false
	}
	rest := strings.TrimLeft(w.text[end:], "*_`])")
	if len(rest) < len(w.text)-end {
		o.separator = setOff
	}
	asides := rest
	rest = skipAsides(rest)
	keeps := always
	for _, s := range w.stressed {
		if s.Start <= start && s.End >= end {
			o.separator = setOff
		}
	}
	mark, size := utf8.DecodeRuneInString(rest)
	if !unicode.IsLetter(mark) {
		keeps = isCondition // between an id and its colon, a bracket is mostly a title
	}
	switch mark {
	case ':':
		o.separator, rest = colon, rest[size:]
	case '-', '–', '—', '|', '→', '·':
		o.separator, rest = dash, rest[size:]
	case '.':
		rest = rest[size:]
	case ',', '/', ';', '\'', '’':
		return opening{}, false
	}
	rest = strings.TrimLeft(rest, " ")
	if o.separator != colon && rest != "" {
		isRange := idLength(rest) > 0 && familyOf(rest) == familyOf(o.id) || o.separator == dash && english.IsDigit(rest[0])
		if isRange || o.separator != dash && isPredicate(rest, o.separator) {
			return opening{}, false
		}
	}
	o.rest = withoutTitle(w.from(len(w.text) - len(rest)))
	if o.rest != "" {
		o.rest = keptAsides(asides, keeps) + o.rest
	}
	return o, true
}

// isPredicate is true when the text after an id goes on about the id itself, as in "FR-003 covers this".
func isPredicate(rest string, after separator) bool {
	word := firstWord(rest)
	switch {
	case word == "":
		return after == unmarked && rest[0] != '`' && rest[0] != '"'
	case after == setOff && (word == "the" || english.IsConditionWord(word)):
		return false
	}
	return startsLower(word) && word == strings.ToLower(word) || english.FindModal(word).Force > english.None
}

// markersLength measures what may stand before an id: leftover list marks, section
// numbers, symbols, checkboxes, tags in brackets and the word "Requirement".
func markersLength(text string) int {
	rest := text
	for rest != "" {
		word, after, spaced := strings.Cut(rest, " ")
		first, size := utf8.DecodeRuneInString(rest)
		switch length := bracketedLength(rest); {
		case first == ' ' || first == '>' || first == '\uFE0F' || first > unicode.MaxASCII && unicode.Is(unicode.So, first):
			rest = rest[size:]
		case first == '[' && length > 0 && length < 24 && idLength(strings.TrimLeft(rest, "[`")) == 0:
			rest = rest[length:]
		case spaced && (strings.Trim(word, "-*+•#.)"+digits) == "" || strings.TrimSuffix(word, ":") == "Requirement"):
			rest = after
		default:
			return len(text) - len(rest)
		}
	}
	return len(text)
}

// skipAsides drops remarks such as "(P1)" and "[US2]".
func skipAsides(text string) string {
	for {
		text = strings.TrimLeft(text, " ")
		length := bracketedLength(text)
		if length == 0 {
			return text
		}
		text = text[length:]
	}
}

// splitAsides takes the brackets off the start of a sentence, unless they are its subject.
// It returns those that say something, as "(Admins only)" does and "[P1]" does not.
func splitAsides(w wording) (kept string, sentence wording) {
	rest := skipAsides(w.text)
	if rest != w.text && english.StartsUpper(rest) && english.FindModal(firstWord(rest)).Force == english.None {
		return keptAsides(w.text, always), w.from(len(w.text) - len(rest))
	}
	return "", w
}

func withoutTags(text string) string {
	kept, sentence := splitAsides(wording{text: text})
	return kept + sentence.text
}

// withoutTitle drops the tags and the short title that may stand before a sentence.
func withoutTitle(w wording) string {
	kept, sentence := splitAsides(w)
	return kept + afterTitle(sentence)
}

var titleMarks = english.FirstBytes(":-–—")

func afterTitle(w wording) string {
	const longestTitle = 80
	head := w.text[:min(len(w.text), longestTitle)]
	end := -1
	if titleMarks.Skip(head, 0) < len(head) {
		for _, mark := range []string{": ", " - ", " – ", " — "} {
			if at := strings.Index(head, mark); at > 0 && (end < 0 || at < end) {
				end = at
			}
		}
	}
	if len(w.stressed) > 0 && w.stressed[0].Start == 0 {
		stressEnd := w.stressed[0].End
		if startsStatement(strings.TrimLeft(w.text[stressEnd:], " ")) ||
			english.EndsSentence(w.text[:stressEnd]) || strings.HasSuffix(w.text[:stressEnd], ":") {
			end = stressEnd
		}
	}
	if end < 0 {
		return w.text
	}
	title, sentence := w.text[:end], strings.TrimLeft(w.text[end:], ":-–— ")
	modal := english.FindModal(sentence)
	if startsCondition(title) || strings.HasSuffix(strings.TrimRight(title, ":."), " only") || startsException(title) ||
		strings.ContainsAny(title, ",\"") || strings.Count(title, "`")%2 == 1 ||
		!english.StartsUpper(sentence) || modal.Start == 0 || english.FindModal(title).Force > english.None {
		return w.text
	}
	return sentence
}

// innerOpening finds the one id that is set off inside a sentence, and returns the
// sentence without it. Parentheses and backticks are also how ids are cited.
func innerOpening(w wording) (o opening, mayCite, found bool) {
	if !strings.ContainsAny(w.text, "([`") && len(w.stressed) == 0 {
		return opening{}, false, false
	}
	stressed := make(map[english.Span]bool, len(w.stressed))
	for _, s := range w.stressed {
		stressed[s] = true
	}
	text := w.text
	for start := 1; start < len(text); start++ {
		if strings.IndexByte(" ([`", text[start-1]) < 0 {
			continue
		}
		end := start + idLength(text[start:])
		if end == start || isStandard(familyOf(text[start:end])) {
			continue
		}
		id, cut := text[start:end], english.Span{Start: start, End: end}
		for cut.Start > 0 && cut.End < len(text) && isBracketPair(text[cut.Start-1], text[cut.End]) {
			cut = english.Span{Start: cut.Start - 1, End: cut.End + 1}
		}
		before := strings.TrimRight(text[:cut.Start], " ")
		marked := stressed[cut] || stressed[english.Span{Start: start, End: end}] ||
			stressed[english.Span{Start: cut.Start, End: cut.End + 1}] || text[cut.Start] == '['
		if !marked && cut.Start == start || isCitingWord(before[strings.LastIndexByte(before, ' ')+1:]) {
			continue
		}
		if found {
			return opening{}, false, false
		}
		after := strings.TrimPrefix(text[cut.End:], ":")
		o, mayCite, found = opening{id, strings.TrimSpace(before + after), inside}, !marked, true
	}
	return o, mayCite, found
}

func isBracketPair(left, right byte) bool {
	return left == '(' && right == ')' || left == '[' && right == ']' || left == '`' && right == '`'
}

// slug makes an id of a title: its letters and digits in lower case, with hyphens between the words.
func slug(title string) string {
	name, parted := make([]byte, 0, 128), false
	for _, r := range title {
		switch r = unicode.ToLower(r); {
		case r == '\'' || r == '’':
		case isBetweenWords(r):
			parted = len(name) > 0
		case parted:
			name, parted = utf8.AppendRune(append(name, '-'), r), false
		default:
			name = utf8.AppendRune(name, r)
		}
	}
	return string(name)
}

func isBetweenWords(r rune) bool {
	if r < utf8.RuneSelf {
		return !isAlphanumeric(byte(r))
	}
	return !unicode.In(r, unicode.L, unicode.N, unicode.M)
}
