// Package guess compares the rules that nobody has confirmed: those read from wording, and drafts.
// It searches apart from the exact rules, so a guess can never change an exact finding.
package guess

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Find returns the conflicts that rest on wording or on a draft, one for each set of requirements.
// It also returns the codes that have more than were described.
func Find(
	models *problem.Problem, groups []spec.Guesses, dismissals []spec.Dismissal,
) (findings []report.Finding, cut []report.Code) {
	dismissed := map[string]spec.Dismissal{}
	for _, d := range dismissals {
		if d.Void == "" {
			dismissed[keyOf(d.Between)] = d
		}
	}
	// Dismissed conflicts must not use up the places of the others.
	limit := min(models.Search.Cap, math.MaxInt32) + len(dismissed)
	seen, matched := map[string]bool{}, map[string]bool{}
	for _, group := range groups {
		found, more := compare(models, group, limit)
		if more {
			cut = append(cut, report.ProseConflict)
		}
		for _, finding := range found {
			if finding.Code == report.ProseConflict {
				between := keyOf(finding.Detail.Requirements)
				if seen[between+finding.Fingerprint] {
					continue
				}
				matched[between], seen[between+finding.Fingerprint] = true, true
				if d := dismissed[between]; d.Reason != "" {
					dismiss(&finding, d)
				}
			}
			findings = append(findings, finding)
		}
	}
	for _, d := range dismissals {
		isUnmatched := !matched[keyOf(d.Between)] && (d.Unknown != "" || cut == nil)
		if d.InScope && (isUnmatched || d.Void != "") {
			findings = append(findings, describeUnused(d))
		}
	}
	return findings, cut
}

func keyOf(requirements []string) string {
	return strings.Join(slices.Sorted(slices.Values(requirements)), "\n")
}

func dismiss(finding *report.Finding, d spec.Dismissal) {
	if !d.Tied {
		undismissed, verdict := *finding, *finding.Detail.Conflict
		undismissed.Detail.Conflict = &verdict
		finding.Detail.Undismissed = &undismissed
	}
	finding.Severity, finding.Detail.Dismissed = report.Advisory, d.Reason
	finding.Message += "; dismissed: " + d.Reason
	finding.Related = append(finding.Related, report.Related{Location: d.At(), Message: "the dismissal"})
}

func describeUnused(d spec.Dismissal) report.Finding {
	if d.Void != "" {
		// Its identity differs from that of one that matches nothing, so a comparison shows it as new.
		identity := append([]string{"void"}, d.Between...)
		return report.NewFinding(report.DismissalUnused, d.At(), "this dismissal does not count: "+d.Void, identity...)
	}
	cause := "no PROSE_CONFLICT is between " + strings.Join(d.Between, " and ")
	if d.Unknown != "" {
		cause = fmt.Sprintf("no requirement is named `%.200s`", d.Unknown)
	}
	return report.NewFinding(report.DismissalUnused, d.At(), "this dismissal matches nothing: "+cause, d.Between...)
}
