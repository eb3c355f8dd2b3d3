package history

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// match returns the earlier finding that each finding repeats, or nil.
func (e *Earlier) match(now *report.Report) []*report.Finding {
	byFingerprint := make(map[string]*report.Finding, len(e.Findings))
	for i := range e.Findings {
		byFingerprint[e.Findings[i].Fingerprint] = &e.Findings[i]
	}
	counterparts := make([]*report.Finding, len(now.Findings))
	for i, finding := range now.Findings {
		counterparts[i] = byFingerprint[finding.Fingerprint]
	}
	untangleTwins(now.Findings, counterparts, wording)
	wordingAndID := func(side report.Related) string { return wording(side) + "\x00" + side.Requirement }
	untangleTwins(now.Findings, counterparts, wordingAndID)
	e.followRenames(now, counterparts)
	e.followMoves(now, counterparts)
	return counterparts
}

func wording(side report.Related) string { return side.Feature + "\x00" + side.Sentence }

// keyOf is the same for two findings whose requirements are described alike, in any order.
func keyOf(finding *report.Finding, describe func(report.Related) string) string {
	var parts []string
	for _, side := range sides(finding) {
		parts = append(parts, describe(side))
	}
	slices.Sort(parts)
	return strings.Join(parts, "\x00")
}

// untangleTwins is for conflicts with equal guards and effects. They are only
// numbered apart, so a new one can take an old one's fingerprint.
func untangleTwins(findings []report.Finding, counterparts []*report.Finding, describe func(report.Related) string) {
	holders := map[string]int{}
	for i, old := range counterparts {
		if old != nil && old.Detail.Conflict != nil && keyOf(old, describe) != keyOf(&findings[i], describe) {
			holders[keyOf(old, describe)] = i
		}
	}
	original := slices.Clone(counterparts)
	for i := 0; i < len(findings) && len(holders) > 0; i++ {
		key := keyOf(&findings[i], describe)
		if holder, found := holders[key]; found && findings[i].Detail.Conflict != nil {
			if counterparts[holder] == original[holder] {
				counterparts[holder] = nil
			}
			counterparts[i] = original[holder]
			delete(holders, key)
		}
	}
}

// followRenames matches by code and sentences the findings of a feature that is gone,
// since a fingerprint holds the feature's name.
func (e *Earlier) followRenames(now *report.Report, counterparts []*report.Finding) {
	if now.Provenance.Scope.Source != report.FromGlob {
		return
	}
	present := map[string]bool{"": true}
	for _, feature := range now.Features {
		present[feature.Feature] = true
	}
	key := func(f *report.Finding) string {
		return string(f.Code) + keyOf(f, func(side report.Related) string { return side.Sentence })
	}
	isGone := func(side report.Related) bool { return !present[side.Feature] }
	orphans := map[string][]*report.Finding{}
	for i := range e.Findings {
		if old := &e.Findings[i]; slices.ContainsFunc(sides(old), isGone) {
			orphans[key(old)] = append(orphans[key(old)], old)
		}
	}
	for i := 0; i < len(counterparts) && len(orphans) > 0; i++ {
		if k := key(&now.Findings[i]); counterparts[i] == nil && len(orphans[k]) > 0 {
			counterparts[i], orphans[k] = orphans[k][0], orphans[k][1:]
		}
	}
}
