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

// Report orders the findings and keeps the first of each code. Cut names the codes that have lost some already.
func Report(project *spec.Project, findings []report.Finding, cut []report.Code, limit int, failOn report.Severity) *report.Report {
	// Ties keep the order they came in, which for pairs is that of the second requirement.
	slices.SortStableFunc(findings, compareFindings)
	findings = truncate(findings, cut, limit)
	distinguishFingerprints(findings)

	result := &report.Report{
		SchemaVersion: report.SchemaVersion,
		Provenance: report.Provenance{
			Validator: "ears-sdd", ValidatorVersion: report.ValidatorVersion,
			Scope: project.Scope(), FailOn: failOn, DisabledChecks: project.Disabled(),
		},
		Features: append([]report.Feature{}, project.Features()...),
		Findings: findings, Gates: project.Gates(), Constitutions: project.Constitutions(),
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

// truncate keeps the first findings of each code, and ends with a finding that names
// the codes cut here or before.
func truncate(findings []report.Finding, cut []report.Code, limit int) []report.Finding {
	kept, counts := make([]report.Finding, 0, len(findings)+1), map[report.Code]int{}
	// A guess has one code whether or not it is decided, and those that are get only the places left over.
	spare := limit
	for i := range findings {
		if findings[i].Code == report.ProseConflict && findings[i].Severity != report.Advisory {
			spare--
		}
	}
	for _, finding := range findings {
		if finding.Code == report.ProseConflict && finding.Severity == report.Advisory {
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
	if len(cut) == 0 {
		return kept
	}
	slices.Sort(cut)
	cut = slices.Compact(cut)
	names, severity := make([]string, len(cut)), report.Advisory
	for i, code := range cut {
		names[i] = string(code)
		if entry, _ := report.Lookup(code); entry.Severity.AtLeast(severity) {
			severity = entry.Severity
		}
	}
	notice := report.NewFinding(report.FindingsTruncated, report.StartOf("."),
		fmt.Sprintf("only the first %d findings of each code are shown, and there are more of %s", limit, strings.Join(names, ", ")))
	notice.Severity, notice.Detail.Truncated = severity, cut
	return append(kept, notice)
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
