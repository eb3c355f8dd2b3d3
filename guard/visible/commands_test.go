package visible

import "testing"

func TestOnlyMarkersAreBroken(t *testing.T) {
	for text, want := range map[string]string{
		"## Heading [1] C# #vso a::b": "## Heading [1] C# #vso a::b",
		"a ##[error]b":                `a ##\u005berror]b`,
		"###[x]##[":                   `###\u005bx]##\u005b`,
		"###vso[a.b]##VSO":            `##\u0023vso[a.b]#\u0023VSO`,
		"##teamcity[x]":               `#\u0023teamcity[x]`,
		"#\u200b#v\u00adso[":          "#\u200b\\u0023v\u00adso[",
		"##\u200d[":                   "##\u200d\\u005b",
		" \u00a0::error::x":           " \u00a0\\u003a:error::x",
		"\u200b:\u200b:error::x":      "\u200b\\u003a\u200b:error::x",
		"#":                           "#",
	} {
		got := Start(Commands(text, Backslash))
		if got != want {
			t.Errorf("%+q gives %+q, want %+q", text, got, want)
		}
		if again := Start(Commands(got, Backslash)); again != got {
			t.Errorf("%+q is escaped again as %+q", got, again)
		}
	}
}
