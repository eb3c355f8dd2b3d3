package intentions

import (
	"cmp"
	"slices"
)

// Overrides is what a requirement says it is a deliberate exception to.
type Overrides struct {
	// Effects has each pattern replaced by the effects that it matches, and Requirements
	// holds each as FEATURE:ID. Both are in byte order.
	Effects      []Effect
	Requirements []string
}

// Party is one side of a conflict.
type Party struct {
	// Requirement is FEATURE:ID. Two clauses of one requirement are two parties.
	Requirement string
	Intent      ID
	Overrides   Overrides
}

// GivesWay reports whether a part of the party's demand, which names the given effects, yields to another party.
func (p Party) GivesWay(part []Effect, to Party) bool {
	if p.Requirement == to.Requirement {
		return false
	}
	if has(to.Overrides.Requirements, p.Requirement) && !has(p.Overrides.Requirements, to.Requirement) {
		return true
	}
	return slices.ContainsFunc(part, func(effect Effect) bool {
		return has(to.Overrides.Effects, effect) && !has(p.Overrides.Effects, effect)
	})
}

func has[T cmp.Ordered](sorted []T, element T) bool {
	_, found := slices.BinarySearch(sorted, element)
	return found
}

// Ruling is what overrides and precedence together make of a conflict.
type Ruling struct {
	Verdict Verdict
	// Winner is the intention that outranks all the others, if one does.
	Winner ID
	// Overriding lists the requirements that some part gave way to, if that ends the clash.
	// The verdict is then [Adjudicated], or [Unadjudicated] when the winner's side is one that gave way.
	Overriding []string
}

// Decide rules on a conflict. givesWay tells whether some part of the party at a position gives way to
// another, and restCanBeMet whether the parts that give way to nobody can all be met.
func (r *Ranking) Decide(parties []Party, givesWay func(party int, to Party) bool, restCanBeMet func() bool) Ruling {
	intents := make([]ID, len(parties))
	for i, party := range parties {
		intents[i] = party.Intent
	}
	verdict, winner := r.Classify(intents...)

	var overriding []string
	opposed := false
	for _, exception := range parties {
		for i, party := range parties {
			if !givesWay(i, exception) {
				continue
			}
			if !slices.Contains(overriding, exception.Requirement) {
				overriding = append(overriding, exception.Requirement)
			}
			opposed = opposed || verdict == Adjudicated && party.Intent == winner && exception.Intent != winner
		}
	}
	switch {
	case overriding == nil || !restCanBeMet():
		return Ruling{Verdict: verdict, Winner: winner}
	case opposed:
		return Ruling{Unadjudicated, winner, overriding}
	}
	return Ruling{Adjudicated, winner, overriding}
}
