package format

import (
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// groupLimits keeps a huge group readable.
type groupLimits struct{ values, sentencesEach int }

var (
	listedLimits = groupLimits{values: 6, sentencesEach: 6}
	pageLimits   = groupLimits{values: 12, sentencesEach: 20}
)

const longestDemand = 200

// group is the conflicts of an item, arranged by what is demanded. The sentences of its lead come first.
type group struct {
	message string
	values  []demandedValue
	// leftOut counts the values past the limit, and is "" when there is none.
	leftOut string
}

// demandedValue is one demand on a group's effect, and who makes it.
type demandedValue struct {
	demand  string
	parties []party
	// leftOut counts the sentences past the limit, and is "" when there is none.
	leftOut string
}

// party is a requirement in a conflict.
type party struct {
	report.Related
	// name is its FEATURE:ID.
	name, intent string
	// entry is the place of its model entry, if it has one.
	entry *report.Location
	side  report.Side
	wins  bool
}

func partiesOf(finding *report.Finding) []party {
	detail, sides := finding.Detail.Conflict, sidesOf(finding)
	entries := slices.Clone(finding.Related[len(sides)-1:])
	parties := make([]party, len(sides))
	for i, side := range sides {
		own := party{Related: side, name: detail.Requirements[i], intent: detail.Intents[i]}
		outranks := detail.Winner != "" && own.intent == detail.Winner
		own.wins = IsDecided(finding) && (outranks || slices.Contains(detail.Overriding, own.name))
		// In a guess only some have an entry, and a comparison may have put the sides in another order.
		isOwn := func(e report.Related) bool { return e.Feature == side.Feature && e.Requirement == side.Requirement }
		if found := slices.IndexFunc(entries, isOwn); found >= 0 {
			own.entry = new(entries[found].Location)
			entries = slices.Delete(entries, found, found+1)
		}
		if detail.Sides != nil {
			own.side = detail.Sides[i]
		}
		parties[i] = own
	}
	return parties
}

func (p party) title() string { return p.Requirement + " of " + p.Feature }

func (p party) entryTitle() string {
	if p.entry == nil {
		return "the entry of " + p.title()
	}
	return fmt.Sprintf("entry %s (%s:%d)", p.Requirement, p.entry.Path, p.side.EntryLine)
}

// goesWith reports whether retiring another requirement retires this one.
func (p party) goesWith(other party) bool {
	return p.name == other.name || p.Feature == other.Feature && p.side.Owner == other.Requirement
}

func newGroup(conflicts item, limits groupLimits) group {
	values, requirements := valuesOf(conflicts)
	g := group{values: values[:min(len(values), limits.values)]}
	g.message = fmt.Sprintf("%s on `%s`, in %d conflicts",
		Counted(requirements, "requirement disagrees with itself", "requirements disagree"),
		shorten(conflicts.lead().Detail.Clash.Effect, longestDemand), len(conflicts))
	if IsDecided(conflicts.lead()) {
		g.message += "; each is decided"
	}
	for i, value := range g.values {
		if extra := len(value.parties) - limits.sentencesEach; extra > 0 {
			g.values[i].parties = value.parties[:limits.sentencesEach]
			g.values[i].leftOut = "and " + Counted(extra, "more sentence", "more sentences") + inTheJSON
		}
	}
	if rest := values[len(g.values):]; len(rest) > 0 {
		g.leftOut = "and " + Counted(len(rest), "more value", "more values") + inTheJSON
	}
	return g
}

const inTheJSON = ", which the JSON report has"

// valuesOf keeps the order in which the conflicts name them. A party wins if it wins any of its conflicts.
func valuesOf(conflicts item) (values []demandedValue, requirements int) {
	type key struct{ demand, name string }
	var demands, names numbering[string]
	places := map[key]int{}
	for _, finding := range conflicts {
		for i, own := range partiesOf(finding) {
			demand := finding.Detail.Clash.Demands[i]
			number := demands.of(demand)
			if number == len(values) {
				values = append(values, demandedValue{demand: shorten(demand, longestDemand)})
			}
			names.of(own.name)
			value := &values[number]
			place, seen := places[key{demand, own.name}]
			switch {
			case !seen:
				places[key{demand, own.name}] = len(value.parties)
				value.parties = append(value.parties, own)
			case own.wins:
				value.parties[place].wins = true
			}
		}
	}
	return values, len(names.values)
}

// whoApplies says of which requirements a group's witness is.
func whoApplies(finding *report.Finding) string {
	var names []string
	for _, own := range partiesOf(finding) {
		names = append(names, own.title())
	}
	return joinWithAnd(names) + " apply together"
}
