package format

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

func TestCleanProjectFitsInTwentyLines(t *testing.T) {
	files := fstest.MapFS{}
	for i := range 23 {
		text := fmt.Sprintf("- REQ-001: The service shall keep ledger %d.\n", i)
		files[fmt.Sprintf("specs/%03d-ledger/spec.md", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	result := conflict.Check(spec.Load(files, spec.Options{All: true}), conflict.Options{})
	for _, name := range []Name{Text, Markdown} {
		var out strings.Builder
		if err := Write(&out, name, result, Options{}); err != nil {
			t.Fatal(err)
		}
		if text := out.String(); strings.Count(text, "\n") > 20 || !strings.Contains(text, "23 MERGE_UNMERGED") {
			t.Errorf("%s is too long, or does not count the features without a model:\n%s", name, text)
		}
	}
}

func TestOverviewNamesALayerThatIsOffBesideOtherShortfalls(t *testing.T) {
	result := &report.Report{
		Provenance: report.Provenance{
			Scope: report.Scope{Source: report.FromGlob}, FailOn: report.Error, DisabledChecks: []report.Layer{report.Tasks},
		},
		Gates:    &report.Gates{Phase: report.TasksPhase},
		Features: []report.Feature{{Feature: "a", Requirements: 2, Modelled: 1, Skipped: 1}},
	}
	result.Conclude()
	o := newOverview(result, Options{})
	if !strings.HasSuffix(o.notChecked, "the model skips; the tasks check is off") || !strings.Contains(o.next, "switch on") {
		t.Errorf("got %+v", o)
	}
}

// No single code may give an incomplete run that is silent about it, or a failing one with nothing to do.
func TestOverviewAgreesWithTheStatus(t *testing.T) {
	for _, entry := range report.Catalogue() {
		for _, failOn := range []report.Severity{report.Error, report.Warning, report.Advisory} {
			result := &report.Report{
				Provenance: report.Provenance{Scope: report.Scope{Source: report.FromGlob}, FailOn: failOn},
				Features:   []report.Feature{{Feature: "a", Requirements: 1, Modelled: 1}},
				Findings:   []report.Finding{report.NewFinding(entry.Code, report.StartOf("a/spec.md"), "a message")},
			}
			result.Conclude()
			o := newOverview(result, Options{})
			if (o.notChecked != "") != entry.Unchecked || (o.failing == "") != result.OK {
				t.Errorf("%s under --fail-on %s is %s, but says %+v", entry.Code, failOn, result.Status, o)
			}
			if result.Status != report.Pass && strings.HasPrefix(o.next, "nothing") {
				t.Errorf("%s under --fail-on %s is %s, with nothing to do", entry.Code, failOn, result.Status)
			}
		}
	}
}
