package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/conformance/internal/oracle"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

func stampedFiles(t *testing.T, project *oracle.Valued) map[string]string {
	t.Helper()
	var features []string
	for _, f := range project.Features {
		features = append(features, f.Name)
	}
	files := project.Files()
	edits, err := spec.Stamp(asTree(files), "", features)
	if err != nil {
		t.Fatalf("%v\n%s", err, showFiles(files))
	}
	for _, edit := range edits {
		files[edit.Path] = string(edit.Content)
	}
	return files
}

var acrossOrWithin = strings.NewReplacer("MERGE_SHADOW", "MODEL_SUBSUMED", "MERGE_", "MODEL_")

// bySentence returns what a report says, with sentences in place of ids, and in no order that ids could change.
func bySentence(t *testing.T, result *report.Report, sentences map[string]string) []string {
	t.Helper()
	spelt := func(names string) string {
		var texts []string
		for name := range strings.FieldsSeq(names) {
			texts = append(texts, sentences[name])
		}
		slices.Sort(texts)
		return strings.Join(slices.Compact(texts), " + ")
	}
	var all []oracle.Outcome
	for _, o := range outcomes(t, result) {
		if o.Code != string(report.ModelUnmodelled) {
			o.Code, o.Requirements, o.Overriding = acrossOrWithin.Replace(o.Code), spelt(o.Requirements), spelt(o.Overriding)
			all = append(all, o)
		}
	}
	summary := result.Summary
	return append(comparableLines(all),
		fmt.Sprintf("%d modelled, %d sharing, %d skipped", summary.Modelled, summary.Sharing, summary.Skipped))
}

func conflictDigests(result *report.Report) (digests []string) {
	for _, f := range result.Findings {
		if f.Detail.Conflict != nil {
			digests = append(digests, f.Fingerprint+" in the group "+f.Detail.Group)
		}
	}
	return digests
}

func TestRearrangingSentencesChangesNoFinding(t *testing.T) {
	t.Parallel()
	seen := map[oracle.Edit]int{}
	for seed := range uint64(600) {
		project := oracle.RandomValued(seed)
		files := stampedFiles(t, project)
		before := lint(files, conflict.Options{})
		want := bySentence(t, before, project.Sentences())

		edits := project.Rearrange(seed)
		maps.Copy(files, project.Specifications())
		after := lint(files, conflict.Options{})
		text := disagreement(bySentence(t, after, project.Sentences()), want)
		// A fingerprint holds the features' names.
		if !slices.Contains(edits, oracle.Move) && !slices.Contains(edits, oracle.Swap) {
			text += disagreement(conflictDigests(after), conflictDigests(before))
		}
		if text != "" {
			t.Fatalf("seed %d, after %v: + is new, - is lost\n%s%s", seed, edits, text, showFiles(files))
		}
		if slices.ContainsFunc(outcomes(t, before), func(o oracle.Outcome) bool { return o.Overriding != "" }) {
			for _, edit := range edits {
				seen[edit]++
			}
		}
	}
	for _, edit := range []oracle.Edit{oracle.Insert, oracle.Renumber, oracle.Swap, oracle.Move, oracle.Duplicate} {
		if seen[edit] < 30 {
			t.Errorf("only %d projects that an override bears on had the edit %q", seen[edit], edit)
		}
	}
}

// within returns the outcomes that are about requirements of one feature alone. Groups are left out, as they span features.
func within(feature string, all []oracle.Outcome) []string {
	elsewhere := func(name string) bool { return !strings.HasPrefix(name, feature+":") }
	var own []oracle.Outcome
	for _, o := range all {
		if o.Requirements != "" && !slices.ContainsFunc(strings.Fields(o.Requirements), elsewhere) {
			o.Group = ""
			own = append(own, o)
		}
	}
	return comparableLines(own)
}

func TestNarrowedRunFindsWhatTheWholeFindsInItsFeature(t *testing.T) {
	t.Parallel()
	compared := 0
	for seed := range uint64(400) {
		project := oracle.RandomValued(seed)
		files := stampedFiles(t, project)
		edits := project.Rearrange(seed)
		maps.Copy(files, project.Specifications())
		whole := outcomes(t, lint(files, conflict.Options{}))
		for _, f := range project.Features {
			narrowed := conflict.Check(spec.Load(asTree(files), spec.Options{Feature: f.Name}), conflict.Options{})
			want := within(f.Name, whole)
			if text := disagreement(within(f.Name, outcomes(t, narrowed)), want); text != "" {
				t.Fatalf("seed %d, %s after %v: + is extra, - is missing\n%s%s",
					seed, f.Name, edits, text, showFiles(files))
			}
			compared += len(want)
		}
	}
	if compared < 500 {
		t.Errorf("only %d findings were compared", compared)
	}
}
