package conformance

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

func readTable(t *testing.T, path string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

func lintAll(files fstest.MapFS) *report.Report {
	return conflict.Check(spec.Load(files, spec.Options{All: true}), conflict.Options{})
}

func withCode(result *report.Report, code report.Code) []report.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f report.Finding) bool { return f.Code != code })
}

// Run with -v to see the figures, and each pair that was misjudged.
func TestSentencePairs(t *testing.T) {
	for name, want := range map[string]struct {
		path                    func(*testing.T) string
		leastFound, mostFlagged int
	}{
		"shared":   {func(t *testing.T) string { t.Helper(); return sharedData(t, "prose/pairs.tsv") }, 21, 0},
		"everyday": {func(t *testing.T) string { t.Helper(); return sharedData(t, "prose/everyday.tsv") }, 17, 0},
		"facts":    {func(*testing.T) string { return "testdata/facts.tsv" }, 149, 0},
		"own":      {func(*testing.T) string { return "testdata/pairs.tsv" }, 214, 0},
	} {
		t.Run(name, func(t *testing.T) {
			flagged, total := map[string]int{}, map[string]int{}
			for _, row := range readTable(t, want.path(t)) {
				files := fstest.MapFS{
					"specs/a/spec.md": {Data: []byte("- REQ-001: " + row[len(row)-2] + "\n")},
					"specs/b/spec.md": {Data: []byte("- REQ-001: " + row[len(row)-1] + "\n")},
				}
				found := len(withCode(lintAll(files), report.ProseConflict))
				if total[row[0]]++; (found > 0) != (row[0] == "conflict") {
					var readings strings.Builder
					for _, r := range spec.Load(files, spec.Options{All: true}).Requirements() {
						fmt.Fprintf(&readings, "\n%s", r.Text)
						for _, reading := range r.Readings {
							fmt.Fprintf(&readings, "\n    %s => %s", reading.When, reading.Then)
						}
					}
					t.Logf("misjudged (%s):%s", row[0], readings.String())
				}
				flagged[row[0]] += found
				checkDrafts(t, files)
			}
			t.Logf("found %d of %d conflicts, flagged %d of %d clean pairs", flagged["conflict"], total["conflict"], flagged["clean"], total["clean"])
			if flagged["conflict"] < want.leastFound || flagged["clean"] > want.mostFlagged {
				t.Errorf("want at least %d found and at most %d flagged", want.leastFound, want.mostFlagged)
			}
		})
	}
}

// conflictsOf returns each conflict, guessed or exact, as the requirements it is between.
func conflictsOf(result *report.Report) (pairs []string) {
	for _, finding := range result.Findings {
		if finding.Detail.Conflict != nil {
			pairs = append(pairs, strings.Join(slices.Sorted(slices.Values(finding.Detail.Requirements)), " "))
		}
	}
	slices.Sort(pairs)
	return slices.Compact(pairs)
}

// checkDrafts drafts every model, and requires the same conflicts, no new error, and nothing left to draft.
func checkDrafts(t *testing.T, files fstest.MapFS) {
	t.Helper()
	before := lintAll(files)
	edits, err := spec.Draft(files, spec.Options{All: true})
	if err != nil || len(edits) == 0 {
		t.Fatalf("drafting gave %d edits, and %v", len(edits), err)
	}
	for _, edit := range edits {
		files[edit.Path] = &fstest.MapFile{Data: edit.Content}
	}
	after := lintAll(files)
	if !slices.Equal(conflictsOf(before), conflictsOf(after)) {
		t.Errorf("the wording gives the conflicts %q, and the drafts %q; the first draft is\n%s", conflictsOf(before), conflictsOf(after), edits[0].Content)
	}
	if after.Summary.Errors != before.Summary.Errors || after.Summary.Warnings != before.Summary.Warnings || after.Status == report.Pass {
		t.Errorf("drafting changed %+v to %+v, status %s", before.Summary, after.Summary, after.Status)
	}
	if again, err := spec.Draft(files, spec.Options{All: true}); err != nil || len(again) > 0 {
		t.Errorf("drafting again gave %d edits, and %v", len(again), err)
	}
}

func TestSharedDocuments(t *testing.T) {
	root := sharedData(t, "specs")
	projects, err := os.ReadDir(root)
	if err != nil {
		t.Fatal(err)
	}
	flagged := map[string]bool{}
	for _, project := range projects {
		if !project.IsDir() {
			continue
		}
		files, folder := fstest.MapFS{}, os.DirFS(filepath.Join(root, project.Name()))
		if err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name] = &fstest.MapFile{}
				files[name].Data, err = fs.ReadFile(folder, name)
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
		for _, f := range withCode(lintAll(files), report.ProseConflict) {
			places := []string{fmt.Sprintf("%s/%s:%d", project.Name(), f.Path, f.Line), fmt.Sprintf("%s/%s:%d", project.Name(), f.Related[0].Path, f.Related[0].Line)}
			slices.Sort(places)
			flagged[strings.Join(places, " ")] = true
			t.Log(places)
		}
		checkDrafts(t, files)
	}
	judged := 0
	for _, row := range readTable(t, filepath.Join(root, "judged-pairs.tsv")) {
		pair := strings.Join(slices.Sorted(slices.Values([]string{row[0] + ":" + row[1], row[2] + ":" + row[3]})), " ")
		if flagged[pair] && row[4] == "clean" {
			t.Errorf("flagged the clean pair %s", pair)
		} else if flagged[pair] {
			judged++
		}
	}
	if judged == 0 || len(flagged)-judged > 10 {
		t.Errorf("found %d of the judged conflicts, and %d others", judged, len(flagged)-judged)
	}
}

// Each row is a verdict and some sentences, which become features one by one, with a draft after each.
func TestDraftsMadeApartStillMeet(t *testing.T) {
	for _, row := range [][]string{
		{"clean", "While the currency is EUR, the shop shall show the field.", "While the currency is USD, the shop shall hide the field."},
		{"clean", "While in eco mode, the unit shall hum.", "While in night mode, the unit shall stop the fan.", "While in boost mode, the unit shall start the fan."},
		{"clean", "If the log exceeds 1 GB, the unit shall trim the log.", "If the log is under 900 MB, the unit shall not trim the log."},
		{"conflict", "If the log exceeds 1 GB, the unit shall hum.", "If the log exceeds 10 MB, the unit shall beep.", "If the log is under 100 MB, the unit shall not beep."},
		{"conflict", "If the oven is above 5 °C, the unit shall beep.", "If the oven is below 5.5 °C, the unit shall not beep."},
		{"conflict", "If the wait exceeds 2 minutes, the unit shall beep.", "If the wait is under 600 seconds, the unit shall not beep."},
		{"conflict", "When the user opens the lid, the unit shall beep.", "When the lid is opened, the unit shall not beep."},
		{"conflict", "On reset, the unit shall stop the motor and shall start the motor.", "While the lid is open, the unit shall not start the motor."},
	} {
		files := fstest.MapFS{}
		for i, sentence := range row[1:] {
			files[fmt.Sprintf("docs/f%d.md", i)] = &fstest.MapFile{Data: []byte("- REQ-001: " + sentence + "\n")}
			checkDrafts(t, files)
		}
		if result := lintAll(files); len(conflictsOf(result)) > 0 != (row[0] == "conflict") || result.Summary.Drafted != len(row)-1 {
			t.Errorf("%q is misjudged, or a draft is lost: %+v", row, result.Summary)
		}
	}
}

func TestARewordedDraftIsJudgedByItsWording(t *testing.T) {
	files := fstest.MapFS{"specs/a/spec.md": {Data: []byte("- REQ-001: The unit shall beep.\n- REQ-002: While muted, the unit shall blink.\n")}}
	checkDrafts(t, files)
	files["specs/a/spec.md"].Data = []byte("- REQ-001: The unit shall beep.\n- REQ-002: While muted, the unit shall not beep.\n")
	if found := withCode(lintAll(files), report.ProseConflict); len(found) != 1 {
		t.Errorf("got %+v", found)
	}
}

func TestAnotherLanguageIsReportedOnceUntilModelled(t *testing.T) {
	files := fstest.MapFS{"specs/a/spec.md": {Data: []byte(
		"- REQ-001: WHEN die Tür offen ist THE Gerät SHALL einen Ton spielen.\n" +
			"- REQ-002: WHEN die Tür offen ist THE Gerät SHALL NOT einen Ton spielen.\n")}}
	if result := lintAll(files); len(withCode(result, report.ReqUnread)) != 1 || conflictsOf(result) != nil {
		t.Errorf("with no model, got %+v", result.Findings)
	}
	files["specs/a/model.toml"] = &fstest.MapFile{Data: []byte(
		"[requirements.REQ-001]\nthen = \"ring\"\n[requirements.REQ-002]\nthen = \"hush\"\n")}
	if unread := withCode(lintAll(files), report.ReqUnread); len(unread) != 0 {
		t.Errorf("with a model, got %+v", unread)
	}
}

// There are enough rules for the search to pool the rivals of the prohibition.
func TestOneProhibitionMeetsManyEffects(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "- REQ-1%03[1]d: When sensor%[1]d trips, the unit shall not show any alarm.\n", i)
		fmt.Fprintf(&text, "- REQ-2%03[1]d: When sensor%[2]d trips, the unit shall show the zone%[1]d alarm.\n", i, i+97)
	}
	found := conflictsOf(lintAll(fstest.MapFS{"specs/a/spec.md": {Data: []byte(text.String())}}))
	if len(found) != 3 {
		t.Errorf("three sensors are shared, but got %q", found)
	}
}

// The registry's conditions are long, and rule each other out in words that the grammar does not follow.
func TestElaborateConditionsGiveNoGuess(t *testing.T) {
	project := spec.Load(os.DirFS(sharedData(t, "projects/package-registry")), spec.Options{All: true})
	if guesses := withCode(conflict.Check(project, conflict.Options{}), report.ProseConflict); len(guesses) > 0 {
		t.Errorf("got %d, the first being %s", len(guesses), guesses[0].Message)
	}
}
