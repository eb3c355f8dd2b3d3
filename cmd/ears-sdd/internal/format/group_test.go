package format

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var forPeople = []Name{Text, Markdown, HTML}

// shop has one disagreement of four pairs on the layout, a decided conflict on the sound, and a remark.
func shop() map[string]string {
	return map[string]string{
		"specs/a/spec.md": `- A-1: The page shall show tiles.
- A-2: While the zoom is above 1.25, the page shall keep its tiles.
- A-3: The page shall chime.
- A-4: The team shall meet weekly.
`,
		"specs/a/model.toml": `infer = true
requirements.A-1 = { when = "zoom > 0.5", then = "layout == 'grid'" }
requirements.A-2 = { when = "zoom > 1.25", then = "layout == 'grid' and ruler-shown" }
requirements.A-3 = { then = "sound-played" }
requirements.A-4 = { skip = "A remark on process.", unclear = "Which team?" }
`,
		"specs/b/spec.md": `- B-1: While on a phone, the page shall show rows.
- B-2: While muted, the page shall stay silent.
`,
		"specs/b/model.toml": `infer = true
requirements.B-1 = { when = "phone", then = "layout == 'list'" }
requirements.B-2 = { when = "muted", then = "not sound-played", overrides = ["sound-played"] }
`,
		"specs/c/spec.md":    "- C-1: While printing, the page shall use one column.\n",
		"specs/c/model.toml": "infer = true\nrequirements.C-1 = { when = \"printing and not phone\", then = \"layout == 'list'\" }\n",
	}
}

// readBy returns what a person sees of a report.
func readBy(t *testing.T, name Name, result *report.Report, options Options) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, name, result, options); err != nil {
		t.Fatal(err)
	}
	switch name {
	case HTML:
		return visibleText(text.String())
	case Markdown:
		var page strings.Builder
		if err := goldmark.Convert([]byte(text.String()), &page); err != nil {
			t.Fatal(err)
		}
		return visibleText(page.String())
	default:
		return text.String()
	}
}

func expectCounts(t *testing.T, name Name, text string, counts map[string]int) {
	t.Helper()
	for part, want := range counts {
		if got := strings.Count(text, part); got != want {
			t.Errorf("%s has %q %d times, want %d, in\n%s", name, part, got, want, text)
		}
	}
}

func TestAGroupIsShownOnce(t *testing.T) {
	result := lintFiles(shop())
	for _, name := range forPeople {
		expectCounts(t, name, readBy(t, name, result, Options{}), map[string]int{
			"4 requirements disagree on": 1, "in 4 conflicts": 1, "layout == 'grid'": 2, "layout == 'list'": 2,
			"shall show tiles": 1, "shall keep its tiles": 1, "shall show rows": 1, "shall use one column": 1,
			"A-1 of specs/a and B-1 of specs/b apply together": 1, "zoom > 0.5": 2, "ruler-shown": 0,
			`overrides = ["specs/a:A-1", "specs/a:A-2"]`: 2, "That settles the group": 2, "[[precedence]]": 0,
			"1 skipped; 6 share an effect with another": 1,
		})
	}
	expectOnPage(t, htmlOf(t, result), "specs/a3 share an effect, 1 skipped300")
	if text := render(t, Text, result); !regexp.MustCompile(`(?m)^specs/a/spec.md:1:3: error MERGE_CONFLICT: 4 req`).MatchString(text) {
		t.Errorf("the group lacks its headline in\n%s", text)
	}
	for _, name := range []Name{JSON, GitLab, RDJSON} {
		expectCounts(t, name, render(t, name, result), map[string]int{`"MERGE_CONFLICT"`: 4, `"MERGE_CONFLICT_ADJUDICATED"`: 1})
	}
}

func TestAdviceOnAnOverrideThatPrecedenceOpposes(t *testing.T) {
	result := lintFiles(map[string]string{
		".specify/intentions.toml": `intentions.joy = { statement = "", rationale = "" }
intentions.calm = { statement = "", rationale = "" }
precedence = [{ over = "joy", under = "calm" }]`,
		"specs/a/spec.md": "- R-1: The page shall chime.\n- R-2: The page shall stay silent.\n",
		"specs/a/model.toml": `infer = true
requirements.R-1 = { then = "sound", intent = "joy" }
requirements.R-2 = { then = "not sound", intent = "calm", overrides = ["sound"] }`,
	})
	for _, name := range forPeople {
		expectCounts(t, name, readBy(t, name, result, Options{}), map[string]int{"Drop the override": 1, "Drop the precedence": 1, "overrides = ": 0})
	}
}

func TestDecidedConflictsAreACountUnlessAskedFor(t *testing.T) {
	result := lintFiles(shop())
	const count, sentence = "1 conflict settled by overrides or precedence", "shall stay silent"
	for _, name := range []Name{Text, Markdown} {
		expectCounts(t, name, readBy(t, name, result, Options{}), map[string]int{count: 1, sentence: 0})
		expectCounts(t, name, readBy(t, name, result, Options{Verbose: true}), map[string]int{count: 0, sentence: 1})
	}
	if fold := capturesIn(htmlOf(t, result), `<details id="fold">(.*?)</details>`); len(fold) != 1 || !strings.Contains(fold[0], sentence) {
		t.Errorf("the closed fold holds %q", fold)
	}
	expectOnPage(t, htmlOf(t, result), "1 decided conflict", "B-2 of specs/b wins")

	result.Provenance.FailOn = report.Advisory
	expectCounts(t, Text, render(t, Text, result), map[string]int{count: 0, sentence: 1})
	expectCounts(t, HTML, htmlOf(t, result), map[string]int{`<details id="fold" open>`: 1})
}

func TestAHugeGroupSaysWhatItLeavesOut(t *testing.T) {
	var document, model strings.Builder
	for i := range 60 {
		fmt.Fprintf(&document, "- R-%02d: The page shall take shape %d.\n", i, i)
		fmt.Fprintf(&model, "requirements.R-%02d.then = \"layout == 'v%d' and own-%d\"\n", i, max(i-29, 0)*1000, i)
	}
	result := lintFiles(map[string]string{"specs/a/spec.md": document.String(), "specs/a/model.toml": "infer = true\n" + model.String()})
	for name, want := range map[Name]map[string]int{
		Text:     {"shall take shape": 11, "and 24 more sentences": 1, "and 25 more values": 1},
		Markdown: {"shall take shape": 11, "and 24 more sentences": 1, "and 25 more values": 1},
		HTML:     {"shall take shape": 31, "and 10 more sentences": 1, "and 19 more values": 1},
	} {
		want["60 requirements disagree"], want["in 1335 conflicts"], want["settles 16 of the 1335"] = 1, 1, 6
		expectCounts(t, name, readBy(t, name, result, Options{}), want)
	}
}

func TestDecimalsAreShownExactly(t *testing.T) {
	result := lintFiles(map[string]string{
		"specs/a/spec.md": "- R-1: While full, the tank shall drip slowly.\n- R-2: The tank shall drip fast.\n",
		"specs/a/model.toml": `infer = true
requirements.R-1 = { when = "level > 0.1", then = "rate <= 0.25" }
requirements.R-2 = { then = "rate >= 0.3" }
behavior = { initial = "level == 0.0", transitions = [{ name = "top-up", set = { level = 0.75 } }] }`,
	})
	for _, name := range forPeople {
		expectCounts(t, name, readBy(t, name, result, Options{}), map[string]int{"top-up": 1, "level = 0.75": 1})
	}
	expectCounts(t, JSON, render(t, JSON, result), map[string]int{`"level": 0.75`: 2})
}

func TestCoverageSaysWhenNothingCanClash(t *testing.T) {
	files := map[string]string{"specs/a/spec.md": "- R-1: The page shall chime.\n- R-2: The page shall glow.\n"}
	unmodelled := lintFiles(files)
	files["specs/a/model.toml"] = "infer = true\nrequirements.R-1.then = \"chime\"\nrequirements.R-2.then = \"glow\"\n"
	for _, name := range forPeople {
		expectCounts(t, name, readBy(t, name, unmodelled, Options{}), map[string]int{"no two share an effect": 0})
		expectCounts(t, name, readBy(t, name, lintFiles(files), Options{}), map[string]int{"no two share an effect": 1})
	}
}

func TestListShowsSkipAndUnclear(t *testing.T) {
	var text strings.Builder
	if err := WriteList(&text, List{Requirements: []report.Requirement{{Skip: "A remark.\n::error::x", Unclear: "Which team?"}}}, false); err != nil {
		t.Fatal(err)
	}
	expectCounts(t, Text, text.String(), map[string]int{`skipped: A remark.\u000a::error::x`: 1, "unclear: Which team?": 1})
}

// groupWith has the words in every place of a group that holds a project's text.
func groupWith(words string) *report.Report {
	pairs := []report.Finding{conflictAmong(report.MergeConflict, "a", words), conflictAmong(report.MergeConflict, "b", words)}
	for _, pair := range pairs {
		pair.Detail.Group, pair.Detail.Witness = "g", words
		pair.Detail.Clash = &report.Clash{Effect: words, Demands: []string{"x <= 3", words}}
	}
	return reportForHTML(pairs...)
}

func TestAGroupKeepsTextAsText(t *testing.T) {
	awkward, harmless := groupWith(markupAttack+awkwardWords), groupWith("c")
	for _, name := range forPeople {
		text := render(t, name, awkward)
		if found := regexp.MustCompile("(?m)^\\s*::|##\\[|[\r\x00\x1b\u202e]").FindString(text); found != "" {
			t.Errorf("%s holds %q", name, found)
		}
		if got, want := strings.Count(text, "\n"), strings.Count(render(t, name, harmless), "\n"); got != want {
			t.Errorf("%s has %d lines, want %d", name, got, want)
		}
	}
	page := htmlOf(t, groupWith(markupAttack))
	if tag := `<(/?\w+)`; !slices.Equal(capturesIn(page, tag), capturesIn(htmlOf(t, harmless), tag)) {
		t.Error("the text changed the page's elements")
	}
	expectCounts(t, Markdown, render(t, Markdown, awkward), map[string]int{"<img": 0, "<b>": 0, "@everyone": 0, "`x <= 3`": 2})
}

func TestGroupsInABrowser(t *testing.T) {
	browser := startChromium(t)
	page := htmlOf(t, lintFiles(shop()))
	for name, test := range map[string]struct {
		filters url.Values
		want    map[string]int
	}{
		"no filter": {nil, map[string]int{`<details id="fold">`: 1, ">1 decided conflict<": 1, `<div class="value">`: 2}},
		"some of its pairs": {
			url.Values{"feature": {"specs/a"}, "against": {"specs/c"}, "words": {"keep 'list'"}},
			map[string]int{">2 of 6 findings, on 1 card<": 1, `<div class="value">`: 2},
		},
		"two features on one side": {url.Values{"feature": {"specs/b"}, "against": {"specs/c"}}, map[string]int{">0 of 6 findings<": 1}},
		"only decided":             {url.Values{"words": {"silent"}}, map[string]int{`<details id="fold" open="">`: 1}},
	} {
		t.Run(name, func(t *testing.T) { expectCounts(t, HTML, openInChromium(t, browser, page, test.filters), test.want) })
	}
}
