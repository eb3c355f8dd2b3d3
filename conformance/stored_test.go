package conformance

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/ears-sdd/ears-sdd/conformance/internal/runner"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Each folder holds a project with the drafts, stamps and baseline that one release wrote. Never change one.
func TestWhatEachReleaseStoredStillHolds(t *testing.T) {
	baselines, _ := filepath.Glob("testdata/stored/*/baseline.json")
	if len(baselines) == 0 {
		t.Fatal("no release is stored")
	}
	for _, baseline := range baselines {
		var result report.Report
		output, err := newRunner(t).Run(t.Context(), filepath.Dir(baseline), runner.Command{Args: []string{"lint", "--all", "--baseline", baseline}})
		if err == nil {
			err = json.Unmarshal(output, &result)
		}
		if err != nil {
			t.Fatal(err)
		}
		if c := result.Comparison; len(result.Findings) > 0 || c.Hidden == 0 || c.Fixed > 0 || result.Summary.Modelled+result.Summary.Skipped != result.Summary.Requirements {
			t.Errorf("%s: %s", baseline, output)
		}
	}
}
