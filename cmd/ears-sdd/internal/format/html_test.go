package format

import (
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const markupAttack = "</script><!-- ]]> ##[error] <img src=x onerror=\"a('b')\"> &amp;\n::error::x\r\x00\x1b[31m\u0085\u202e\u2028\xff"

// conflictAmong returns a conflict with a requirement in each feature.
func conflictAmong(code report.Code, features ...string) report.Finding {
	finding := report.NewFinding(code, report.Location{}, "`on` against `off`")
	finding.Detail.Conflict = &report.Conflict{}
	finding.Detail.Evidence = &report.Evidence{Witness: "hot = true", Trace: []report.Step{{}, {Via: "heat-up"}}}
	for i, feature := range features {
		id := fmt.Sprint("R", i)
		side := report.Related{
			Location: report.StartOf(feature + "/spec.md"),
			Subject:  report.Subject{Feature: feature, Requirement: id, Sentence: "Sentence " + id + " of " + feature},
		}
		if i == 0 {
			finding.Location, finding.Subject = side.Location, side.Subject
		} else {
			finding.Related = append(finding.Related, side)
		}
		c := finding.Detail.Conflict
		c.Requirements, c.Effects, c.Intents = append(c.Requirements, feature+":"+id), append(c.Effects, "on"), append(c.Intents, "goal-"+id)
		c.Sides = append(c.Sides, report.Side{Terms: []string{"hot"}, Written: report.Written{Rankable: true}})
		if code == report.ProseConflict {
			c.Readings = append(c.Readings, report.Reading{Basis: report.FromProse, When: "hot", Then: "on", Unclear: []string{"at times " + feature}})
		}
	}
	if code == report.MergeConflictAdjudicated {
		finding.Detail.Winner = "goal-R1"
	}
	if code == report.MergeConflictUnadjudicated {
		finding.Detail.DeclarePrecedenceBetween = []report.IntentionPair{{A: "goal-R0", B: "goal-R1"}}
		finding.Detail.EffectsNamed = []string{"off", "on"}
	}
	return finding
}

func reportForHTML(findings ...report.Finding) *report.Report {
	result := &report.Report{
		Provenance: report.Provenance{Scope: report.Scope{Source: report.FromGlob, Value: "*/spec.md"}, FailOn: report.Error},
		Features:   []report.Feature{{Feature: "a", Requirements: 4, Modelled: 4}},
		Findings:   findings,
	}
	result.Conclude()
	return result
}

// oneOfEachCard has the third feature's name in every kind of place that holds a project's text.
func oneOfEachCard(third string) *report.Report {
	waved := conflictAmong(report.ProseConflict, "b", third)
	waved.Severity, waved.Detail.Dismissed = report.Advisory, "misread "+third
	other := report.NewFinding(report.EARSShall, report.Location{Path: third, Line: 7, Column: 2, LineText: third}, "stray ` in "+third)
	other.Related = []report.Related{{Location: report.StartOf(third), Message: third}}
	threeWay := conflictAmong(report.MergeConflictUnadjudicated, "a", "b", third)
	threeWay.Requirement, threeWay.Detail.Witness, threeWay.Detail.Trace[1].Via = third, third, third
	threeWay.Detail.DeclarePrecedenceBetween[0].B = third
	result := reportForHTML(conflictAmong(report.MergeConflictAdjudicated, "a", "b"), waved, other, threeWay,
		conflictAmong(report.ProseConflict, third, third), conflictAmong(report.ModelConflictUnreachable, "a", "a"))
	result.Features = append(result.Features, report.Feature{Feature: third, Requirements: 9, Modelled: 5, Drafted: 2})
	result.Provenance.Scope.Value = third
	result.Comparison = &report.Comparison{Value: third, Hidden: 2, Fixed: 1}
	result.Certification = &report.Certification{Accepted: true, ErrorBound: 1.23e-12}
	result.Conclude()
	return result
}

func htmlOf(t *testing.T, result *report.Report) string {
	t.Helper()
	var page strings.Builder
	if err := Write(&page, HTML, result, Options{}); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func capturesIn(page, pattern string) (found []string) {
	for _, match := range regexp.MustCompile("(?s)"+pattern).FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// visibleText is what a reader without JavaScript sees.
func visibleText(page string) string {
	return html.UnescapeString(regexp.MustCompile(`(?s)<script.*?</script>|<head>.*</head>|<[^>]*>`).ReplaceAllString(page, ""))
}

func expectOnPage(t *testing.T, page string, texts ...string) {
	t.Helper()
	visible := visibleText(page)
	for _, text := range texts {
		if !strings.Contains(visible, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
}

func TestHTMLShowsEachKindOfFinding(t *testing.T) {
	page := htmlOf(t, oneOfEachCard("c"))
	entry, _ := report.Lookup(report.EARSShall)
	expectOnPage(t, page, "Fail", "1 error, 2 warnings, 3 advisories", "9 of 13 modelled (2 drafts)", "c0 share an effect324",
		"only what is new since c is shown; 2 older findings hidden, 1 fixed", "probability at most 1.3e-12",
		"Sentence R0 of a", "Sentence R1 of b", "Sentence R2 of c", "now all apply", "heat-up", "hot = true",
		"[[precedence]]\nover = \"goal-R0\"\nunder = \"goal-R1\"\neffects = [\"off\", \"on\"]", "R1 of b wins", "goal-R1 wins.",
		"A guess", "read as: when hot, on", `not understood: "at times c"`, "ears-sdd dismiss c:R0 c:R1", "was dismissed: misread c",
		"c:7:2", "stray ` in c", entry.Explanation[:strings.IndexByte(entry.Explanation, '.')], "Every finding is shown")

	want := []string{
		"a and b: 1 undecided, 1 decided", "a and c: 1 undecided", "c and b: 1 undecided, 1 dismissed",
		"inside a: 1 unreachable", "inside c: 1 guessed",
	}
	if got := slices.Sorted(slices.Values(capturesIn(page, `<g class="cell[^>]*><title>(.*?)</title>`))); !slices.Equal(got, want) {
		t.Errorf("the map's cells are %q, want %q", got, want)
	}
}

func TestHTMLNeverShowsAShortfallAsClean(t *testing.T) {
	result := reportForHTML()
	if page := htmlOf(t, result); !strings.Contains(page, "<h1>Pass</h1>") || strings.Contains(page, "checked exactly") {
		t.Error("a clean run does not look clean")
	}
	result.Features[0].Drafted = 1
	result.Conclude()
	expectOnPage(t, htmlOf(t, result), "Partial", "Not checked", "in 1 requirement with no exact model",
		"No conflict is listed, but not everything", "No finding is listed, but not everything")
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	page, harmless := htmlOf(t, oneOfEachCard(markupAttack)), htmlOf(t, oneOfEachCard("c"))
	for _, raw := range []string{"<!--", "]]>", "##[", "<img", "\r", "\x00", "\x1b", "\u0085", "\u202e", "\u2028", "\xff"} {
		if strings.Contains(page, raw) {
			t.Errorf("the page holds %q", raw)
		}
	}
	if regexp.MustCompile(`(?m)^\s*::`).MatchString(page) {
		t.Error("a line starts with ::")
	}
	if tag := `<(/?\w+)`; !slices.Equal(capturesIn(page, tag), capturesIn(harmless, tag)) {
		t.Error("the text changed the page's elements")
	}
	expectOnPage(t, page, "Sentence R2 of "+Plain(markupAttack))
}

func TestHTMLPolicyAllowsOnlyItsOwnStyleAndScript(t *testing.T) {
	page := htmlOf(t, oneOfEachCard("c"))
	want := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
		hashSource(capturesIn(page, `<style>(.*?)</style>`)[0]), hashSource(capturesIn(page, `<script>(.*?)</script>`)[0]))
	if got := html.UnescapeString(capturesIn(page, `Content-Security-Policy" content="(.*?)"`)[0]); got != want {
		t.Errorf("the policy is %q, want %q", got, want)
	}
	if found := capturesIn(page, `(https?:|url\(| src=| href="[^#]| style=)`); found != nil {
		t.Errorf("the page holds %q", found)
	}
}

func TestHTMLSaysWhatItLeavesOut(t *testing.T) {
	var findings []report.Finding
	for i := range 300 {
		findings = append(findings, conflictAmong(report.MergeConflictAdjudicated, "a", fmt.Sprint("f", i)))
	}
	result := reportForHTML(append(findings, conflictAmong(report.MergeConflictUnadjudicated, "y", "z"))...)
	page := htmlOf(t, result)
	expectOnPage(t, page, "Only the 100 most serious of 301 findings are shown", "the worst 200 of 301",
		"Only the 12 features with the worst clashes are drawn, of 303 that have any. That leaves out 291 of 301")
	if cards := capturesIn(page, `<article class="panel (\w+)`); len(cards) != htmlPageSize || cards[0] != "error" {
		t.Errorf("the markup's findings are %q, want a page with the error first", cards)
	}
	if !strings.Contains(page, "<title>y and z: 1 undecided</title>") {
		t.Error("the map lacks the worst clash")
	}
	var data htmlData
	if err := json.Unmarshal([]byte(capturesIn(page, `id="data">(.*?)</script>`)[0]), &data); err != nil || len(data.Cards) != 301 {
		t.Errorf("the script's data holds %d findings, want 301: %v", len(data.Cards), err)
	}
	for range 3 {
		if htmlOf(t, result) != page {
			t.Fatal("one report gave two pages")
		}
	}
}

func TestMapLabelsFitAndDiffer(t *testing.T) {
	long := strings.Repeat("x", 30)
	for _, test := range []struct{ names, want []string }{
		{[]string{"specs/001-door", "specs/001-é" + long}, []string{"001-door", "001-é" + long[:24] + "…"}},
		{[]string{"apps/web/specs/login", "apps/ios/specs/login", "b"}, []string{"web/…/login", "ios/…/login", "b"}},
		{[]string{"web/login", "ios/login"}, []string{"web/login", "ios/login"}},
		{[]string{long + "a" + long, long + "b" + long}, []string{"…xxxxxxxxa" + long[:19] + "…", "…xxxxxxxxb" + long[:19] + "…"}},
		{[]string{"a/p/s/x", "b/p/s/x", "b/q/s/x"}, []string{"a/…/x", "p/…/x", "q/…/x"}},
		{[]string{"a", "a"}, []string{"a (1)", "a (2)"}},
	} {
		if got := mapLabels(test.names); !slices.Equal(got, test.want) {
			t.Errorf("mapLabels(%q) = %q, want %q", test.names, got, test.want)
		}
	}
}
