package grammar

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

const longestName = 64

// slug makes a name that a guard can hold. When words had to be lost, a digest of them keeps it distinct.
func slug(words string, separator byte) string {
	name, lost := make([]byte, 0, len(words)), false
	for _, r := range norm.NFD.String(words) {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			name = append(name, byte(r))
		case unicode.IsMark(r):
		case len(name) > 0 && name[len(name)-1] != separator:
			name = append(name, separator)
			fallthrough
		default:
			lost = lost || english.IsWordRune(r)
		}
	}
	text := strings.TrimSuffix(string(name), string(separator))
	if len(text) > longestName {
		text, lost = text[:longestName-digestLength], true
		if wordEnd := strings.LastIndexByte(text, separator); wordEnd > 0 {
			text = text[:wordEnd]
		}
	}
	if lost {
		text = strings.TrimPrefix(text+string(separator)+digest(words), string(separator))
	}
	return text
}

const digestLength = 6

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:digestLength]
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
	words := []string{a.subject, pick(a.negated, "not", ""), a.verb}
	addNouns := func(n nouns) {
		words = append(append(words, pick(n.universal, "any", "")), n.words...)
	}
	if a.negated && !a.object.generic && len(a.qualifiers) == 0 {
		words = append(words, "the")
	}
	addNouns(a.object)
	for _, q := range a.qualifiers {
		words = append(words, q.preposition)
		addNouns(q.nouns)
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
		where := slices.Concat(slices.Sorted(maps.Keys(a.features)), slices.Sorted(maps.Keys(a.occasions)))
		words = append(words, "in case", digest(join(where...)))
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

func boundWords(b english.Bound) []string {
	if b.Number == nil {
		return nil
	}
	number := strings.NewReplacer("-", "minus ", ".", " point ").Replace(english.Decimal(b.Number))
	if b.Unit == nil {
		return []string{relationNames[b.Relation], number}
	}
	return []string{relationNames[b.Relation], number, b.Unit.Name}
}
