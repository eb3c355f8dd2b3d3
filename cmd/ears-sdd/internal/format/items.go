package format

import (
	"fmt"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// item is what people read as one thing: a finding, or the conflicts of a group. It is never empty.
type item []*report.Finding

// lead is the finding that gives the item its place, code and witness.
func (it item) lead() *report.Finding { return it[0] }

func (it item) isGroup() bool { return len(it) > 1 }

// itemsOf puts each group where its first conflict is.
func itemsOf(findings []*report.Finding) (items []item) {
	type key struct {
		group    string
		severity report.Severity
		standing standing
	}
	places := map[key]int{}
	for _, finding := range findings {
		if c := finding.Detail.Conflict; c != nil && c.Group != "" && c.Clash != nil {
			own := key{c.Group, finding.Severity, standingOf(finding)}
			if place, seen := places[own]; seen {
				items[place] = append(items[place], finding)
				continue
			}
			places[own] = len(items)
		}
		items = append(items, item{finding})
	}
	return items
}

func isDecided(finding *report.Finding) bool {
	return finding.Code == report.ModelConflictAdjudicated || finding.Code == report.MergeConflictAdjudicated
}

// isQuiet reports whether a finding is only counted. What fails the run is always shown.
func isQuiet(finding *report.Finding, result *report.Report, options Options) bool {
	return isDecided(finding) && !options.Verbose && !finding.Severity.AtLeast(result.Provenance.FailOn)
}

// withoutQuiet returns the findings to show, and how many are only counted.
func withoutQuiet(result *report.Report, options Options) (shown []*report.Finding, quiet int) {
	for _, finding := range foldCoverage(result) {
		if isQuiet(finding, result, options) {
			quiet++
		} else {
			shown = append(shown, finding)
		}
	}
	return shown, quiet
}

func describeQuiet(count int) string {
	return fmt.Sprintf("%s settled by overrides or precedence, which `--verbose` shows", Counted(count, "conflict", "conflicts"))
}
