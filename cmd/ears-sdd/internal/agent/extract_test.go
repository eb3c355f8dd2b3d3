package agent

import (
	"slices"
	"strings"
	"testing"
)

func TestLinesAreFoundInAnyWrapping(t *testing.T) {
	const a, b = `{"id":"f:1","then":"x == '}'"}`, `{"assume":"not (p and q)"}`
	const unclosed, misquoted = `{"id":"f:2","then":"y"`, `{'id': 'f:2', 'then': 'y'}`
	for name, test := range map[string]struct {
		answer string
		want   []string
	}{
		"bare":           {a + "\r\n" + b, []string{a, b}},
		"chatter":        {"Sure {name}! Here: " + a + "\n" + b + "\nDone :-{", []string{a, b}},
		"fence":          {"```jsonl\n" + a + "\n" + b + "\n```\n", []string{a, b}},
		"array":          {"Here: [" + a + ", " + b + "] as asked", []string{a, b}},
		"pretty":         {"[\n  {\n    \"id\": \"f:1\",\n    \"then\": \"x == '}'\"\n  },\n]", []string{a}},
		"wrapper":        {`{"entries": [` + a + `,` + b + `]}`, []string{a, b}},
		"in a string":    {`{"id": "msg-1", "result": "Here:\n{\"assume\":\"not (p and q)\"}"}`, []string{b}},
		"repeated":       {a + "\nIn short:\n" + a, []string{a}},
		"mentioned":      {`I changed {"id":"f:1","then":"old"} to this:` + "\n" + a, []string{a}},
		"only mentioned": {"Use " + a + " for it.", []string{a}},
		"numbered":       {"1) " + a + " for the grid\n" + b, []string{a, b}},
		"labelled":       {"Second: " + misquoted + "\n" + a, []string{misquoted, a}},
		"described":      {`Each has the form {"id": ...} as asked.` + "\n" + a, []string{a}},
		"unclosed":       {unclosed + "\n" + a, []string{unclosed, a}},
		"cut short":      {a + "\n" + unclosed, []string{a, unclosed}},
		"misquoted":      {misquoted + "\n" + a, []string{misquoted, a}},
		"unknown key":    {`{"id":"f:1","than":"x"}`, []string{`{"id":"f:1","than":"x"}`}},
		"nothing":        {"All are right. []\n{}", nil},
		"deep":           {strings.Repeat(`{"a":`, 100_000), nil},
	} {
		if got := extractLines(test.answer); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
