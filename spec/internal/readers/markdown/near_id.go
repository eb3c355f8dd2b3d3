package markdown

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// StartsWithID reports whether a line opens, perhaps after a checkbox, with capitals,
// a hyphen and a number that no word follows directly.
func StartsWithID(body string) bool {
	if len(body) > 4 && body[0] == '[' && body[2] == ']' {
		body = body[4:]
	}
	body = strings.TrimLeft(body, "|*_` ")
	number := strings.TrimLeft(body, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-")
	rest := strings.TrimLeft(strings.TrimLeft(number, "0123456789abcd"), "*_` ")
	isNumbered := strings.HasSuffix(body[:len(body)-len(number)], "-") && number != "" && english.IsDigit(number[0])
	return isNumbered && rest != "" && (rest[0] < 'a' || rest[0] > 'z')
}

var dashes = strings.NewReplacer("\u2010", "-", "\u2011", "-", "–", "-", "—", "-", "−", "-")

// HasMisspeltID is true of a text whose first word would be an id, but for its letter case or its dash.
func HasMisspeltID(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return !StartsWithID(word+" :") && StartsWithID(strings.ToUpper(dashes.Replace(word))+" :")
}
