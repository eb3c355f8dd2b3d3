package format

import (
	"bufio"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// projectTitle names a project by its features where its files give it no name.
func projectTitle(result *report.Report, options Options) string {
	if options.ProjectName != nil {
		if name := options.ProjectName(); name != "" {
			return name
		}
	}
	const mostNamed = 2
	var names []string
	for _, feature := range result.Features[:min(len(result.Features), mostNamed)] {
		names = append(names, path.Base(feature.Feature))
	}
	if others := len(result.Features) - len(names); others > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), others)
	}
	return cmp.Or(strings.Join(names, " and "), "Requirements")
}

func overviewFacts(result *report.Report, options Options, quiet quietFindings) (facts []htmlFact) {
	lines := newOverview(result, options).lines()
	if len(quiet.repeated) > 0 {
		text := countByCode(quiet.repeated) + ", folded after the other findings"
		if quiet.capped {
			text = "at least " + text
		}
		lines = slices.Insert(lines, len(lines)-1, overviewLine{"Advisories", text})
	}
	for _, line := range lines {
		facts = append(facts, htmlFact{line.Label, proseFact, joinPlain(line.Text)})
	}
	return facts
}

// runFacts takes the text format's footer, so that the two never word a run differently.
func runFacts(result *report.Report) (facts []htmlFact) {
	var footer strings.Builder
	p := printer{out: bufio.NewWriter(&footer)}
	p.facts(result)
	_ = p.out.Flush() // A strings.Builder never fails.
	for line := range strings.Lines(footer.String()) {
		name, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		facts = append(facts, htmlFact{name, proseFact, multiline(text)})
	}
	return facts
}
