package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// firstOrder improves on the order a model suggests by pulling together the
// blocks that one partition mentions. Each round moves every block to the mean
// of its partitions' centres, and the order with the least total spread wins.
func firstOrder(s *circuit.System) [][]circuit.Var {
	const rounds = 20
	edges := blockEdges(s)
	order := make([]int, len(s.Blocks))
	for i := range order {
		order[i] = i
	}
	best, leastSpread := order, math.MaxInt
	for range rounds + 1 {
		place := make([]int, len(order))
		for position, block := range order {
			place[block] = position
		}
		// Whole numbers keep the order the same on every machine.
		const unit = 1024
		spread, pull, degree := 0, make([]int, len(order)), make([]int, len(order))
		for _, edge := range edges {
			sum, low, high := 0, len(order), 0
			for _, block := range edge {
				sum, low, high = sum+place[block], min(low, place[block]), max(high, place[block])
			}
			spread += high - low
			for _, block := range edge {
				pull[block] += sum * unit / len(edge)
				degree[block]++
			}
		}
		if spread < leastSpread {
			best, leastSpread = order, spread
		}
		target := func(block int) int {
			if degree[block] == 0 {
				return place[block] * unit
			}
			return pull[block] / degree[block]
		}
		order = slices.Clone(order)
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(target(a), target(b)) })
	}
	blocks := make([][]circuit.Var, len(best))
	for position, block := range best {
		blocks[position] = s.Blocks[block]
	}
	return blocks
}

// blockEdges returns, for each partition that ties blocks together, those blocks.
func blockEdges(s *circuit.System) (edges [][]int) {
	blockOf := make([]int, s.Variables())
	for i, block := range s.Blocks {
		for _, v := range block {
			blockOf[v] = i
		}
	}
	for _, gate := range slices.Concat(s.Transition, s.Invariant) {
		var edge []int
		for _, v := range s.Circuit.Support(gate) {
			edge = append(edge, blockOf[v])
		}
		slices.Sort(edge)
		edge = slices.Compact(edge)
		if len(edge) > 1 {
			edges = append(edges, edge)
		}
	}
	return edges
}
