package search

import (
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
)

// BudgetEveryPair refuses each pair of a component whose terms, cut as the whole component cuts them, have
// too many states, whatever its effects. That takes the place of whatever else was found about the pair.
// A rule that is settled, by rank, is in no pair.
func (s *Settings) BudgetEveryPair(features [][]*Rule, states uint64, settled []bool, outcomes []Outcome) []Outcome {
	b := pairBudget{Settings: s, allowed: float64(states), settled: settled}
	for _, rules := range features {
		b.check(rules, false)
	}
	b.check(slices.Concat(features...), true)

	refused := map[[2]*Rule]bool{}
	for _, o := range b.refusals {
		refused[[2]*Rule{o.First, o.Second}], refused[[2]*Rule{o.Second, o.First}] = true, true
	}
	isRefused := func(o Outcome) bool { return o.More == nil && refused[[2]*Rule{o.First, o.Second}] }
	return append(b.refusals, slices.DeleteFunc(outcomes, isRefused)...)
}

type pairBudget struct {
	*Settings
	allowed  float64
	settled  []bool
	refusals []Outcome
}

func (b *pairBudget) check(rules []*Rule, merge bool) {
	// A rule that names no term is in every component.
	var naming, everywhere []*Rule
	for _, rule := range rules {
		if len(guard.Finitize(rule.Guard)) > 0 {
			naming = append(naming, rule)
		} else {
			everywhere = append(everywhere, rule)
		}
	}
	components, _ := b.components(naming, clashesAmong(naming, b.Demands.Declared))
	for _, component := range components {
		cells := cellCounts{}
		for _, block := range guard.Finitize(Guards(component...)...) {
			cells[block.Term] = block.Cells()
		}
		component = slices.DeleteFunc(component, func(r *Rule) bool { return b.settled[r.Rank] })
		largest := 1.0
		for _, rule := range component {
			largest = max(largest, cells.states(rule.Guard))
		}
		if largest > b.allowed && !b.full() {
			component = slices.SortedFunc(slices.Values(slices.Concat(component, everywhere)), ByRank)
		}
		for i, first := range component {
			if cells.states(first.Guard)*largest <= b.allowed || b.full() {
				continue
			}
			for _, second := range component[i+1:] {
				inScope := merge == (first.Feature != second.Feature)
				if inScope && !b.full() && cells.states(first.Guard, second.Guard) > b.allowed {
					b.refusals = append(b.refusals, Outcome{Kind: TooManyStates, First: first, Second: second})
				}
			}
		}
	}
}

func (b *pairBudget) full() bool { return len(b.refusals) > b.Cap }

type cellCounts map[guard.Term]int

// states is exact up to 2^53, and rounds alike on every machine beyond that.
func (cells cellCounts) states(guards ...*guard.Guard) float64 {
	states := 1.0
	for _, block := range guard.Finitize(guards...) {
		states = min(states*float64(cells[block.Term]), math.MaxUint64)
	}
	return states
}
