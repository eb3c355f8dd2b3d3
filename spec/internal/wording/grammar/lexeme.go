package grammar

import (
	"cmp"
	"iter"
	"maps"
	"math/big"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

// lexeme is all that a token's spelling says. Tokens share it, so it never changes.
type lexeme struct {
	// text is in lower case. word is the same, but empty inside a quotation or a
	// compound name, where nothing is grammar.
	text, word string
	// noun is text in the singular, and empty for a mark.
	noun   string
	number *big.Rat
	// initial is a quick first test of word.
	initial uint64
	modal   english.Modals
	quoted  bool
	wordClasses
}

// wordClasses tells which of the most used lists of words.txt hold a word.
type wordClasses struct {
	isArticle, isUniversal, isPreposition, isCopula, isAuxiliary bool
	isFiller, isIdleAdjective, isDescribing, isRepeat            bool
	// opensPhrase is true when a keyword, a negation, an emphasis or a comparison starts with the word.
	opensPhrase bool
}

func (l *lexicon) classify() map[string]wordClasses {
	classes := make(map[string]wordClasses, 512)
	for _, words := range []iter.Seq[string]{
		maps.Keys(l.articles), maps.Keys(l.universals), maps.Keys(l.prepositions), maps.Keys(l.copulas),
		maps.Keys(l.auxiliaries), maps.Keys(l.fillers), maps.Keys(l.idleAdjectives), maps.Keys(l.describing),
		maps.Keys(l.repeats),
	} {
		for word := range words {
			classes[word] = wordClasses{
				isArticle: l.articles[word], isUniversal: l.universals[word], isPreposition: l.prepositions[word],
				isCopula: l.copulas[word], isAuxiliary: l.auxiliaries[word], isFiller: l.fillers[word],
				isIdleAdjective: l.idleAdjectives[word], isDescribing: l.describing[word],
				isRepeat: l.repeats[word] != nil,
			}
		}
	}
	for _, openers := range []iter.Seq[string]{
		maps.Keys(l.keywords), maps.Keys(l.negations), maps.Keys(l.emphasis),
		maps.Keys(l.comparisons), maps.Keys(l.trailingComparison),
	} {
		for word := range openers {
			class := classes[word]
			class.opensPhrase = true
			classes[word] = class
		}
	}
	return classes
}

// initialOf gives a word one bit, by its first letter and its length.
func initialOf(word string) uint64 {
	if word == "" {
		return 0
	}
	return 1 << ((uint(word[0]) + 11*uint(len(word))) % 64)
}

func grammatical(word, noun string) lexeme {
	return lexeme{
		text: word, word: word, noun: noun,
		initial: initialOf(word), modal: english.ModalVerb(word), wordClasses: builtIn().classes[word],
	}
}

func (x *lexeme) outsideGrammar() *lexeme {
	return &lexeme{text: x.text, noun: x.noun, number: x.number, quoted: x.quoted}
}

func (x *lexeme) inQuotation() *lexeme {
	return &lexeme{text: x.text, noun: x.noun, number: x.number, quoted: true}
}

// blank stands outside a list of tokens.
var blank lexeme

// A project has far fewer words than tokens, so spellings are remembered.
var (
	wordParts = lazy.Memo(1<<14, partsOf)
	markOf    = lazy.Memo(1<<7, func(mark string) *lexeme { return new(grammatical(mark, "")) })
	// synthetic returns a word that the grammar puts in itself.
	synthetic = lazy.Memo(1<<9, func(word string) tokens { return tokens{{lexeme: new(grammatical(word, word))}} })
)

// bareNoun returns a word that is no grammar, whatever lists hold it.
func bareNoun(noun string) tokens { return tokens{{lexeme: &lexeme{text: noun, noun: noun}}} }

var (
	plainMarks   = strings.NewReplacer("’", "'", "−", "-")
	contractions = map[string]string{"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}
)

// partsOf returns the parts of a contraction, a range, a number with its unit, or a compound name.
func partsOf(written string) (parts []lexeme) {
	add := func(text string, isGrammar bool) {
		if text == "" {
			return
		}
		part := lexeme{text: text, noun: english.Singular(text)}
		if isGrammar {
			part = grammatical(text, part.noun)
		}
		part.number = numberOf(text)
		parts = append(parts, part)
	}
	if !english.IsASCII(written) {
		written = plainMarks.Replace(norm.NFC.String(written))
	}
	lower := strings.ToLower(written)
	if verb, cut := strings.CutSuffix(lower, "n't"); cut || lower == "cannot" {
		verb = cmp.Or(contractions[lower], verb)
		// "Cannot" may be a sentence's only modal, which plain "can" is not.
		add(pick(verb == "can", "cannot", verb), true)
		add("not", true)
		return parts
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
	names := appendNameParts(make([]string, 0, 8), written)
	for _, name := range names {
		add(strings.ToLower(name), len(names) == 1)
	}
	return parts
}

// appendNameParts splits muteAudio, mute_audio and mute-audio alike. It leaves units such as kPa and mg/dL whole.
func appendNameParts(parts []string, name string) []string {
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
