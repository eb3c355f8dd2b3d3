package format

import (
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// quietFindings are those that text and Markdown only count.
type quietFindings struct {
	decided int
	// repeated has the other advisories whose code occurs more than once.
	repeated []*report.Finding
	// capped is true when --max-findings cut some of those, so that their counts are too low.
	capped bool
}

// withoutQuiet returns the findings to show, and those to count. What fails the run is always shown.
func withoutQuiet(result *report.Report, options Options) (shown []*report.Finding, quiet quietFindings) {
	advisories := map[report.Code]int{}
	var cut []report.Code
	for i := range result.Findings {
		finding := &result.Findings[i]
		if finding.Severity == report.Advisory {
			advisories[finding.Code]++
		}
		cut = append(cut, finding.Detail.Truncated...)
	}
	for i := range result.Findings {
		finding := &result.Findings[i]
		switch {
		case options.Verbose || failsRun(finding, result):
			shown = append(shown, finding)
		case IsDecided(finding) && finding.Severity == report.Advisory:
			quiet.decided++
		case finding.Severity == report.Advisory && advisories[finding.Code] > 1:
			quiet.repeated = append(quiet.repeated, finding)
			quiet.capped = quiet.capped || slices.Contains(cut, finding.Code)
		default:
			shown = append(shown, finding)
		}
	}
	return shown, quiet
}

func (q quietFindings) lines() (lines []overviewLine) {
	if q.decided > 0 {
		lines = append(lines, overviewLine{"Decided", fmt.Sprintf(
			"%s settled by overrides or precedence, which `--verbose` shows", Counted(q.decided, "conflict", "conflicts"))})
	}
	if len(q.repeated) > 0 {
		text := countByCode(q.repeated) + ", which `--verbose` shows"
		if q.capped {
			text = "at least " + text
		}
		lines = append(lines, overviewLine{"Advisories", text})
	}
	return lines
}
