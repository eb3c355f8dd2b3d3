package smv

import (
	"fmt"
	"slices"
)

// tieGraph says which variables are mentioned together. It refers to them by their position in uses.
type tieGraph struct {
	// uses is in the order of declaration.
	uses []use
	// ties holds each set of variables once, and tiesOf the positions of those that each variable is in.
	ties, tiesOf [][]int
}

func newTieGraph(ties [][]use) *tieGraph {
	g := &tieGraph{uses: slices.Concat(ties...)}
	slices.SortFunc(g.uses, compareUses)
	g.uses = slices.Compact(g.uses)
	g.tiesOf = make([][]int, len(g.uses))
	seen := map[string]bool{}
	for _, tie := range ties {
		members := make([]int, len(tie))
		for i, u := range tie {
			members[i], _ = slices.BinarySearchFunc(g.uses, u, compareUses)
		}
		key := fmt.Sprint(members)
		if seen[key] {
			continue
		}
		for _, member := range members {
			g.tiesOf[member] = append(g.tiesOf[member], len(g.ties))
		}
		seen[key], g.ties = true, append(g.ties, members)
	}
	return g
}

func (g *tieGraph) size() (members int) {
	for _, tie := range g.ties {
		members += len(tie)
	}
	return members
}

func (g *tieGraph) declared() []int {
	order := make([]int, len(g.uses))
	for i := range order {
		order[i] = i
	}
	return order
}

func (g *tieGraph) bits(member int) int { return len(g.uses[member].variable.current) }

// width returns the most bits that lie above some place in an order and are tied to a variable below it.
// A diagram in that order has at most two to that power of nodes at the place.
func (g *tieGraph) width(order []int) (widest int) {
	places := make([]int, len(order))
	for place, member := range order {
		places[member] = place
	}
	neededUntil := slices.Clone(places)
	for _, tie := range g.ties {
		last := places[slices.MaxFunc(tie, func(a, b int) int { return places[a] - places[b] })]
		for _, member := range tie {
			neededUntil[member] = max(neededUntil[member], last)
		}
	}
	open, closing := 0, make([]int, len(order))
	for place, member := range order {
		closing[neededUntil[member]] += g.bits(member)
		open += g.bits(member) - closing[place]
		widest = max(widest, open)
	}
	return widest
}

// narrowOrder returns the declared order, unless one that is clearly narrower is found.
func (g *tieGraph) narrowOrder() []int {
	greedy, declared := g.greedyOrder(), g.declared()
	if 5*g.width(greedy) <= 4*g.width(declared) {
		return greedy
	}
	return declared
}

// greedyOrder takes next the variable that does most to finish those already taken, and opens the fewest new ties.
func (g *tieGraph) greedyOrder() (order []int) {
	const whole = 720 // whole numbers keep the order the same everywhere
	taken, missing, open := make([]bool, len(g.uses)), make([]int, len(g.ties)), make([]int, len(g.uses))
	for i, tie := range g.ties {
		missing[i] = len(tie)
	}
	for member, ties := range g.tiesOf {
		open[member] = len(ties)
	}
	for range g.uses {
		gains, finishes := make([]int, len(g.uses)), make([]int, len(g.uses))
		for i, tie := range g.ties {
			share := 0
			for _, member := range tie {
				if taken[member] && missing[i] > 0 {
					share += whole * g.bits(member) / (open[member] * missing[i])
				}
			}
			for _, member := range tie {
				gains[member] += share
				if missing[i] == 1 {
					finishes[member]++
				}
			}
		}
		best := -1
		for member := range g.uses {
			if left := open[member] - finishes[member]; left > 0 {
				gains[member] -= whole*g.bits(member) + left
			}
			if !taken[member] && (best < 0 || gains[member] > gains[best]) {
				best = member
			}
		}
		taken[best], order = true, append(order, best)
		for _, i := range g.tiesOf[best] {
			missing[i]--
			if missing[i] == 0 {
				for _, member := range g.ties[i] {
					open[member]--
				}
			}
		}
	}
	return order
}
