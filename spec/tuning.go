package spec

import (
	"maps"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Tunings returns the levels that one of [Project.Products] gives to codes, by code.
// [Project.Findings] does not apply them; the analysis does.
func (p *Project) Tunings() []report.Tuning { return slices.Clone(p.tunings) }

func tuningsOf(folder string, configured map[report.Code]report.Level, options Options) (tunings []report.Tuning) {
	if options.Rules == Validate {
		return nil
	}
	byCode := map[report.Code]report.Tuning{}
	for code, level := range configured {
		byCode[code] = report.Tuning{Code: code, Level: level, Source: report.TunedByConfiguration, Product: folder}
	}
	for code, level := range options.Levels {
		if _, known := report.Lookup(code); known && slices.Contains(report.Levels(), level) {
			byCode[code] = report.Tuning{Code: code, Level: level, Source: report.TunedByFlag}
		}
	}
	for _, code := range slices.Sorted(maps.Keys(byCode)) {
		tunings = append(tunings, byCode[code])
	}
	return tunings
}
