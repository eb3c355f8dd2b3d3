package conformance

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/conformance/internal/oracle"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

var (
	smallProjects = oracle.Size{Terms: 5, Requirements: 12, Effects: 4, Depth: 3}
	// Many guards over many terms make the index deep, and force it to coarsen its covers.
	largeProjects = oracle.Size{Terms: 60, Requirements: 150, Effects: 3, Depth: 2}
)

func asTree(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for path, text := range files {
		tree[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

func lint(files map[string]string, options conflict.Options) *report.Report {
	return conflict.Check(spec.Load(asTree(files), spec.Options{All: true}), options)
}

// analysed returns a report's findings as the oracle writes them.
func analysed(t *testing.T, result *report.Report) (findings []oracle.Finding) {
	t.Helper()
	for _, f := range result.Findings {
		detail := f.Detail
		if detail.Component == nil {
			if f.Severity == report.Error && f.Code != report.IntentPrecedenceCycle {
				t.Fatalf("unexpected %s: %s", f.Code, f.Message)
			}
			continue
		}
		finding := oracle.Finding{Code: string(f.Code), First: f.Feature + ":" + f.Requirement, Component: *detail.Component}
		if second := detail.With + detail.SubsumedBy; second != "" {
			finding.Second = detail.WithFeature + detail.SubsumedByFeature + ":" + second
		}
		if detail.Conflict != nil {
			assignment, err := json.Marshal(detail.Assignment)
			if err != nil {
				t.Fatal(err)
			}
			finding.Witness, finding.Assignment, finding.Winner = detail.Witness, string(assignment), detail.Winner
		}
		if detail.Budget != nil {
			finding.States = detail.StatesExact
		}
		findings = append(findings, finding)
	}
	return findings
}

// difference returns the findings that one side has more often than the other.
func difference(got, want []oracle.Finding) (extra, missing []oracle.Finding) {
	balance := map[oracle.Finding]int{}
	for _, finding := range got {
		balance[finding]++
	}
	for _, finding := range want {
		balance[finding]--
	}
	for finding, count := range balance {
		if count > 0 {
			extra = append(extra, finding)
		} else if count < 0 {
			missing = append(missing, finding)
		}
	}
	return extra, missing
}

func TestAgreesWithEnumeration(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for size, seeds := range map[oracle.Size]uint64{smallProjects: 4000, largeProjects: 40} {
		for seed := range seeds {
			project := oracle.Random(seed, size)
			want := project.Findings()
			if extra, missing := difference(analysed(t, lint(project.Files(), conflict.Options{})), want); extra != nil || missing != nil {
				t.Fatalf("%+v, seed %d\nextra: %+v\nmissing: %+v\n%s", size, seed, extra, missing, project.Files())
			}
			for _, finding := range want {
				seen[finding.Code] = true
			}
		}
	}
	if len(seen) != 12 {
		t.Errorf("the random projects should reach all 12 codes of the analysis, and reached %v", seen)
	}
}

func TestSmallStepBudgetRefusesButNeverMisleads(t *testing.T) {
	t.Parallel()
	refusals := 0
	for seed := range uint64(1500) {
		project := oracle.Random(seed, smallProjects)
		files := project.Files()
		files[".specify/ears-sdd.toml"] += fmt.Sprintf("step_budget = %d\n", seed%25)
		got := analysed(t, lint(files, conflict.Options{}))
		extra, missing := difference(got, project.Findings())
		refused := map[[2]string]bool{}
		for _, finding := range extra {
			if finding.Code != string(report.ModelBudgetExceeded) {
				t.Fatalf("seed %d: wrong finding %+v", seed, finding)
			}
			refused[[2]string{finding.First, finding.Second}] = true
			refusals++
		}
		for _, f := range missing {
			if !refused[[2]string{f.First, f.Second}] && !refused[[2]string{f.Second, f.First}] && !refused[[2]string{f.First}] && !refused[[2]string{f.Second}] {
				t.Fatalf("seed %d: %+v was neither found nor refused", seed, f)
			}
		}
	}
	if refusals == 0 {
		t.Error("no question ran out of steps")
	}
}

func TestCapKeepsTheFirstOfEachCode(t *testing.T) {
	t.Parallel()
	for seed := range uint64(400) {
		files := oracle.Random(seed, oracle.Size{Terms: 6, Requirements: 30, Effects: 4, Depth: 2}).Files()
		limit := 1 + int(seed%5)
		counts, cutErrors := map[report.Code]int{}, false
		whole := lint(files, conflict.Options{}).Findings
		want := slices.DeleteFunc(slices.Clone(whole), func(f report.Finding) bool {
			counts[f.Code]++
			cutErrors = cutErrors || counts[f.Code] > limit && f.Severity == report.Error
			return counts[f.Code] > limit
		})
		got := lint(files, conflict.Options{MaxFindings: limit}).Findings
		if len(want) < len(whole) {
			notice := got[len(got)-1]
			if got = got[:len(got)-1]; notice.Code != report.FindingsTruncated || (notice.Severity == report.Error) != cutErrors {
				t.Fatalf("seed %d: the report ends with %s %s", seed, notice.Severity, notice.Code)
			}
		}
		for _, f := range slices.Concat(got, want) {
			if f.Detail.Conflict != nil {
				f.Detail.Group = "" // a group is made of the conflicts that are shown
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: a cap of %d kept %d findings that are not the first %d", seed, limit, len(got), len(want))
		}
	}
}

func TestFingerprintsSurviveRenumberingAndNewVerdicts(t *testing.T) {
	t.Parallel()
	fingerprints := func(files map[string]string) (conflicts []string) {
		seen := map[string]bool{}
		for _, f := range lint(files, conflict.Options{}).Findings {
			if seen[f.Fingerprint] {
				t.Fatalf("fingerprint %s is not unique", f.Fingerprint)
			}
			if seen[f.Fingerprint] = true; f.Detail.Conflict != nil {
				conflicts = append(conflicts, f.Fingerprint)
			}
		}
		slices.Sort(conflicts)
		return conflicts
	}
	for seed := range uint64(300) {
		project := oracle.Random(seed, smallProjects)
		before := fingerprints(project.Files())
		for i, r := range project.Requirements {
			r.ID, r.Intent = fmt.Sprintf("REQ-%d", 900-i), ""
		}
		files := project.Files()
		for path, text := range files {
			files[path] = "\n\n" + strings.ReplaceAll(text, " and ", "  and  ")
		}
		if after := fingerprints(files); !slices.Equal(before, after) {
			t.Fatalf("seed %d: %v became %v", seed, before, after)
		}
	}
}
