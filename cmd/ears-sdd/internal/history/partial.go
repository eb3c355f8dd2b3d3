package history

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// requireFiles fails if the earlier project needs a file that a partial clone lacks.
// It does not need a document that was opened only to see whether SPEC_ELSEWHERE should name it.
func (t *tree) requireFiles(project *spec.Project) error {
	faulted := map[string]bool{}
	for _, finding := range project.Findings() {
		faulted[finding.Path] = faulted[finding.Path] || finding.Code != report.SpecElsewhere
	}
	var needed []string
	for name, n := range t.nodes {
		if n.wasMissed.Load() && (faulted[name] || n.mode != 0 || !isDocument(name)) {
			needed = append(needed, name)
		}
	}
	if needed == nil {
		return nil
	}
	first, others := slices.Min(needed), ""
	if len(needed) > 1 {
		others = fmt.Sprintf(" and %d more", len(needed)-1)
	}
	return fmt.Errorf("this partial clone lacks that revision's %q%s, and nothing is fetched; "+
		"`git diff REV` fetches the files that changed, or clone without --filter", first, others)
}

func isDocument(name string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(name)))
}
