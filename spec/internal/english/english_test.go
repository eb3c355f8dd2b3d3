package english_test

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// spell parts the tokens with spaces, and brackets those that are quoted.
func spell(b english.Boundaries, text string) string {
	var parts []string
	for t := range b.Tokens(text) {
		part := text[t.Start:t.End]
		if t.Quoted {
			part = "[" + part + "]"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestBoundaries(t *testing.T) {
	for _, c := range []struct{ text, plain, technical string }{
		{"must-gather may_fail", "must-gather may_fail", "must-gather may_fail"},
		{"_shall_ stop.", "_ shall _ stop .", "_ shall _ stop ."},
		{"shall/should can't", "shall / should can ' t", "shall/should can't"},
		{"t <= -1,000.5 °C", "t <= -1 , 000 . 5 ° C", "t <= -1,000.5 °C"},
		{"the users' “a, b” `c`", "the users ' [a] [,] [b] [c]", "the users ' [a] [,] [b] [c]"},
		{`say “hi" twice`, `say “ hi " twice`, "say [hi] twice"},
	} {
		if got := spell(english.Plain, c.text); got != c.plain {
			t.Errorf("%s: plain tokens are %s", c.text, got)
		}
		if got := spell(english.Technical, c.text); got != c.technical {
			t.Errorf("%s: technical tokens are %s", c.text, got)
		}
	}
}

func TestFindModal(t *testing.T) {
	for text, want := range map[string]english.Modal{
		"It may, must and shall": {Force: english.Shall, Span: english.Span{Start: 17, End: 22}},
		`It "shall" or SHOULD`:   {Force: english.Graded, Span: english.Span{Start: 14, End: 20}},
		"It is required to go":   {Force: english.Must, Span: english.Span{Start: 6, End: 14}},
		"It will end in May":     {},
	} {
		if got := english.FindModal(text); got != want {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}
