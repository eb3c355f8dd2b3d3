package modelfile

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

var traceEntryKeys = tomlfile.Keys{Optional: []string{"verification", "tests", "rationale", "tags", "intent"}}

// Trace is a feature's traceability file.
type Trace struct {
	tomlfile.Input
	Entries []TraceEntry
}

// TraceEntry says how the requirement that is its place's key is verified.
type TraceEntry struct {
	Place                           *tomlfile.Place
	Faulty                          bool
	Verification, Rationale, Intent tomlfile.String
	Tests, Tags                     []tomlfile.String
}

// ReadTrace checks the names and types of all keys unless the layer is off,
// since a misspelt `intent` would otherwise be lost in silence.
func ReadTrace(tree source.Tree, path, feature string, config settings.Config) *Trace {
	file := tomlfile.Open(tree, path, report.TraceInvalid, report.TraceInvalid)
	file.WarnOfNearMisses("requirements")
	values := file.Root.Get("requirements").Entries()
	file.Report()
	entries := slices.Grow([]TraceEntry(nil), len(values))
	for _, value := range values {
		table, _ := value.Table()
		entry := TraceEntry{Place: value.Place, Intent: readIntent(table)}
		entry.Tags, _ = table.Get("tags").Strings()
		if config.Enabled(report.Traceability) {
			table.Strict(traceEntryKeys)
			entry.Verification = table.Get("verification").Located()
			entry.Rationale = table.Get("rationale").Located()
			entry.Tests, _ = table.Get("tests").Strings()
		}
		if config.WholeFiles {
			table.Require("verification")
		}
		entry.Faulty = reportEntryFaults(file, value.Key)
		entries = append(entries, entry)
	}
	return &Trace{file.Close(feature), entries}
}
