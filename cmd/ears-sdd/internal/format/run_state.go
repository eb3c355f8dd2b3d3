package format

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// runState is a report's findings, sorted by what they ask of a reader.
type runState struct {
	*report.Report
	failing []*report.Finding
	// undecided has the exact conflicts that nothing settles.
	undecided []*report.Finding
	// leftOut has the findings that tell of something unchecked, but for stale and missing entries.
	leftOut []*report.Finding
	counts  map[report.Code]int
}

func stateOf(result *report.Report) runState {
	state := runState{Report: result, counts: map[report.Code]int{}}
	for i := range result.Findings {
		finding := &result.Findings[i]
		state.counts[finding.Code]++
		if failsRun(finding, result) {
			state.failing = append(state.failing, finding)
		}
		if isOpenConflict(finding) {
			state.undecided = append(state.undecided, finding)
		}
		if finding.IsUnchecked() && !asksForModelling(finding) {
			state.leftOut = append(state.leftOut, finding)
		}
	}
	return state
}

func failsRun(finding *report.Finding, result *report.Report) bool {
	return finding.Severity.AtLeast(result.Provenance.FailOn)
}

func isOpenConflict(finding *report.Finding) bool {
	return finding.Detail.Conflict != nil && standingOf(finding) == undecided
}

func asksForModelling(finding *report.Finding) bool {
	codes := []report.Code{report.ModelMissing, report.ModelStale, report.ModelUnmodelled, report.MergeUnmerged}
	return slices.Contains(codes, finding.Code)
}

func (s runState) searchIsOff() bool {
	return slices.Contains(s.Provenance.DisabledChecks, report.Constraints)
}

func (s runState) isNarrowed() bool { return s.Provenance.Scope.Source != report.FromGlob }

func (s runState) exact() int { return s.Summary.Modelled - s.Summary.Drafted }

// inexact counts the requirements with no usable entry, or only a draft.
func (s runState) inexact() int { return s.Summary.Requirements - s.exact() - s.Summary.Skipped }

// switchedOff returns the shortfalls that come from settings alone, but for the scope and the search for conflicts.
func (s runState) switchedOff() []string {
	settings := report.Report{Provenance: s.Provenance, Gates: s.Gates}
	settings.Provenance.Scope.Source = report.FromGlob
	settings.Provenance.DisabledChecks = slices.DeleteFunc(slices.Clone(s.Provenance.DisabledChecks),
		func(layer report.Layer) bool { return layer == report.Constraints })
	return settings.Shortfalls()
}
