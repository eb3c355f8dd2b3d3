// Package history reduces a report to what an earlier run did not have.
package history

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Earlier is a run to compare with.
type Earlier struct {
	*report.Report
	source report.ComparisonSource
	value  string
	// remodelled tells whether a requirement's model entry has changed, where that can be known.
	remodelled func(side report.Related) bool
	// project and keptOverrides are nil for a saved report.
	// The second tells whether a requirement has the `overrides` it had.
	project       *spec.Project
	keptOverrides func(side report.Related) bool
}

// Subtract leaves in the report the findings that are new or more serious, and all that mean something went unchecked.
// It returns the fingerprints of those that stay only for the last reason.
func (e *Earlier) Subtract(result *report.Report) (older map[string]bool) {
	comparison := &report.Comparison{Source: e.source, Value: e.value}
	e.reopenReworded(result)
	// What is switched off is not fixed, and may still rest on a new decision.
	whole := *result
	whole.Findings = slices.Concat(result.Findings, result.SwitchedOff)
	counterparts := e.match(&whole)
	comparison.Fixed = e.countFixed(&whole, counterparts)
	addDecisions(comparison, e.newDecisions(whole.Findings, counterparts))
	isNotice := func(f report.Finding) bool { return f.Code == report.FindingsTruncated }
	comparison.Truncated = slices.ContainsFunc(e.Findings, isNotice)
	novelty := e.novelty(result)
	kept, older := []report.Finding{}, map[string]bool{}
	for i, finding := range result.Findings {
		// Raising a code does not make its old findings new.
		old := counterparts[i]
		if old != nil && old.UntunedSeverity().AtLeast(finding.UntunedSeverity()) {
			if mayBeHidden(&finding, result) {
				comparison.Hidden++
				continue
			}
			older[finding.Fingerprint] = true
		}
		if finding.Detail.Conflict != nil {
			finding = placeOnChange(finding, novelty)
		}
		kept = append(kept, finding)
	}
	result.Findings, result.Comparison = kept, comparison
	result.Conclude()
	return older
}

// mayBeHidden is false where a new conflict could lie behind an old finding.
func mayBeHidden(finding *report.Finding, result *report.Report) bool {
	if finding.Code != report.ReqDuplicate {
		return !finding.IsUnchecked()
	}
	// The second sentence can have no model entry, which is no loss where none has one.
	isModelled := func(f report.Feature) bool { return f.Feature == finding.Feature && f.Modelled > 0 }
	return !slices.ContainsFunc(result.Features, isModelled)
}

// sides returns the requirements of a conflict, or the one place of any other finding.
func sides(finding *report.Finding) []report.Related {
	all := []report.Related{{Location: finding.Location, Subject: finding.Subject}}
	if c := finding.Detail.Conflict; c != nil {
		all = append(all, finding.Related[:min(max(len(c.Requirements)-1, 0), len(finding.Related))]...)
	}
	return all
}

// countFixed leaves out the findings that this run may only have failed to look for.
func (e *Earlier) countFixed(result *report.Report, counterparts []*report.Finding) (fixed int) {
	repeated := map[*report.Finding]bool{}
	for _, old := range counterparts {
		repeated[old] = true
	}
	inScope, unchecked, cut := map[string]bool{}, map[string]bool{}, map[report.Code]bool{}
	before, stillInConflict := map[string]report.Feature{}, map[string]bool{}
	for _, feature := range e.Features {
		before[feature.Feature] = feature
	}
	for _, feature := range result.Features {
		// Taking a model away fixes nothing.
		old := before[feature.Feature]
		inScope[feature.Feature] = true
		unchecked[feature.Feature] = old.Modelled-feature.Modelled > max(old.Requirements-feature.Requirements, 0)
	}
	for _, finding := range result.Findings {
		if finding.Detail.Conflict != nil {
			stillInConflict[keyOf(&finding, wording)] = true
		}
		// A file that is not checked out may hold the other side of a conflict, or declare its clash.
		if finding.Code == report.SpecNotCheckedOut {
			return 0
		}
		for _, code := range finding.Detail.Truncated {
			cut[code] = true
		}
		if finding.IsUnchecked() && finding.UntunedSeverity() == report.Error && finding.Code != report.FindingsTruncated {
			unchecked[finding.Feature] = true
		}
	}
	wasSkipped := func(side report.Related) bool {
		return unchecked[side.Feature] || unchecked[""] ||
			!inScope[side.Feature] && result.Provenance.Scope.Source != report.FromGlob
	}
	disabled := result.Provenance.DisabledChecks
	sameLayers := len(disabled) == 0 || slices.Equal(disabled, e.Provenance.DisabledChecks)
	samePhase := e.Gates == nil || result.Gates != nil && result.Gates.Phase == e.Gates.Phase
	for i := range e.Findings {
		old := &e.Findings[i]
		// A project that was not there yet had nothing to fix.
		wasAbsent := old.Code == report.SpecNone || old.Code == report.FeatureMissing || old.Code == report.FindingsTruncated
		remains := old.Detail.Conflict != nil && stillInConflict[keyOf(old, wording)]
		wasLookedFor := sameLayers && samePhase && !cut[old.Code] && !slices.ContainsFunc(sides(old), wasSkipped)
		if wasLookedFor && !repeated[old] && !wasAbsent && !remains {
			fixed++
		}
	}
	return fixed
}
