package history

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// followMoves matches by sentences and demands the conflicts whose fingerprint changed though their rules did not:
// a sentence went to another feature, or a rule took the number of a twin that went.
func (e *Earlier) followMoves(now *report.Report, counterparts []*report.Finding) {
	settled, prints := map[*report.Finding]bool{}, map[string]bool{}
	var unsettled []int
	for i, old := range counterparts {
		switch finding := &now.Findings[i]; {
		case finding.Detail.Conflict == nil:
		case old != nil && keyOf(old, wording) == keyOf(finding, wording):
			settled[old] = true
		default:
			unsettled = append(unsettled, i)
		}
	}
	if unsettled == nil {
		return
	}
	candidates := map[string][]*report.Finding{}
	for i := range e.Findings {
		old := &e.Findings[i]
		prints[old.Fingerprint] = true
		if old.Detail.Conflict != nil && !settled[old] {
			candidates[substance(old)] = append(candidates[substance(old)], old)
		}
	}
	hasLeft := e.departures(now)
	takers := map[*report.Finding]int{}
	for _, i := range unsettled {
		finding := &now.Findings[i]
		key := substance(finding)
		found := slices.IndexFunc(candidates[key], func(old *report.Finding) bool {
			gone := sidesMissingFrom(finding, old)
			if len(gone) == 0 {
				// With an unknown fingerprint, it is a guard that changed.
				return prints[finding.Fingerprint]
			}
			return !slices.ContainsFunc(gone, func(side report.Related) bool { return !hasLeft(side) })
		})
		if found >= 0 {
			counterparts[i] = candidates[key][found]
			takers[counterparts[i]] = i
			candidates[key] = slices.Delete(candidates[key], found, found+1)
		}
	}
	for _, i := range unsettled {
		if taker, taken := takers[counterparts[i]]; taken && taker != i {
			counterparts[i] = nil
		}
	}
}

// substance is the same for conflicts of one kind among the same sentences with the same demands, in any features.
func substance(finding *report.Finding) string {
	var parts []string
	for i, side := range sides(finding) {
		if effects := finding.Detail.Effects; i < len(effects) {
			parts = append(parts, side.Sentence+"\x00"+effects[i])
		}
	}
	slices.Sort(parts)
	return strconv.FormatBool(finding.Code == report.ProseConflict) + strings.Join(parts, "\x00")
}

// sidesMissingFrom returns the sides of an old conflict that a new one does not have in the same feature.
func sidesMissingFrom(finding, old *report.Finding) []report.Related {
	missing := sides(old)
	for _, side := range sides(finding) {
		same := func(other report.Related) bool {
			return other.Feature == side.Feature && other.Sentence == side.Sentence
		}
		if i := slices.IndexFunc(missing, same); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		}
	}
	return missing
}

// departures tells whether a sentence has left its feature, which sets a move apart from a copy.
// Of a feature that is out of scope, that is not known.
func (e *Earlier) departures(now *report.Report) func(report.Related) bool {
	added, inScope := e.sentencesAdded(now), map[string]bool{}
	for _, feature := range now.Features {
		inScope[feature.Feature] = true
	}
	return func(side report.Related) bool {
		known := inScope[side.Feature] || now.Provenance.Scope.Source == report.FromGlob
		return known && added[sentenceIn(side.Feature, side.Digest())] < 0
	}
}

// placedSentence is the digest of a sentence, without that of its id, in a feature.
type placedSentence struct{ feature, digest string }

func sentenceIn(feature, digest string) placedSentence {
	sentence, _, _ := strings.Cut(digest, ".")
	return placedSentence{feature, sentence}
}

// sentencesAdded counts how many more copies of each sentence its feature has now.
func (e *Earlier) sentencesAdded(now *report.Report) map[placedSentence]int {
	added := map[placedSentence]int{}
	count := func(features []report.Feature, sign int) {
		for _, feature := range features {
			for digest := range strings.FieldsSeq(feature.Digests) {
				added[sentenceIn(feature.Feature, digest)] += sign
			}
		}
	}
	count(e.Features, -1)
	count(now.Features, 1)
	return added
}
