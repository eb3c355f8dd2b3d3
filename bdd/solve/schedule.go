package solve

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// clusterNodes is the size up to which partitions are conjoined in advance.
const clusterNodes = 5000

// schedule groups a system's partitions, and orders the groups for each direction.
func (e *engine) schedule(s *circuit.System) ctl.Schedule {
	groups := e.cluster(s.Transition, s.NextVars())
	supports := make([][]circuit.Var, len(groups))
	for i, group := range groups {
		gates := make([]circuit.Gate, len(group))
		for j, position := range group {
			gates[j] = s.Transition[position]
		}
		supports[i] = s.Circuit.Support(gates...)
	}
	return ctl.Schedule{
		Backward:  arrange(groups, supports, s.NextVars(), s.Inputs),
		Forward:   arrange(groups, supports, s.CurrentVars(), s.Inputs),
		Invariant: e.cluster(s.Invariant, s.CurrentVars()),
	}
}

// cluster joins neighbours, by the deepest of the key variables that each mentions, while they stay small.
// A gate over those alone goes by its highest, so that the lower ones are fully constrained before another comes in.
func (e *engine) cluster(gates []circuit.Gate, keys []circuit.Var) (groups [][]int) {
	order := e.kernel.Order()
	levels, isKey := make([]int, len(order)), make([]bool, len(order))
	for level, v := range order {
		levels[v] = level
	}
	for _, v := range keys {
		isKey[v] = true
	}
	positions, depths := make([]int, len(gates)), make([]int, len(gates))
	for i, gate := range gates {
		positions[i] = i
		var keyLevels []int
		support := e.circuit.Support(gate)
		for _, v := range support {
			if isKey[v] {
				keyLevels = append(keyLevels, levels[v])
			}
		}
		switch len(keyLevels) {
		case 0:
		case len(support):
			depths[i] = slices.Min(keyLevels)
		default:
			depths[i] = slices.Max(keyLevels)
		}
		e.acquire(gate)
	}
	slices.SortStableFunc(positions, func(a, b int) int { return cmp.Compare(depths[b], depths[a]) })

	// This works on diagrams and adds no gate, so the circuit is the same for one who is only told the schedule.
	const stepsPerNode = 20
	e.loose = []bdd.Ref{bdd.True} // the last group's conjunction
	for _, position := range positions {
		e.tidy()
		part, small := e.take(gates[position]), false
		_ = e.kernel.Within(stepsPerNode*clusterNodes, func() { // running out means that it is not small
			e.loose[0] = e.kernel.And(e.loose[0], part)
			small = e.kernel.Size(e.loose[0], clusterNodes) < clusterNodes
		})
		if !small || groups == nil {
			e.loose[0], groups = part, append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], position)
	}
	e.loose = nil
	return groups
}

// arrange orders groups greedily, so that the product in hand depends on few
// variables: next comes the one that lets most go and brings in fewest.
func arrange(groups [][]int, supports [][]circuit.Var, source, inputs []circuit.Var) [][]int {
	quantified, present, users := map[circuit.Var]bool{}, map[circuit.Var]bool{}, map[circuit.Var]int{}
	for _, v := range source {
		quantified[v], present[v] = true, true
	}
	for _, v := range inputs {
		quantified[v] = true
	}
	remaining := make([]int, len(groups))
	for i, support := range supports {
		remaining[i] = i
		for _, v := range support {
			users[v]++
		}
	}
	// A variable counts for more the fewer groups still need it. Whole numbers keep the order the same everywhere.
	const whole = 720
	gain := func(group int) (total int) {
		for _, v := range supports[group] {
			if quantified[v] {
				total += whole / users[v]
			}
			if !present[v] {
				total -= whole
			}
		}
		return total
	}

	const lookAhead = 200
	var arranged [][]int
	for len(remaining) > 0 {
		best, bestGain := 0, gain(remaining[0])
		for i, group := range remaining[:min(len(remaining), lookAhead)] {
			if g := gain(group); g > bestGain {
				best, bestGain = i, g
			}
		}
		for _, v := range supports[remaining[best]] {
			users[v]--
			present[v] = true
		}
		arranged, remaining = append(arranged, groups[remaining[best]]), slices.Delete(remaining, best, best+1)
	}
	return arranged
}
