package fsm

import "slices"

const none State = -1

// fairComponents gives each state of a set one state of its strongly connected
// component, if that has a cycle and meets every justice constraint, or else none.
//
// It is Kosaraju's method with explicit stacks, since a path may be as long as the graph.
func (l *labeller) fairComponents(within marking) []State {
	component, unplaced := make([]State, l.States()), slices.Clone(within)
	for state := range component {
		component[state] = none
	}
	var members []State
	for _, root := range slices.Backward(l.byFinishingTime(within)) {
		if !unplaced[root] {
			continue
		}
		members, unplaced[root] = append(members[:0], root), false
		for i := 0; i < len(members); i++ {
			for _, earlier := range l.predecessors[members[i]] {
				if unplaced[earlier] {
					members, unplaced[earlier] = append(members, earlier), false
				}
			}
		}
		misses := func(justice marking) bool {
			return !slices.ContainsFunc(members, func(s State) bool { return justice[s] })
		}
		if cyclic := len(members) > 1 || slices.Contains(l.successors[root], root); cyclic && !slices.ContainsFunc(l.justice, misses) {
			for _, member := range members {
				component[member] = root
			}
		}
	}
	return component
}

func (l *labeller) byFinishingTime(within marking) []State {
	type frame struct{ state, arcsTaken State }
	finished, unseen := make([]State, 0, l.States()), slices.Clone(within)
	var stack []frame
	for root := range State(l.States()) {
		if unseen[root] {
			stack, unseen[root] = append(stack, frame{state: root}), false
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if int(top.arcsTaken) == len(l.successors[top.state]) {
				finished, stack = append(finished, top.state), stack[:len(stack)-1]
				continue
			}
			next := l.successors[top.state][top.arcsTaken]
			top.arcsTaken++
			if unseen[next] {
				stack, unseen[next] = append(stack, frame{state: next}), false
			}
		}
	}
	return finished
}
