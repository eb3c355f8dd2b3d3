package spec_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec"
)

func TestLabelledLinesStartRequirements(t *testing.T) {
	const folder = "../../shared/data/labelled"
	table, err := os.ReadFile(filepath.Join(folder, "pairs.tsv"))
	if err != nil {
		t.Skip("no labelled pairs at " + folder)
	}
	startsIn := map[string]map[string]bool{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		project := cells[0]
		if startsIn[project] == nil {
			startsIn[project] = requirementStarts(filepath.Join(folder, project))
		}
		for _, place := range []string{cells[1] + ":" + cells[2], cells[3] + ":" + cells[4]} {
			if !startsIn[project][place] {
				t.Errorf("%s: no requirement starts at %s", project, place)
			}
		}
	}
}

// requirementStarts returns each PATH:LINE.
func requirementStarts(root string) map[string]bool {
	starts := map[string]bool{}
	for _, r := range spec.Load(os.DirFS(root), spec.Options{All: true}).Requirements() {
		starts[fmt.Sprintf("%s:%d", r.Path, r.Line)] = true
	}
	return starts
}
