package format

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var (
	//go:embed html/report.html
	htmlTemplate string
	//go:embed html/report.css
	htmlStyle string
	//go:embed html/report.js
	htmlScript string
)

// htmlPageSize is how many cards the markup holds, and how many the script shows at once.
const htmlPageSize = 100

// htmlPage is what the template shows. All of a project's text in it has passed
// through Plain, and the template never starts a line with any.
type htmlPage struct {
	Policy string
	Style  template.CSS
	Script template.JS

	Project                     string
	Status                      report.Status
	Headline, Totals, Shortfall string
	Facts, Overview             []htmlFact
	Version                     string
	Map                         clashMap
	Coverage                    []coverageRow
	Features                    []string
	Severities                  []htmlChoice[report.Severity]
	Standings                   []standing
	Codes                       []htmlChoice[report.Code]
	// FirstCards and then Folded are the first page. The fold has its decided conflicts and repeated advisories.
	FirstCards, Folded []htmlCard
	FoldSummary        string
	FoldOpen           bool
	// Shown counts the findings on that page, and Total those of the report.
	Shown, Total int
	Data         htmlData
}

// htmlChoice is an option of a filter, and how many findings have it.
type htmlChoice[Value ~string] struct {
	Value Value
	Count int
}

func writeHTML(to io.Writer, result *report.Report, options Options) error {
	layout, err := template.New("report").Funcs(template.FuncMap{"spans": codeSpans}).Parse(htmlTemplate)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(to, 1<<16)
	if err := layout.Execute(out, newHTMLPage(result, options)); err != nil {
		return err
	}
	return out.Flush()
}

func newHTMLPage(result *report.Report, options Options) *htmlPage {
	var features numbering[string]
	for _, feature := range result.Features {
		features.of(feature.Feature)
	}
	findings := make([]*report.Finding, len(result.Findings))
	for i := range findings {
		findings[i] = &result.Findings[i]
	}
	sortBySeverity(findings)
	_, quiet := withoutQuiet(result, Options{})
	cards := cardsOf(findings, quiet.repeated, productsOf(result), &features)
	severities, codes := map[report.Severity]int{}, map[report.Code]int{}
	for _, finding := range findings {
		severities[finding.Severity]++
		codes[finding.Code]++
	}

	page := &htmlPage{
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
			hashSource(htmlStyle), hashSource(htmlScript)),
		Style:     template.CSS(htmlStyle),
		Script:    template.JS(htmlScript),
		Project:   Plain(projectTitle(result, options)),
		Status:    result.Status,
		Headline:  htmlHeadlines[result.Status],
		Totals:    totals(result.Summary),
		Shortfall: Plain(shortfall(result)),
		Facts:     runFacts(result),
		Overview:  overviewFacts(result, options, quiet),
		Version:   Plain(result.Provenance.ValidatorVersion),
		Coverage:  coverageRows(result.Features),
		FoldOpen:  options.Verbose || report.Advisory.AtLeast(result.Provenance.FailOn),
		Standings: standings[:],
		Total:     len(findings),
		Data:      newHTMLData(cards),
	}
	page.fillFirstPage(cards[:min(len(cards), htmlPageSize)])
	for _, feature := range features.values {
		page.Features = append(page.Features, Plain(feature))
	}
	page.Map = newClashMap(cards, page.Features)
	for _, severity := range []report.Severity{report.Error, report.Warning, report.Advisory} {
		page.Severities = append(page.Severities, htmlChoice[report.Severity]{severity, severities[severity]})
	}
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		page.Codes = append(page.Codes, htmlChoice[report.Code]{code, codes[code]})
	}
	return page
}

// cardsOf puts the folded cards last.
func cardsOf(findings, repeated []*report.Finding, homes products, features *numbering[string]) []htmlCard {
	isRepeated := map[*report.Finding]bool{}
	for _, finding := range repeated {
		isRepeated[finding] = true
	}
	var cards, folded []htmlCard
	for _, it := range itemsOf(findings) {
		card := newHTMLCard(it, homes.of(it.lead()), features)
		card.Folded = card.Standing == decided || isRepeated[it.lead()]
		if card.Folded {
			folded = append(folded, card)
		} else {
			cards = append(cards, card)
		}
	}
	return append(cards, folded...)
}

// fillFirstPage words the fold as the script's describeFold does.
func (page *htmlPage) fillFirstPage(cards []htmlCard) {
	conflicts, advisories := 0, 0
	for _, card := range cards {
		page.Shown += len(card.Members)
		if !card.Folded {
			page.FirstCards = append(page.FirstCards, card)
			continue
		}
		page.Folded = append(page.Folded, card)
		if card.Standing == decided {
			conflicts += len(card.Members)
		} else {
			advisories += len(card.Members)
		}
	}
	var parts []string
	if conflicts > 0 {
		parts = append(parts, Counted(conflicts, "decided conflict", "decided conflicts"))
	}
	if advisories > 0 {
		parts = append(parts, Counted(advisories, "repeated advisory", "repeated advisories"))
	}
	page.FoldSummary = strings.Join(parts, " and ")
}

var htmlHeadlines = map[report.Status]string{
	report.Pass:    "Pass",
	report.Partial: "Partial",
	report.Fail:    "Fail",
}

// hashSource lets a content security policy allow exactly one inline text.
func hashSource(text string) string {
	digest := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}
