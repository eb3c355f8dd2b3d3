package history

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// reopenReworded takes back each dismissal that names only ids, was there before, and now meets other sentences.
func (e *Earlier) reopenReworded(result *report.Report) {
	// reasons has the reason of each earlier dismissal by its ids, and covered the sentences that were dismissed.
	reasons, covered, unused := map[string]string{}, map[string]bool{}, map[string]bool{}
	for i := range e.Findings {
		old := &e.Findings[i]
		if c := old.Detail.Conflict; c != nil && c.Dismissed != "" {
			reasons[keyOf(old, nameOf)], covered[keyOf(old, sentenceOf)] = c.Dismissed, true
		}
		if old.Code == report.DismissalUnused {
			unused[old.Fingerprint] = true
		}
	}
	for i := range result.Findings {
		finding := &result.Findings[i]
		c := finding.Detail.Conflict
		if c == nil || c.Undismissed == nil || covered[keyOf(finding, sentenceOf)] {
			continue
		}
		at := dismissalPlace(finding)
		asUnused := report.NewFinding(report.DismissalUnused, at, "", slices.Sorted(slices.Values(c.Requirements))...)
		if reasons[keyOf(finding, nameOf)] != c.Dismissed && !unused[asUnused.Fingerprint] {
			continue
		}
		reopened := *c.Undismissed
		reopened.Fingerprint = finding.Fingerprint
		reopened.Message += "; its dismissal was written for other wording"
		reopened.Related = append(slices.Clip(reopened.Related), report.Related{Location: at, Message: "that dismissal"})
		*finding = reopened
	}
}

// dismissalPlace returns where a dismissed conflict was dismissed.
func dismissalPlace(finding *report.Finding) report.Location {
	return finding.Related[len(finding.Related)-1].Location
}

func nameOf(side report.Related) string { return side.Feature + ":" + side.Requirement }

func sentenceOf(side report.Related) string { return strings.Join(strings.Fields(side.Sentence), " ") }
