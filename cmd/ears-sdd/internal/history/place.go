package history

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// novelty ranks a requirement by how surely it has changed: a new sentence or a further copy of one, then a new model entry.
func (e *Earlier) novelty(now *report.Report) func(report.Related) int {
	type key struct{ feature, digest string }
	added, known := e.sentencesAdded(now), map[key]bool{}
	for _, feature := range e.Features {
		for digest := range strings.FieldsSeq(feature.Digests) {
			known[key{feature.Feature, digest}] = true
		}
	}
	return func(side report.Related) int {
		switch digest := side.Digest(); {
		case added[sentenceIn(side.Feature, digest)] > 0 && !known[key{side.Feature, digest}]:
			return 2
		case e.remodelled(side):
			return 1
		}
		return 0
	}
}

// placeOnChange moves a conflict to the requirement that changed, since review tools show only changed lines.
func placeOnChange(finding report.Finding, novelty func(report.Related) int) report.Finding {
	all, chosen := sides(&finding), 0
	for i, side := range all {
		if novelty(side) > novelty(all[chosen]) {
			chosen = i
		}
	}
	if chosen == 0 {
		return finding
	}
	c := *finding.Detail.Conflict
	all[0].Message = "the sentence of " + c.Requirements[0]
	all = swapped(all, chosen)
	rest := finding.Related[len(all)-1:]
	if c.Readings == nil {
		rest = swapped(rest, chosen)
	}
	c.Requirements, c.Effects = swapped(c.Requirements, chosen), swapped(c.Effects, chosen)
	c.Intents, c.Readings, c.Sides = swapped(c.Intents, chosen), swapped(c.Readings, chosen), swapped(c.Sides, chosen)
	if c.Clash != nil {
		c.Clash = &report.Clash{Effect: c.Clash.Effect, Demands: swapped(c.Clash.Demands, chosen)}
	}
	c.Overriding = slices.SortedFunc(slices.Values(c.Overriding), func(a, b string) int {
		return slices.Index(c.Requirements, a) - slices.Index(c.Requirements, b)
	})
	finding.Location, finding.Subject, finding.Related = all[0].Location, all[0].Subject, slices.Concat(all[1:], rest)
	finding.Detail.Conflict, finding.Detail.With, finding.Detail.WithFeature = &c, all[1].Requirement, all[1].Feature
	return finding
}

// swapped returns a copy in which the first item and another have changed places.
func swapped[Item any](items []Item, other int) []Item {
	items = slices.Clone(items)
	if other < len(items) {
		items[0], items[other] = items[other], items[0]
	}
	return items
}
