package format

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// item is what people read as one thing: a finding, or the conflicts of a group. It is never empty.
type item []*report.Finding

// lead is the finding that gives the item its place, code and witness.
func (it item) lead() *report.Finding { return it[0] }

func (it item) isGroup() bool { return len(it) > 1 }

// itemsOf puts each group where its first conflict is.
func itemsOf(findings []*report.Finding) (items []item) {
	type key struct {
		group    string
		severity report.Severity
		standing standing
	}
	places := map[key]int{}
	for _, finding := range findings {
		if c := finding.Detail.Conflict; c != nil && c.Group != "" && c.Clash != nil {
			own := key{c.Group, finding.Severity, standingOf(finding)}
			if place, seen := places[own]; seen {
				items[place] = append(items[place], finding)
				continue
			}
			places[own] = len(items)
		}
		items = append(items, item{finding})
	}
	return items
}

// EffectOf names what a conflict is about. A guess has only its demands to go by.
func EffectOf(conflict *report.Finding) string {
	if clash := conflict.Detail.Clash; clash != nil {
		return clash.Effect
	}
	return strings.Join(conflict.Detail.Effects, ", ")
}

// IsDecided reports whether a finding is an exact conflict that an override or a precedence settles.
func IsDecided(finding *report.Finding) bool {
	return finding.Code == report.ModelConflictAdjudicated || finding.Code == report.MergeConflictAdjudicated
}
