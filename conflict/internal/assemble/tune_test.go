package assemble

import (
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

func TestNoLevelMakesAPassOfWhatWentUnchecked(t *testing.T) {
	project := spec.Load(fstest.MapFS{
		"specs/f/spec.md": {Data: []byte("- REQ-001: The lamp shall light.\n")},
		"specs/f/model.toml": {Data: []byte(
			"schema_version = '1.2'\ninfer = true\nrequirements.REQ-001 = { then = 'lit' }\n")},
	}, spec.Options{All: true})
	for _, entry := range report.Catalogue() {
		for _, level := range report.Levels() {
			want := report.Pass
			if level == report.Level(report.Error) {
				want = report.Fail
			} else if entry.Unchecked {
				want = report.Partial
			}
			var all Findings
			found := []report.Finding{report.NewFinding(entry.Code, report.StartOf("."), "found")}
			all.Add(found, nil, []report.Tuning{{Code: entry.Code, Level: level}})
			result := Report(project, all, 1, report.Error)
			if result.Status != want {
				t.Errorf("%s=%s: %s, want %s", entry.Code, level, result.Status, want)
			}
		}
	}

	var all Findings
	gap := report.NewFinding(report.ModelGap, report.StartOf("."), "found")
	all.Add([]report.Finding{gap, gap}, nil, []report.Tuning{
		{Code: report.ModelGap, Level: report.Level(report.Advisory)},
		{Code: report.FindingsTruncated, Level: report.Off},
	})
	if result := Report(project, all, 1, report.Error); result.Status != report.Partial {
		t.Errorf("a cut whose notice is off: %s", result.Status)
	}
}
