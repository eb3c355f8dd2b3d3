package modeledit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Dismiss records that the guessed conflict among some sentences is none. It returns the file, and their full names.
func Dismiss(root string, names []string, reason string) (path string, between []string, err error) {
	files := disk.Open(root)
	unlock, err := files.Lock()
	if err != nil {
		return "", nil, err
	}
	defer unlock()
	edit, between, err := spec.Dismiss(files, root, names, reason)
	if err != nil {
		return "", nil, err
	}
	project := spec.Load(files, spec.Options{All: true, Root: root})
	if err := checkDismissible(conflict.Check(project, conflict.Options{Untuned: true}), between); err != nil {
		return "", nil, err
	}
	return edit.Path, between, files.Save([]spec.Edit{edit})
}

func checkDismissible(result *report.Report, between []string) error {
	names := strings.Join(between, " and ")
	isGuessed, wasCut := false, false
	for _, finding := range result.Findings {
		wasCut = wasCut || slices.Contains(finding.Detail.Truncated, report.ProseConflict)
		c := finding.Detail.Conflict
		if c == nil || !slices.Equal(slices.Sorted(slices.Values(c.Requirements)), between) {
			continue
		}
		if finding.Code != report.ProseConflict {
			return fmt.Errorf("the conflict between %s is exact, and only a guess can be dismissed; see `ears-sdd explain %s`",
				names, finding.Code)
		}
		isGuessed = true
	}
	switch {
	case isGuessed:
		return nil
	case wasCut:
		return fmt.Errorf("there are more conflicts in the wording than a run shows, and none shown is between %s", names)
	}
	return fmt.Errorf("no PROSE_CONFLICT is between %s, so there is nothing to dismiss", names)
}
