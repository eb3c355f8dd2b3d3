package assemble

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Findings gathers what each product gave, at the levels that the product chose.
type Findings struct {
	shown, switchedOff []report.Finding
	// cut has the codes that have lost findings already.
	cut     []report.Code
	tunings []report.Tuning
	// ofRun holds the first product's levels, which also go for what is said of the whole run.
	ofRun    []report.Tuning
	products int
}

// Add takes a product's findings, the codes of which it has more, and its levels.
func (all *Findings) Add(findings []report.Finding, cut []report.Code, tunings []report.Tuning) {
	if all.products == 0 {
		all.ofRun = tunings
	}
	all.products++
	all.tune(findings, tunings)
	for _, code := range cut {
		isOff := func(t report.Tuning) bool { return t.Code == code && t.Level == report.Off }
		if !slices.ContainsFunc(tunings, isOff) {
			all.cut = append(all.cut, code)
		}
	}
}

func (all *Findings) tune(findings []report.Finding, tunings []report.Tuning) {
	positions := map[report.Code]int{}
	for _, tuning := range tunings {
		positions[tuning.Code] = all.record(tuning)
	}
	all.shown = slices.Grow(all.shown, len(findings))
	for _, finding := range findings {
		position, isTuned := positions[finding.Code]
		if !isTuned {
			all.shown = append(all.shown, finding)
			continue
		}
		tuning := &all.tunings[position]
		if tuning.Level == report.Off {
			tuning.Changed++
			all.switchedOff = append(all.switchedOff, finding)
			continue
		}
		if setSeverity(&finding, report.Severity(tuning.Level)) {
			tuning.Changed++
		}
		if c := finding.Detail.Conflict; c != nil && c.Undismissed != nil {
			setSeverity(c.Undismissed, report.Severity(tuning.Level))
		}
		all.shown = append(all.shown, finding)
	}
}

// record returns the position of a tuning, which every product shares when it came from a flag.
func (all *Findings) record(tuning report.Tuning) int {
	position := slices.IndexFunc(all.tunings, func(t report.Tuning) bool {
		return t.Code == tuning.Code && t.Source == tuning.Source && t.Product == tuning.Product
	})
	if position >= 0 {
		return position
	}
	all.tunings = append(all.tunings, tuning)
	return len(all.tunings) - 1
}

// setSeverity leaves alone a guess that is dismissed or decided, which has no code of its own to tune.
func setSeverity(finding *report.Finding, severity report.Severity) (changed bool) {
	isSettled := finding.Code == report.ProseConflict && finding.Severity == report.Advisory
	if isSettled || finding.Severity == severity {
		return false
	}
	finding.DefaultSeverity, finding.Severity = finding.Severity, severity
	return true
}
