package format

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

func TestHTMLInABrowser(t *testing.T) {
	browser := startChromium(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *rod.Browser)
	}{
		{"the script draws what the template does", scriptDrawsWhatTheTemplateDoes},
		{"the address presets filters", addressPresetsFilters},
		{"a link opens its card", linkOpensItsCard},
		{"the address follows the filters", addressFollowsFilters},
		{"unknown values are reported as text", unknownValuesAreReported},
		{"a fix is copied by keyboard", fixIsCopiedByKeyboard},
		{"counts respect the other filters", countsRespectOtherFilters},
		{"the map works on a phone", mapWorksOnAPhone},
		{"a run says what is next, and folds repeats", runSaysWhatIsNext},
		{"a conflict leads with what matters", conflictLeadsWithWhatMatters},
		{"the title names the project", titleNamesTheProject},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, browser) })
	}
}

const countShown = `$("#count").textContent`

// fingerprinted gives the findings the fingerprints f0, f1 and so on.
func fingerprinted(result *report.Report) *report.Report {
	for i := range result.Findings {
		result.Findings[i].Fingerprint = fmt.Sprint("f", i)
	}
	return result
}

func scriptDrawsWhatTheTemplateDoes(t *testing.T, browser *rod.Browser) {
	result := oneOfEachCard(markupAttack)
	result.Findings = append(result.Findings, groupWith(markupAttack).Findings...)
	page := htmlOf(t, fingerprinted(result))
	b := openTab(t, browser, page, "")
	b.expect(countShown, "8 of 8 findings, on 7 cards")
	// A browser spells some characters its own way. Angle brackets stay escaped, so that text cannot pass for markup.
	cardsOf := func(markup string) []string {
		return capturesIn(strings.NewReplacer("&#34;", `"`, "&#39;", "'", "&#43;", "+").Replace(markup), `(<article.*?</article>)`)
	}
	if got, want := cardsOf(b.MustElement("main").MustHTML()), cardsOf(page); !slices.Equal(got, want) {
		t.Errorf("the script drew\n%s\nand the template\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func addressPresetsFilters(t *testing.T, browser *rod.Browser) {
	page := htmlOf(t, oneOfEachCard("c"))
	for query, want := range map[string]string{
		"?severity=warning&code=PROSE_CONFLICT":       "guessed",
		"?feature=b&against=a&words=HEAT-UP+sentence": "decided",
		"?feature=a&against=a":                        "unreachable",
		"?decision=undecided":                         "undecided",
	} {
		b := openTab(t, browser, page, query)
		b.expect(countShown, "1 of 6 findings")
		b.expect(`$("h3 .badge").textContent`, want)
	}
}

func linkOpensItsCard(t *testing.T, browser *rod.Browser) {
	var findings []report.Finding
	for range 150 {
		findings = append(findings, conflictAmong(report.MergeConflict, "a", "b"))
	}
	findings = append(findings, groupWith("c").Findings...)
	result := reportForHTML()
	findings = append(findings, conflictAmong(report.MergeConflictAdjudicated, "a", "b"))
	result.Findings = findings
	page := htmlOf(t, fingerprinted(result))
	for suffix, card := range map[string]string{
		"#f40":                   "#f40",
		"#f120":                  "#f120", // Past the first page.
		"#f151":                  "#f150", // The second pair of a group.
		"#f152":                  "#f152", // In the fold.
		"?severity=warning#f120": "#f120", // Against the filter.
	} {
		b := openTab(t, browser, page, suffix)
		b.expectInView(card)
		b.expect(`"#" + document.activeElement.id`, card)
	}
	b := openTab(t, browser, page, "")
	b.MustElement("#f1 .link").MustClick()
	b.expect(`location.hash + " " + $(".linked")?.id`, "#f1 f1")
	b.MustEval(`() => { location.hash = "f130" }`)
	b.expectInView("#f130")
}

func addressFollowsFilters(t *testing.T, browser *rod.Browser) {
	const odd = `c&d=<b>#%`
	b := openTab(t, browser, htmlOf(t, oneOfEachCard(odd)), "?severity=error&signature=kept")
	b.MustElement("#clear").MustClick()
	b.expect("location.search", "?signature=kept")
	b.choose("#feature", odd)
	b.expect("location.search", "?signature=kept&feature="+url.QueryEscape(odd))
	b.MustElement("#words").MustType(input.KeyR, input.Digit2)
	b.expect(countShown, "1 of 6 findings")
	b.MustReload().MustWaitLoad()
	b.expect(`[$("#severity").value, $("#feature").selectedOptions[0].dataset.name, $("#words").value]`, ","+odd+",r2")
	b.expect(countShown, "1 of 6 findings")
	for _, want := range []string{"3 of 6 findings", "6 of 6 findings", "1 of 6 findings"} {
		b.MustEval(`() => history.back()`)
		b.expect(countShown, want)
	}
	b.expect(`$("#severity").value`, "error")
}

func unknownValuesAreReported(t *testing.T, browser *rod.Browser) {
	b := openTab(t, browser, htmlOf(t, oneOfEachCard("c")), "?feature="+url.QueryEscape("<b>old</b>\u202e")+"#gone")
	b.expectInView("#notice")
	b.expect(`$("#notice").textContent.match(/“.*?”/g)`, `“<b>old</b>\u202e”,“gone”`)
	b.expect(`$("#notice").childElementCount`, "0")
	b.expect(countShown, "6 of 6 findings")
	b.choose("#severity", "error")
	b.expect(`$("#notice").hidden + location.search + location.hash`, "true?severity=error")
}

func fixIsCopiedByKeyboard(t *testing.T, browser *rod.Browser) {
	b := openTab(t, browser, htmlOf(t, fingerprinted(reportForHTML(conflictAmong(report.MergeConflict, "a", "b")))), "#f0")
	b.MustActivate().Keyboard.MustType(input.Tab, input.Tab, input.Enter)
	b.expect("document.activeElement.textContent", "Copied")
	want := b.MustElement(".paste pre").MustText()
	if !strings.Contains(want, "goal-R0") {
		t.Fatalf("the first thing to paste is %q", want)
	}
	b.MustElement("#words").MustFocus()
	paste := proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyDown, Commands: []string{"paste"}}
	if err := paste.Call(b); err != nil {
		t.Fatal(err)
	}
	b.expect(`$("#words").value`, strings.ReplaceAll(want, "\n", " "))
}

func countsRespectOtherFilters(t *testing.T, browser *rod.Browser) {
	b := openTab(t, browser, htmlOf(t, oneOfEachCard("c")), "")
	options := func(menu string) string {
		return `[...$("` + menu + `").options].slice(1).map((option) => option.text)`
	}
	b.expect(options("#severity"), "error (1),warning (2),advisory (3)")
	b.choose("#feature", "a")
	b.expect(options("#severity"), "error (1),warning (0),advisory (2)")
	b.expect(options("#decision"), "undecided (1),guessed (0),decided (1),dismissed (0),unreachable (1)")
	b.expect(options("#against"), "a (1),c (1),b (2)")
	b.choose("#decision", "decided")
	b.expect(options("#feature"), "a (1),c (0),b (1)")
	b.expect(countShown, "1 of 6 findings")
}

func mapWorksOnAPhone(t *testing.T, browser *rod.Browser) {
	name := func(i int) string { return fmt.Sprintf("services/team-%d/specs/001-account-and-billing-settings", i) }
	var findings []report.Finding
	for i := range mapFeatureLimit {
		findings = append(findings, conflictAmong(report.MergeConflict, name(i), name((i+1)%mapFeatureLimit)))
	}
	b := openTab(t, browser, htmlOf(t, reportForHTML(findings...)), "")
	b.expect(`new Set([...document.querySelectorAll(".names span")].map((label) => label.textContent)).size`, "12")
	b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
	const lastCell, lastName = `.cell[data-row="11"][data-column="10"]`, ".names li:last-child button"
	b.MustElement(lastCell).MustScrollIntoView()
	b.expect(`$(".matrix .scroll").scrollLeft > 0`, "true")
	b.expectInView(lastName)
	b.expect("Math.round($(`"+lastName+"`).getBoundingClientRect().top - $(`"+lastCell+"`).getBoundingClientRect().top + 1)", "0")

	b.MustElement(".overview summary").MustClick()
	for _, step := range []struct{ chooser, want string }{
		{lastCell, "1 of 12 findings"}, {lastName, "2 of 12 findings"}, {"#clashes tbody td", "1 of 12 findings"},
	} {
		b.MustElement(step.chooser).MustClick()
		b.expect(countShown, step.want)
		b.expectInView("#count")
		b.expectInView("article")
	}
}

func titleNamesTheProject(t *testing.T, browser *rod.Browser) {
	var page strings.Builder
	if err := Write(&page, HTML, reportForHTML(), Options{ProjectName: func() string { return "</title>Bikes" }}); err != nil {
		t.Fatal(err)
	}
	const start = `document.title.split(" (")[0]`
	openTab(t, browser, page.String(), "").expect(start, "</title>Bikes: pass")
	openTab(t, browser, htmlOf(t, oneOfEachCard("specs/c")), "").expect(start, "a and c: fail")
}

func runSaysWhatIsNext(t *testing.T, browser *rod.Browser) {
	unmerged := report.NewFinding(report.MergeUnmerged, report.StartOf("a/spec.md"), "no model")
	result := reportForHTML(unmerged, unmerged, unmerged)
	result.Features[0].Modelled = 0
	result.Conclude()
	page := htmlOf(t, fingerprinted(result))
	expectOnPage(t, page, "3 MERGE_UNMERGED", "3 repeated advisories")
	b := openTab(t, browser, page, "")
	b.expect(`[...$("#overview").querySelectorAll("dt")].map((label) => label.textContent)`, "Checked,Not checked,Advisories,Next")
	b.expect(`$("#overview dd:last-child code").textContent`, "ears-sdd init --agent NAME")
	b.expect(`[$("#cards").childElementCount, $("#fold").open, $("#fold-summary").textContent]`, "0,false,3 repeated advisories")
	b.choose("#code", string(report.MergeUnmerged))
	b.expect(`[$("#folded").childElementCount, $("#fold").open]`, "3,true")
}

func conflictLeadsWithWhatMatters(t *testing.T, browser *rod.Browser) {
	finding := conflictAmong(report.MergeConflict, "a", "b")
	finding.Detail.Witness = "door-is-open = false, the-boiler-is-hot = true, water-is-low = true"
	if err := json.Unmarshal([]byte(`{"door-is-open": false, "the-boiler-is-hot": true, "water-is-low": true}`), &finding.Detail.Assignment); err != nil {
		t.Fatal(err)
	}
	finding.Detail.Sides = []report.Side{
		{When: "the-boiler-is-hot", Terms: []string{"the-boiler-is-hot"}}, {When: "water-is-low", Terms: []string{"water-is-low"}},
	}
	b := openTab(t, browser, htmlOf(t, reportForHTML(finding)), "")
	texts := func(selector string) string {
		return `[...document.querySelectorAll("` + selector + `")].map((found) => found.textContent)`
	}
	b.expect(texts(".of-state li"), "the-boiler-is-hot = true,water-is-low = true")
	b.expect(texts(".of-background li"), "door-is-open = false")
	b.expect(`[...document.querySelectorAll(".state li")].every((line) => line.offsetHeight < 25)`, "true")
	b.expect(texts(".side li:first-child"), "applies when the-boiler-is-hot,applies when water-is-low")
	b.expect(texts(".of-question"), "Which should hold?")
	b.expect(texts(".of-outcome")+".length > 2", "true")
	b.expect(texts(".paste .copy")+".length === "+texts("pre")+".length", "true")
}
