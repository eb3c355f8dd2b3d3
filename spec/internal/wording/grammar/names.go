package grammar

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

const longestName = 64

// slug makes a name that a guard can hold. When words had to be lost, a digest of them keeps it distinct.
func slug(words string, separator byte) string {
	name, lost, decomposed := make([]byte, 0, 256), false, words
	if !english.IsASCII(words) {
		decomposed = norm.NFD.String(words)
	}
	for _, r := range decomposed {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			name = append(name, byte(r))
		case r > unicode.MaxASCII && unicode.IsMark(r):
		case len(name) > 0 && name[len(name)-1] != separator:
			name = append(name, separator)
			fallthrough
		default:
			lost = lost || english.IsWordRune(r)
		}
	}
	name = bytes.TrimSuffix(name, []byte{separator})
	if len(name) > longestName {
		name, lost = name[:longestName-digestLength], true
		if wordEnd := bytes.LastIndexByte(name, separator); wordEnd > 0 {
			name = name[:wordEnd]
		}
	}
	if lost {
		name = bytes.TrimPrefix(append(append(name, separator), digest(words)...), []byte{separator})
	}
	return string(name)
}

const digestLength = 6

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:digestLength/2])
}

// identifier is a slug that starts with a letter and is no keyword of the guard language.
func identifier(words string, separator byte) string {
	name := slug(words, separator)
	switch {
	case name == "" || english.IsDigit(name[0]):
		return strings.TrimSuffix("the"+string(separator)+name, string(separator))
	case name == "and" || name == "or" || name == "not" || name == "true" || name == "false":
		return "is" + string(separator) + name
	}
	return name
}

// name spells all that an action's clashes depend on, so that equal names mean equal actions in any project.
func (a *action) name() string {
	words := append(make([]string, 0, 64), a.subject, pick(a.negated, "not", ""), a.verb)
	if a.negated && !a.object.generic && len(a.qualifiers) == 0 {
		words = append(words, "the")
	}
	words = a.object.appendTo(words)
	for _, q := range a.qualifiers {
		words = q.appendTo(append(words, q.preposition))
	}
	if a.value != "" {
		words = append(words, "to", a.value)
	}
	for _, b := range a.bounds {
		words = append(words, boundWords(b)...)
	}
	if slices.Equal(a.only, a.object.words) && a.only != nil {
		words = append(words, "only")
	} else if a.only != nil {
		words = append(append(words, "only"), a.only...)
	}
	if a.sequel {
		own := a.sites[0]
		words = append(words, "in case", digest(join(own.feature, occasion(own.when))))
	}
	if a.scope != "" {
		words = append(words, pick(a.reach == ownFeature, "in feature", "in case"), digest(a.scope))
	}
	if a.given != "" {
		words = append(words, "given", digest(a.given))
	}
	if a.opaque {
		words = append(words, "unread")
	}
	return identifier(join(words...), '_')
}

func (n nouns) appendTo(words []string) []string {
	return append(append(words, pick(n.universal, "any", "")), n.words...)
}

var signsInWords = strings.NewReplacer("-", "minus ", ".", " point ")

func boundWords(b english.Bound) []string {
	if b.Number == nil {
		return nil
	}
	number := signsInWords.Replace(english.Decimal(b.Number))
	if b.Unit == nil {
		return []string{relationNames[b.Relation], number}
	}
	return []string{relationNames[b.Relation], number, b.Unit.Name}
}
