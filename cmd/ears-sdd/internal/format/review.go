package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// review is a report as the tools that know only findings need it.
type review struct {
	*report.Report
	// findings has the most serious first, since every such tool drops some.
	findings       []*report.Finding
	fromRepository func(string) string
	rulers         rulers
}

var severityRanks = map[report.Severity]int{report.Error: 0, report.Warning: 1, report.Advisory: 2}

func newReview(result *report.Report, fromRepository func(string) string) review {
	r := review{Report: result, fromRepository: fromRepository, rulers: rulers{}}
	told := false
	for i := range result.Findings {
		r.findings = append(r.findings, &result.Findings[i])
		told = told || tellsOfShortfall(&result.Findings[i])
	}
	// These tools show an empty list as a clean run.
	if message := shortfall(result); message != "" && !told {
		r.findings = slices.Insert(r.findings, 0, new(report.NewFinding(report.RunIncomplete, report.StartOf("."), message)))
	}
	if notice := tuningNotice(result.Provenance.Severities); notice != nil {
		r.findings = slices.Insert(r.findings, 0, notice)
	}
	sortBySeverity(r.findings)
	return r
}

// sortBySeverity puts what went unchecked, and then conflicts, ahead of other findings that are as serious.
func sortBySeverity(findings []*report.Finding) {
	rank := func(f *report.Finding) int {
		switch {
		case f.IsUnchecked():
			return 3 * severityRanks[f.Severity]
		case f.Detail.Conflict != nil:
			return 3*severityRanks[f.Severity] + 1
		}
		return 3*severityRanks[f.Severity] + 2
	}
	slices.SortStableFunc(findings, func(a, b *report.Finding) int { return cmp.Compare(rank(a), rank(b)) })
}

func tellsOfShortfall(f *report.Finding) bool {
	ofCoverage := []report.Code{report.ModelUnmodelled, report.MergeUnmerged, report.SpecScope}
	return f.IsUnchecked() || slices.Contains(ofCoverage, f.Code)
}

// keepFirst puts a notice in place of the findings past a limit.
func (r *review) keepFirst(limit int) {
	if len(r.findings) <= limit {
		return
	}
	left := r.findings[limit-1:]
	notice := report.NewFinding(report.FindingsTruncated, report.StartOf("."),
		fmt.Sprintf("%d more findings do not fit in this format; the JSON report has them", len(left)), "format")
	notice.Severity = left[0].Severity
	r.findings = append([]*report.Finding{&notice}, r.findings[:limit-1]...)
}

// file returns a place's path from the repository's root. These tools need a
// file, so a finding on the whole project goes to its first specification.
func (r review) file(at report.Location) string {
	if at.Path == "." && len(r.Features) > 0 {
		return r.fromRepository(r.Features[0].Spec)
	}
	return r.fromRepository(at.Path)
}

// columns converts a place's columns, which count code points, to another unit.
func (r review) columns(at report.Location, unit func(distance) int) (start, end int) {
	convert := func(column int) int {
		d := r.rulers.measure(at, column)
		return column + unit(d) - d.runes
	}
	return convert(at.Column), convert(at.EndColumn)
}

// paragraphs returns a finding's message and what a reader needs to judge it, each on one line.
// Commands to a CI runner are left for the format to escape, in a way that its reader undoes.
func paragraphs(finding *report.Finding) []string {
	lines := []string{finding.Message}
	if c := finding.Detail.Conflict; c != nil {
		for i, side := range sidesOf(finding) {
			line := quote(side)
			if c.Readings != nil {
				reading := c.Readings[i]
				line += ", " + strings.TrimSuffix(basisLabels[reading.Basis], ":") + " " + describeReading(reading)
			}
			lines = append(lines, line)
		}
	}
	lines = append(lines, evidenceLines(finding.Detail.Evidence)...)
	for i := range lines {
		lines[i] = visible.Controls(lines[i])
	}
	return lines
}

func evidenceLines(e *report.Evidence) (lines []string) {
	if e == nil {
		return nil
	}
	if len(e.Trace) > 0 {
		lines = append(lines, "Trace: "+strings.Join(story(e), "; "))
	}
	return append(lines, "Witness: "+cmp.Or(e.Witness, "any state"))
}

// shorten cuts a text to at most so many bytes.
func shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes-len("…")], "") + "…"
}
