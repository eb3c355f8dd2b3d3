package exact

import (
	"strconv"

	"github.com/ears-sdd/ears-sdd/conflict/internal/partition"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// assignGroups gives one digest to the conflicts that clash on one effect, are connected by their
// requirements, and are all decided or all not. It comes from their fingerprints, so renumbering leaves it alone.
func assignGroups(findings []report.Finding) {
	type link struct {
		effect, requirement string
		decided             bool
	}
	var conflicts []*report.Finding
	for i := range findings {
		if detail := findings[i].Detail.Conflict; detail != nil && detail.Clash != nil {
			conflicts = append(conflicts, &findings[i])
		}
	}
	groups, firstWith := partition.New(len(conflicts)), map[link]int{}
	for i, f := range conflicts {
		for _, requirement := range f.Detail.Requirements {
			partition.JoinByKey(groups, firstWith, link{f.Detail.Clash.Effect, requirement, isDecided(f)}, i)
		}
	}
	least := make([]string, len(conflicts))
	for i, f := range conflicts {
		if root := groups.Root(i); root == i || f.Fingerprint < least[root] {
			least[root] = f.Fingerprint
		}
	}
	for i, f := range conflicts {
		f.Detail.Group = report.Fingerprint(f.Detail.Clash.Effect, strconv.FormatBool(isDecided(f)), least[groups.Root(i)])
	}
}

func isDecided(f *report.Finding) bool {
	return f.Code == report.ModelConflictAdjudicated || f.Code == report.MergeConflictAdjudicated
}
