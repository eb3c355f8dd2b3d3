package spec

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const samples = "../../shared/data/specs"

// labelledLines returns, for each sample project, the "path:line" of every requirement.
func labelledLines(t *testing.T) map[string]map[string]bool {
	t.Helper()
	table, err := os.ReadFile(filepath.Join(samples, "expected.tsv"))
	if err != nil {
		t.Skip("shared/data/specs/expected.tsv is absent")
	}
	projects := map[string]map[string]bool{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		project, name, _ := strings.Cut(cells[0], "/")
		if projects[project] == nil {
			projects[project] = map[string]bool{}
		}
		for line := range strings.SplitSeq(cells[3], ",") {
			projects[project][name+":"+line] = true
		}
	}
	return projects
}

func TestRecallAndPrecisionOnSampleProjects(t *testing.T) {
	projects := labelledLines(t)
	var labelled, read, agreed int
	var errors []string
	warnings := map[report.Code]int{}
	for _, name := range slices.Sorted(maps.Keys(projects)) {
		files, missed := os.DirFS(filepath.Join(samples, name)), projects[name]
		labelled += len(missed)
		for _, r := range Load(files, Options{All: true}).Requirements() {
			place := fmt.Sprintf("%s:%d", r.Path, r.Line)
			if read++; missed[place] {
				agreed++
				delete(missed, place)
			} else {
				t.Logf("not labelled: %s/%s", name, place)
			}
		}
		for _, place := range slices.Sorted(maps.Keys(missed)) {
			t.Logf("missed: %s/%s", name, place)
		}
		for _, finding := range Load(files, Options{All: true}).Findings() {
			if finding.Severity == report.Error {
				errors = append(errors, fmt.Sprintf("%s %s:%d", finding.Code, finding.Path, finding.Line))
			} else {
				warnings[finding.Code]++
			}
		}
	}
	t.Logf("%d labelled, %d read, %d agree; warnings: %v", labelled, read, agreed, warnings)
	if agreed*100 < labelled*99 || agreed*100 < read*99 {
		t.Errorf("recall %d/%d or precision %[1]d/%[3]d is under 99%%", agreed, labelled, read)
	}
	// Two different criteria there are both numbered 7.
	if faults := []string{"REQ_DUPLICATE .kiro/specs/rpz-feeds-management/requirements.md:44"}; !slices.Equal(errors, faults) {
		t.Errorf("got the errors %q, want %q", errors, faults)
	}
}
