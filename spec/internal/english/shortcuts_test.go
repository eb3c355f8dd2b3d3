package english

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// oddTexts returns seeded runs of whatever can start or end a word or a quotation.
func oddTexts() (texts []string) {
	pieces := []string{
		" ", " ", " ", "the", "shall", "MUST", "der", "Und", "la", "está", "é", "требование",
		"x", "7", "_", "-", ".", "<", "=",
		"'", `"`, "`", "“", "”", "‘", "’", "—", "\u00a0", "\u0301", "\u212a", "\xe2", "\xff",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, text.String())
	}
	return texts
}

func TestWordsAreTheUnquotedPlainTokens(t *testing.T) {
	for _, text := range oddTexts() {
		all := slices.Collect(Plain.Tokens(text))
		want := slices.DeleteFunc(all, func(t Token) bool { return !t.IsWord || t.Quoted })
		if got := slices.Collect(Words(text)); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestNoForeignTextEscapesTheWeighing(t *testing.T) {
	texts := oddTexts()
	for word := range listed().foreignness {
		texts = append(texts, word, strings.ToUpper(word))
	}
	for _, text := range texts {
		if got, want := IsForeign(text), weighsAsForeign(text, FindModal(text).Force); got != want {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}
