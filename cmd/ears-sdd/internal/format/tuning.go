package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// describeTunings says which levels were chosen, where, and to what effect. It is "" when none was.
func describeTunings(tunings []report.Tuning) string {
	parts := make([]string, len(tunings))
	for i, tuning := range tunings {
		origin := "[severity]"
		switch {
		case tuning.Source == report.TunedByFlag:
			origin = "--severity"
		case tuning.Product != "":
			origin += " of " + tuning.Product
		}
		effect := "changed"
		if tuning.Level == report.Off {
			effect = "left out"
		}
		parts[i] = fmt.Sprintf("%s=%s by %s (%s %s)",
			tuning.Code, tuning.Level, origin, Counted(tuning.Changed, "finding", "findings"), effect)
	}
	return strings.Join(parts, "; ")
}

// tuningNotice is for the formats that are bare lists. It is nil when the levels changed no finding.
func tuningNotice(tunings []report.Tuning) *report.Finding {
	effective := slices.DeleteFunc(slices.Clone(tunings), func(t report.Tuning) bool { return t.Changed == 0 })
	if len(effective) == 0 {
		return nil
	}
	message := "Severities were changed: " + describeTunings(effective) + "."
	return new(report.NewFinding(report.RunTuned, report.StartOf("."), message))
}
