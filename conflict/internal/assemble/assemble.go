// Package assemble makes the report out of the findings of every check.
package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Report orders the findings and keeps the first of each code.
func Report(project *spec.Project, all Findings, limit int, failOn report.Severity) *report.Report {
	// Ties keep the order they came in, which for pairs is that of the second requirement.
	slices.SortStableFunc(all.shown, compareFindings)
	kept, cut := truncate(all.shown, all.cut, limit)
	var notices []report.Finding
	if len(cut) > 0 {
		notices = append(notices, describeCut(all.shown, cut, limit))
	}
	all.shown = kept
	all.tune(notices, all.ofRun)
	distinguishFingerprints(all.shown)
	slices.SortStableFunc(all.switchedOff, compareFindings)
	distinguishFingerprints(all.switchedOff)

	result := &report.Report{
		SchemaVersion: report.SchemaVersion,
		Provenance: report.Provenance{
			Validator: "ears-sdd", ValidatorVersion: report.ValidatorVersion,
			Scope: project.Scope(), FailOn: failOn, DisabledChecks: project.Disabled(), Severities: all.tunings,
		},
		Features: append([]report.Feature{}, project.Features()...),
		Findings: all.shown, SwitchedOff: all.switchedOff,
		Gates: project.Gates(), Constitutions: project.Constitutions(),
	}
	result.Conclude()
	return result
}

func compareFindings(a, b report.Finding) int {
	if order := strings.Compare(a.Feature, b.Feature); order != 0 {
		return order
	}
	if order := strings.Compare(a.Requirement, b.Requirement); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Code, b.Code))
}

// truncate keeps the first findings of each code, and returns the codes cut here or before.
func truncate(findings []report.Finding, cut []report.Code, limit int) ([]report.Finding, []report.Code) {
	kept, counts := make([]report.Finding, 0, len(findings)+1), map[report.Code]int{}
	// A guess has one code whether or not it is decided, and those that are get only the places left over.
	spare := limit
	for i := range findings {
		if findings[i].Code == report.ProseConflict && findings[i].UntunedSeverity() != report.Advisory {
			spare--
		}
	}
	for _, finding := range findings {
		if finding.Code == report.ProseConflict && finding.UntunedSeverity() == report.Advisory {
			spare--
			if spare < 0 {
				cut = append(cut, finding.Code)
				continue
			}
		}
		counts[finding.Code]++
		switch {
		case counts[finding.Code] <= limit:
			kept = append(kept, finding)
		case counts[finding.Code]-1 == limit:
			cut = append(cut, finding.Code)
		}
	}
	slices.Sort(cut)
	return kept, slices.Compact(cut)
}

// describeCut is as serious as what was cut may be.
func describeCut(findings []report.Finding, cut []report.Code, limit int) report.Finding {
	highest, isTuned := map[report.Code]report.Severity{}, map[report.Code]bool{}
	for i := range findings {
		finding := &findings[i]
		isTuned[finding.Code] = isTuned[finding.Code] || finding.DefaultSeverity != ""
		if finding.Severity.AtLeast(cmp.Or(highest[finding.Code], report.Advisory)) {
			highest[finding.Code] = finding.Severity
		}
	}
	names, severity := make([]string, len(cut)), report.Advisory
	for i, code := range cut {
		names[i] = string(code)
		entry, _ := report.Lookup(code)
		if isTuned[code] {
			entry.Severity = highest[code]
		}
		if entry.Severity.AtLeast(severity) {
			severity = entry.Severity
		}
	}
	notice := report.NewFinding(report.FindingsTruncated, report.StartOf("."),
		fmt.Sprintf("only the first %d findings of each code are shown, and there are more of %s", limit, strings.Join(names, ", ")))
	notice.Severity, notice.Detail.Truncated = severity, cut
	return notice
}

// distinguishFingerprints numbers the repeats of findings that nothing stable tells apart.
func distinguishFingerprints(findings []report.Finding) {
	seen := make(map[string]int, len(findings))
	for i := range findings {
		fingerprint := findings[i].Fingerprint
		seen[fingerprint]++
		if seen[fingerprint] > 1 {
			findings[i].Fingerprint = report.Fingerprint(fingerprint, strconv.Itoa(seen[fingerprint]))
		}
	}
}
