package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/conformance/internal/oracle"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// besideTheAnalysis holds the codes that random projects earn, and that the oracle has no view on.
var besideTheAnalysis = []report.Code{
	report.TermUnused, report.IntentUnserved, report.IntentPrecedenceCycle, report.ModelNameSimilar,
}

// outcomes returns a report's findings as the oracle writes them.
func outcomes(t *testing.T, result *report.Report) (all []oracle.Outcome) {
	t.Helper()
	for _, f := range result.Findings {
		if slices.Contains(besideTheAnalysis, f.Code) {
			continue
		}
		o, detail := oracle.Outcome{Code: string(f.Code)}, f.Detail
		switch {
		case detail.Conflict != nil:
			o.Requirements = strings.Join(detail.Requirements, " ")
		case detail.SubsumedBy != "":
			o.Requirements = fmt.Sprintf("%s:%s %s:%s", f.Feature, f.Requirement, detail.SubsumedByFeature, detail.SubsumedBy)
		case f.Requirement != "":
			o.Requirements = f.Feature + ":" + f.Requirement
		}
		if detail.Evidence != nil {
			o.States = len(detail.Trace)
		}
		if detail.Conflict != nil && detail.Clash != nil && f.Code != report.ModelConflictUnreachable {
			assignment, err := json.Marshal(detail.Assignment)
			if err != nil {
				t.Fatal(err)
			}
			o.Witness, o.Assignment = detail.Witness, string(assignment)
			o.Clash, o.Group = detail.Clash.Effect, detail.Group
			o.Winner, o.Overriding = detail.Winner, strings.Join(detail.Overriding, " ")
		}
		all = append(all, o)
	}
	return all
}

// comparableLines returns sorted lines in which a group is known by its members, so that equal partitions give equal lines.
func comparableLines(all []oracle.Outcome) (lines []string) {
	members := map[string][]string{}
	for _, o := range all {
		members[o.Group] = append(members[o.Group], o.Requirements)
	}
	for _, o := range all {
		if o.Group != "" {
			o.Group = strings.Join(slices.Sorted(slices.Values(members[o.Group])), "; ")
		}
		lines = append(lines, fmt.Sprintf("%+v", o))
	}
	slices.Sort(lines)
	return lines
}

// disagreement shows the lines that one side has more often than the other, and is empty when there are none.
func disagreement(got, want []string) string {
	balance := map[string]int{}
	for _, line := range got {
		balance[line]++
	}
	for _, line := range want {
		balance[line]--
	}
	var text strings.Builder
	for _, line := range slices.Sorted(maps.Keys(balance)) {
		if balance[line] != 0 {
			fmt.Fprintf(&text, "%+d %s\n", balance[line], line)
		}
	}
	return text.String()
}

func showFiles(files map[string]string) string {
	var text strings.Builder
	for _, path := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&text, "--- %s\n%s", path, files[path])
	}
	return text.String()
}

func TestValuedProjectsAgreeWithEnumeration(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	for seed := range uint64(3000) {
		project := oracle.RandomValued(seed)
		want, result := project.Judge(), lint(project.Files(), conflict.Options{})
		if text := disagreement(comparableLines(outcomes(t, result)), comparableLines(want.Outcomes)); text != "" {
			t.Fatalf("seed %d: + is extra, - is missing\n%s%s", seed, text, showFiles(project.Files()))
		}
		if got := result.Summary; got.Modelled != want.Modelled || got.Sharing != want.Sharing || got.Skipped != want.Skipped {
			t.Fatalf("seed %d: %+v, want %d modelled, %d sharing and %d skipped\n%s",
				seed, got, want.Modelled, want.Sharing, want.Skipped, showFiles(project.Files()))
		}
		for _, o := range want.Outcomes {
			seen[o.Code]++
		}
		for _, what := range want.Exercised {
			seen[what]++
		}
		seen["skip"] += want.Skipped
		seen["a requirement that shares nothing"] += want.Modelled - want.Sharing
	}
	t.Log(seen)
	for _, what := range valuedSituations {
		if seen[what] < 30 {
			t.Errorf("%q occurred only %d times", what, seen[what])
		}
	}
}

// valuedSituations lists what the random projects must keep reaching, for their agreement to mean anything.
var valuedSituations = []string{
	"MODEL_CONFLICT", "MODEL_CONFLICT_ADJUDICATED", "MODEL_CONFLICT_UNADJUDICATED", "MODEL_CONFLICT_DEFECT",
	"MERGE_CONFLICT", "MERGE_CONFLICT_ADJUDICATED", "MERGE_CONFLICT_UNADJUDICATED", "MERGE_CONFLICT_DEFECT",
	"MODEL_SUBSUMED", "MERGE_SHADOW", "MODEL_DEAD_GUARD", "MODEL_EFFECT_UNSATISFIABLE", "MODEL_GAP",
	"MODEL_CONFLICT_UNREACHABLE", "MODEL_GUARD_UNREACHABLE", "REQ_UNCLEAR",

	"a clash on a declared *-on", "a clash on a declared *-store", "a clash on a declared *-limit",
	"a clash on an inferred *-on", "a clash on an inferred *-store", "a clash on an inferred *-limit",
	"a clash on an inferred *-rate", "a clash of several effects", "a clash through a pattern", "conflicts_with",
	"in", "not in", "also", "clauses of one requirement", "a set of three", "a strict file", "skip",
	"under assumptions", "a trace with steps", "a requirement that shares nothing",
	"a cover of a valued effect has a gap", "a cover of a valued effect has none",

	"a witness with (other)", "a witness with <", "a witness with <=", "a witness with >", "a witness with >=",
	"a witness with = (", "a witness with = [",

	"decided by naming an effect", "decided by naming a requirement", "decided with a pattern in overrides",
	"both override the effect", "requirements name each other", "overrides agree with precedence",
	"overrides oppose precedence", "overrides leave a clash", "overrides change the clash",
	"overrides decide a set of three", "an override prevents subsumption",
	"a group is wider than one conflict", "one clash makes two groups",
}
