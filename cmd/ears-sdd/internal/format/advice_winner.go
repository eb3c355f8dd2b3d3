package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// mostSettled bounds the conflicts that one answer takes on, so that what it gives to paste is short and whole.
const mostSettled = 16

// win is one conflict, as it would be if one of its requirements won.
type win struct {
	winner party
	losers []party
	// effects is what a precedence entry must cover to count.
	effects []string
}

// winOf has no losers where a requirement contradicts itself: its clauses never give way to each other.
func winOf(finding *report.Finding, side int) win {
	parties := partiesOf(finding)
	winner := parties[side]
	losers := slices.DeleteFunc(parties, func(own party) bool { return own.name == winner.name })
	return win{winner, losers, finding.Detail.EffectsNamed}
}

// byWinning has an answer for each requirement of a lone conflict, or for each value of a group.
func byWinning(conflicts item, home product) (answers []answer) {
	lead := conflicts.lead()
	if conflicts.isGroup() && !isDecidedBothWays(lead) {
		return byValue(conflicts, home)
	}
	for side, name := range lead.Detail.Requirements {
		w := winOf(lead, side)
		if len(w.losers) == 0 || slices.Index(lead.Detail.Requirements, name) < side {
			continue
		}
		var steps []step
		switch {
		case isDecidedBothWays(lead):
			steps = undoOneWay(w, home)
		case lead.Code == report.ProseConflict && w.winner.entry == nil:
			steps = reword(w)
		default:
			steps = stepsToWin([]win{w}, home)
		}
		if steps != nil {
			outcome := fmt.Sprintf("%s wins, so `%s` holds.", w.winner.title(), shorten(demandOf(lead, side), longestDemand))
			answers = append(answers, answer{outcome + share(1, conflicts), steps})
		}
	}
	return answers
}

func demandOf(finding *report.Finding, side int) string {
	if clash := finding.Detail.Clash; clash != nil {
		return clash.Demands[side]
	}
	return finding.Detail.Effects[side]
}

func byValue(conflicts item, home product) (answers []answer) {
	var demands numbering[string]
	for _, finding := range conflicts {
		for _, demand := range finding.Detail.Clash.Demands {
			demands.of(demand)
		}
	}
	for _, demand := range demands.values[:min(len(demands.values), listedLimits.values)] {
		wins := winsOf(demand, conflicts)
		if wins == nil {
			continue
		}
		settle := stepsToWin
		// A ranking could also decide the rest of the group, in ways that the outcome does not tell.
		if len(wins) < len(conflicts) {
			settle = override
		}
		outcome := "`" + shorten(demand, longestDemand) + "` wins, so the sentences that demand it hold."
		answers = append(answers, answer{outcome + share(len(wins), conflicts), settle(wins, home)})
	}
	return answers
}

// winsOf returns the conflicts that a demand can win together. No requirement both wins and loses in them.
func winsOf(demand string, conflicts item) (wins []win) {
	won, lost := map[string]bool{}, map[string]bool{}
	for _, finding := range conflicts {
		side := slices.Index(finding.Detail.Clash.Demands, demand)
		if side < 0 || isDecidedBothWays(finding) || len(wins) == mostSettled {
			continue
		}
		w := winOf(finding, side)
		hasWon := func(own party) bool { return won[own.name] }
		if len(w.losers) == 0 || lost[w.winner.name] || slices.ContainsFunc(w.losers, hasWon) {
			continue
		}
		wins, won[w.winner.name] = append(wins, w), true
		for _, loser := range w.losers {
			lost[loser.name] = true
		}
	}
	return wins
}

// stepsToWin ranks intentions where that is sure to bring no error, and otherwise names the exceptions.
func stepsToWin(wins []win, home product) []step {
	for _, w := range wins {
		isNoRival := func(loser party) bool { return !loser.side.Rankable || loser.intent == w.winner.intent }
		if !w.winner.side.Rankable || w.winner.intent != wins[0].winner.intent ||
			len(w.winner.side.Under) > 0 || slices.ContainsFunc(w.losers, isNoRival) {
			return override(wins, home)
		}
	}
	return rank(wins, home)
}

// rank puts the winner's intention over every other, since only one that outranks them all decides.
func rank(wins []win, home product) []step {
	type entry struct{ under, effects string }
	var entries numbering[entry]
	for _, w := range wins {
		for _, loser := range w.losers {
			entries.of(entry{loser.intent, tomlList(w.effects)})
		}
	}
	var paste []string
	for _, e := range entries.values {
		paste = append(paste, "[[precedence]]",
			"over = "+tomlString(wins[0].winner.intent), "under = "+tomlString(e.under), "effects = "+e.effects)
	}
	return []step{{words: "Add to " + home.intentionsFile(), paste: paste}}
}

// override names requirements and not the effect. That settles a conflict whatever else it clashes on,
// and decides none that the reader has not seen.
func override(wins []win, home product) (steps []step) {
	var winners, losers []party
	unnamed := map[string][]string{}
	for _, w := range wins {
		name := w.winner.name
		losers = append(losers, w.losers...)
		if !slices.ContainsFunc(winners, func(own party) bool { return own.name == name }) {
			winners = append(winners, w.winner)
		}
		for _, loser := range w.losers {
			// Two requirements that name each other decide nothing.
			if slices.Contains(loser.side.Overrides, name) {
				words := "Take " + w.winner.title() + " out of the `overrides` of " + loser.entryTitle()
				steps = append(steps, step{words: words})
			}
			if !slices.Contains(w.winner.side.Overrides, loser.name) && !slices.Contains(unnamed[name], loser.name) {
				unnamed[name] = append(unnamed[name], loser.name)
			}
		}
	}
	for _, winner := range winners {
		if names := unnamed[winner.name]; names != nil {
			steps = append(steps, addOverrides(winner, home.list(names)))
		}
	}
	return syncFirst(steps, slices.Concat(winners, losers)...)
}

// addOverrides extends a list that is there already, since TOML refuses a second key of one name.
func addOverrides(winner party, list string) step {
	if winner.side.HasOverrides {
		items := list[1:len(list)-1] + ","
		return step{words: "Put first in the `overrides` of " + winner.entryTitle(), paste: []string{items}}
	}
	return step{words: "Add to " + winner.entryTitle(), paste: []string{"overrides = " + list}}
}

// reword is for a winner that has no model entry. One that always applies can only replace the others.
func reword(w win) (steps []step) {
	if w.winner.side.When == "true" {
		return nil
	}
	for _, loser := range w.losers {
		words := `Add "unless" and its condition to the sentence at ` + position(loser.Location)
		if loser.entry != nil {
			words += ", and to the guard of " + loser.entryTitle()
		}
		steps = append(steps, step{words: words})
	}
	return steps
}

// isDecidedBothWays is for overrides and precedence that point opposite ways, when there is nothing left to rank.
func isDecidedBothWays(finding *report.Finding) bool {
	unadjudicated := finding.Code == report.ModelConflictUnadjudicated || finding.Code == report.MergeConflictUnadjudicated
	return unadjudicated && finding.Detail.DeclarePrecedenceBetween == nil
}

// undoOneWay removes whichever of the override and the precedence stands against the winner.
func undoOneWay(w win, home product) (steps []step) {
	if under := w.winner.side.Under; len(under) > 0 {
		if len(w.winner.side.Overrides) == 0 {
			return nil
		}
		return []step{{words: fmt.Sprintf("Drop the precedence in %s that puts `%s` over `%s`",
			home.intentionsFile(), strings.Join(under, "` and `"), w.winner.intent)}}
	}
	for _, loser := range w.losers {
		if len(loser.side.Overrides) > 0 {
			steps = append(steps, step{words: "Drop the override that opposes it from " + loser.entryTitle()})
		}
	}
	return steps
}
