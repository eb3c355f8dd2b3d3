package search

import (
	"cmp"
	"slices"
)

// Version says which rules a rule is never in force with, because an open change puts one in the other's place.
// An index node has what all the rules below it share.
type Version struct {
	// Change is the open change that brings the rule, or "".
	Change string
	// ReplacedBy holds the open changes that take it away, in byte order.
	ReplacedBy []string
}

func (v Version) excludes(other Version) bool { return v.replaces(other) || other.replaces(v) }

func (v Version) replaces(other Version) bool {
	return v.Change != "" && slices.Contains(other.ReplacedBy, v.Change)
}

func (v Version) sharedWith(other Version) (shared Version) {
	if v.Change == other.Change {
		shared.Change = v.Change
	}
	for _, change := range v.ReplacedBy {
		if slices.Contains(other.ReplacedBy, change) {
			shared.ReplacedBy = append(shared.ReplacedBy, change)
		}
	}
	return shared
}

// compare puts equal versions together, so that a search passes over all that a change replaces at a few nodes.
func (v Version) compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Change, other.Change), slices.Compare(v.ReplacedBy, other.ReplacedBy))
}

// passedOver is the members that a descent does not want: some ranks, and those never in force with the askers.
type passedOver struct {
	Ranks
	askers []*member
}

func passOver(ranks Ranks, askers ...*member) passedOver { return passedOver{ranks, askers} }

func (p passedOver) holds(node *index) bool {
	return p.covers(node.ranks) ||
		slices.ContainsFunc(p.askers, func(m *member) bool { return m.Version.excludes(node.version) })
}
