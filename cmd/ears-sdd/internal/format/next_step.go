package format

import (
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// nextStep is the one thing to do now: what fails the run, and then what keeps it from checking everything.
func nextStep(s runState, hasSkill bool) string {
	warning := firstOf(s.Findings, func(f *report.Finding) bool { return f.Severity == report.Warning })
	unclear := firstOf(s.Findings, func(f *report.Finding) bool { return f.Code == report.ReqUnclear })
	switch {
	case s.counts[report.SpecNone] > 0:
		return "name the files that hold your requirements, as in `ears-sdd lint docs/requirements.md`, or set `spec_glob`"
	case len(s.failing) > 0:
		return stepToPass(s, hasSkill)
	case len(s.undecided) > 0:
		return stepToDecide(s.undecided)
	case s.searchIsOff():
		return "remove `constraints = false` from the configuration, to look for conflicts"
	case s.needsModelling():
		return stepToModel(s, hasSkill)
	case unclear != nil:
		return stepToSettle(unclear)
	case len(s.leftOut) > 0:
		return stepToSettle(s.leftOut[0])
	case s.isNarrowed():
		return "run `ears-sdd lint --all`, to compare with the other specifications"
	case warning != nil:
		return stepToSettle(warning)
	case len(s.switchedOff()) > 0:
		return "for a complete check, switch on what the settings switch off"
	case s.Comparison != nil && s.Comparison.Hidden > 0:
		return "nothing new to do; a run without `--" + string(s.Comparison.Source) + "` shows the older findings"
	}
	return "nothing to do until a requirement changes"
}

// needsModelling also goes by the totals, since a comparison hides older findings.
// An entry that only asks a question is not exact, but modelling it again would not help.
func (s runState) needsModelling() bool {
	known := s.counts[report.ModelStale] + s.counts[report.ModelMissing] + s.counts[report.ModelUnmodelled] +
		s.Summary.Drafted
	return known > 0 || s.inexact() > s.counts[report.ReqUnclear]
}

func firstOf(findings []report.Finding, wanted func(*report.Finding) bool) *report.Finding {
	for i := range findings {
		if wanted(&findings[i]) {
			return &findings[i]
		}
	}
	return nil
}

// stepToPass puts faults in the input and old entries first, since mending them can change the conflicts.
func stepToPass(s runState, hasSkill bool) string {
	for _, finding := range s.leftOut {
		if failsRun(finding, s.Report) && finding.Code != report.FindingsTruncated {
			return stepToSettle(finding)
		}
	}
	conflicts := slices.DeleteFunc(slices.Clone(s.failing), func(f *report.Finding) bool { return !isOpenConflict(f) })
	switch {
	case slices.ContainsFunc(s.failing, func(f *report.Finding) bool {
		return asksForModelling(f) && (f.Severity == report.Error || len(conflicts) == 0)
	}):
		return stepToModel(s, hasSkill)
	case len(conflicts) > 0:
		return stepToDecide(conflicts)
	}
	worst := slices.Clone(s.failing)
	sortBySeverity(worst)
	return stepToSettle(worst[0])
}

func stepToDecide(conflicts []*report.Finding) string {
	what := "the conflict at"
	switch items := len(itemsOf(conflicts)); {
	case items == len(conflicts) && items > 1:
		what = fmt.Sprintf("the %d conflicts, from", items)
	case items > 1:
		what = fmt.Sprintf("the %d groups, from", items)
	case len(conflicts) > 1:
		what = "the group at"
	}
	return fmt.Sprintf("decide %s %s:%d: correct a sentence, or say which one wins",
		what, conflicts[0].Path, conflicts[0].Line)
}

func stepToSettle(finding *report.Finding) string {
	place := ""
	if finding.Path != "." {
		place = fmt.Sprintf(" at %s:%d", finding.Path, finding.Line)
	}
	return fmt.Sprintf("settle %s%s; `ears-sdd explain %s` says how", finding.Code, place, finding.Code)
}

func stepToModel(s runState, hasSkill bool) string {
	const request = `ask your coding agent to "model this project's requirements with ears-sdd"`
	const install = "run `ears-sdd init --agent NAME` (such as claude or kiro), then "
	step := request
	if !hasSkill {
		step = install + request
	}
	if s.Summary.Modelled+s.Summary.Skipped == 0 {
		return "for an exact check, " + step
	}
	return "to bring the model up to date, " + step + "; `ears-sdd model next` shows what it lacks"
}
