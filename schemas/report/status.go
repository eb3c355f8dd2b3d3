package report

import (
	"fmt"
	"slices"
	"strings"
)

// Conclude sets Summary, Status and OK from the features and findings.
func (r *Report) Conclude() {
	r.Summary, r.Status = Summary{Features: len(r.Features)}, Pass
	for _, feature := range r.Features {
		r.Summary.Requirements += feature.Requirements
		r.Summary.Modelled += feature.Modelled
		r.Summary.Drafted += feature.Drafted
		r.Summary.Sharing += feature.Sharing
		r.Summary.Skipped += feature.Skipped
	}
	for _, document := range slices.Concat(r.Features, r.Constitutions) {
		r.Summary.Statements += document.Statements
		r.Summary.StatementsModelled += document.StatementsModelled
		r.Summary.Retired += document.Retired
	}
	if len(r.Shortfalls()) > 0 {
		r.Status = Partial
	}
	for _, finding := range r.Findings {
		switch finding.Severity {
		case Error:
			r.Summary.Errors++
		case Warning:
			r.Summary.Warnings++
		case Advisory:
			r.Summary.Advisories++
		}
		if finding.Severity.AtLeast(r.Provenance.FailOn) {
			r.Status = Fail
		}
	}
	r.OK = r.Status != Fail
}

// phasesOf holds the phases in which each gate runs.
var phasesOf = map[Layer][]Phase{
	Traceability: {PlanPhase, TasksPhase, FinalPhase},
	Tasks:        {TasksPhase, FinalPhase},
	Separation:   {FinalPhase},
}

// Shortfalls says, for people, what was not checked exactly. A run with any never has the status [Pass].
func (r *Report) Shortfalls() (reasons []string) {
	if r.Provenance.Scope.Source != FromGlob {
		reasons = append(reasons, "only some specifications were in scope")
	}
	for _, layer := range r.Provenance.DisabledChecks {
		isAskedFor := r.Gates != nil && slices.Contains(phasesOf[layer], r.Gates.Phase)
		if layer == Vocabulary || layer == Constraints || isAskedFor {
			reasons = append(reasons, fmt.Sprintf("the %s check is off", layer))
		}
	}
	if exact := r.Summary.Modelled - r.Summary.Drafted; exact < r.Summary.Requirements {
		reasons = append(reasons, fmt.Sprintf("an exact model covers %d of %d requirements", exact, r.Summary.Requirements))
	}
	var codes []string
	for _, findings := range [][]Finding{r.Findings, r.SwitchedOff} {
		for i := range findings {
			if f := &findings[i]; f.IsUnchecked() && !slices.Contains(codes, string(f.Code)) {
				codes = append(codes, string(f.Code))
			}
		}
	}
	// A report that was read from a file has only the count of what was switched off.
	for _, tuning := range r.Provenance.Severities {
		hidesUnchecked := tuning.Level == Off && tuning.Changed > 0 && entries[tuning.Code].Unchecked
		if hidesUnchecked && !slices.Contains(codes, string(tuning.Code)) {
			codes = append(codes, string(tuning.Code))
		}
	}
	if codes != nil {
		slices.Sort(codes)
		reasons = append(reasons, "something was left out ("+strings.Join(codes, ", ")+")")
	}
	return reasons
}
