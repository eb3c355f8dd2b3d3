// Package legacy shows a report as version 1.0 of the format, which validate and status write.
package legacy

import (
	"path"
	"slices"
	"time"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Report is the 1.0 report. A nil count belongs to a check that the phase does not have.
type Report struct {
	SchemaVersion string       `json:"schema_version"`
	OK            bool         `json:"ok"`
	Phase         report.Phase `json:"phase"`
	Project       string       `json:"project"`
	Provenance    provenance   `json:"provenance"`
	Features      []feature    `json:"features"`
	Summary       summary      `json:"summary"`
	Findings      []finding    `json:"findings"`
}

type provenance struct {
	Validator        string         `json:"validator"`
	ValidatorVersion string         `json:"validator_version"`
	GeneratedAt      string         `json:"generated_at"`
	Scope            report.Scope   `json:"scope"`
	SpecsExamined    int            `json:"specs_examined"`
	FilesScanned     int            `json:"production_files_scanned"`
	DisabledChecks   []report.Layer `json:"disabled_checks,omitempty"`
}

type feature struct {
	Feature      string `json:"feature"`
	Spec         string `json:"spec"`
	Requirements int    `json:"requirements"`
}

type summary struct {
	Features         int  `json:"features"`
	Requirements     int  `json:"requirements"`
	SpecsExamined    int  `json:"specs_examined"`
	Errors           int  `json:"errors"`
	Warnings         int  `json:"warnings"`
	Advisories       int  `json:"advisories"`
	TasksCovered     *int `json:"tasks_covered,omitempty"`
	Exempted         *int `json:"separation_exempted,omitempty"`
	Modelled         *int `json:"modelled,omitempty"`
	Components       *int `json:"components,omitempty"`
	MergedComponents *int `json:"merged_components,omitempty"`
}

// projection holds what the 1.0 report needs beyond one finding.
type projection struct {
	*report.Report
	project *spec.Project
	// folders leads from each feature's name to its folder, which is its name in 1.0.
	folders map[string]string
	local   map[string]grouping
	merged  grouping
}

// Project makes the 1.0 report of a run with [spec.Validate].
func Project(project *spec.Project, result *report.Report, root string, now time.Time) *Report {
	p := projection{Report: result, project: project, folders: map[string]string{}}
	p.group()
	out := &Report{
		SchemaVersion: "1.0", Phase: result.Gates.Phase, Project: root, Features: []feature{},
		Provenance: provenance{
			result.Provenance.Validator, result.Provenance.ValidatorVersion, now.UTC().Format(time.RFC3339),
			result.Provenance.Scope, len(result.Features), result.Gates.FilesScanned, result.Provenance.DisabledChecks,
		},
	}
	for _, f := range result.Features {
		p.folders[f.Feature] = path.Dir(f.Spec)
		if path.Dir(f.Spec) == "." {
			p.folders[f.Feature] = "<root>"
		}
		out.Features = append(out.Features, feature{p.folders[f.Feature], f.Spec, f.Requirements})
	}
	slices.SortStableFunc(out.Features, func(a, b feature) int { return compareSegments(a.Spec, b.Spec) })
	out.Findings = p.findings()
	out.Summary = p.summarize(out.Findings)
	out.OK = out.Summary.Errors == 0
	return out
}

func (p *projection) summarize(findings []finding) summary {
	s := summary{Features: len(p.Features), SpecsExamined: len(p.Features), Requirements: p.Summary.Requirements}
	counts := map[report.Severity]*int{report.Error: &s.Errors, report.Warning: &s.Warnings, report.Advisory: &s.Advisories}
	for _, f := range findings {
		*counts[f.Severity]++
	}
	isOn := func(layer report.Layer) bool { return !slices.Contains(p.Provenance.DisabledChecks, layer) }
	if p.Gates.Phase == report.SpecPhase {
		return s
	}
	s.Modelled, s.Components = &p.Summary.Modelled, new(0)
	for _, g := range p.local {
		*s.Components += len(g.components)
	}
	if isOn(report.Constraints) && len(p.Features) > 1 {
		s.MergedComponents = new(len(p.merged.components))
	}
	if p.Gates.Phase == report.TasksPhase {
		s.TasksCovered = &p.Gates.TasksCovered
	}
	if p.Gates.Phase == report.FinalPhase && isOn(report.Separation) {
		s.Exempted = &p.Gates.Exempted
	}
	return s
}
