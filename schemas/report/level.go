package report

import "cmp"

// Level is what a project makes of a code: a [Severity], or [Off].
type Level string

// Off leaves a code's findings out of the report.
const Off Level = "off"

// Levels returns every level, from the quietest up.
func Levels() []Level { return []Level{Off, Level(Advisory), Level(Warning), Level(Error)} }

// Tuning is a level that was chosen for a code.
type Tuning struct {
	Code   Code         `json:"code"`
	Level  Level        `json:"level"`
	Source TuningSource `json:"source"`
	// Product is the folder of the product whose configuration chose it, or "" for the top and for a flag.
	Product string `json:"product,omitempty"`
	// Changed counts the findings that it raised, lowered or left out, before any cap or comparison.
	Changed int `json:"changed"`
}

// TuningSource is where a level was chosen.
type TuningSource string

// The sources. A flag wins over the configuration.
const (
	TunedByConfiguration TuningSource = "configuration"
	TunedByFlag          TuningSource = "flag"
)

// UntunedSeverity returns the severity that the finding has when no level is chosen for its code.
func (f *Finding) UntunedSeverity() Severity { return cmp.Or(f.DefaultSeverity, f.Severity) }
