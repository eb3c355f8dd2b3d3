package settings

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

const severityKey = "severity"

// readLevels returns the sound entries of [severity].
func readLevels(value tomlfile.Value) map[report.Code]report.Level {
	var codes, names []string
	for _, entry := range report.Catalogue() {
		codes = append(codes, string(entry.Code))
	}
	for _, level := range report.Levels() {
		names = append(names, string(level))
	}
	var suggester finding.Suggester
	hint := func(wrong string, known []string, otherwise string) string {
		if nearest := suggester.Nearest(wrong, known); nearest != "" {
			return "; did you mean " + finding.Quote(nearest) + "?"
		}
		return otherwise
	}

	levels := map[report.Code]report.Level{}
	for _, entry := range value.Entries() {
		if !slices.Contains(codes, entry.Key) {
			entry.Reject("names no finding code" + hint(entry.Key, codes, "; `ears-sdd explain` lists them"))
			continue
		}
		switch level, isText := entry.Text(); {
		case slices.Contains(names, level):
			levels[report.Code(entry.Key)] = report.Level(level)
		case isText:
			entry.Reject(`must be "off", "advisory", "warning" or "error"` + hint(level, names, ""))
		}
	}
	return levels
}
