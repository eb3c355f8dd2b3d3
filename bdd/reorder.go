package bdd

import (
	"cmp"
	"iter"
	"slices"
)

// A block is given up on in one direction once the nodes have grown by this fraction.
const growthDivisor = 5

// Reorder collects like [Manager.Collect], and then sifts: it moves each block
// of variables in turn to the place that leaves the fewest nodes. The roots keep
// their Refs and their meanings.
//
// It takes about the given number of steps at most, and never fails for want of
// them: it stops at an order no worse than the one it found.
func (m *Manager) Reorder(roots iter.Seq[Ref], steps uint64) {
	m.Collect(roots)
	s := sifter{swapper: newSwapper(m, roots), blocks: slices.Clone(m.order.blocks)}
	steps = min(steps, m.stepLimit-m.steps)

	largestFirst := slices.Clone(s.blocks)
	slices.SortStableFunc(largestFirst, func(a, b []Var) int { return cmp.Compare(s.nodesAt(b), s.nodesAt(a)) })
	for _, block := range largestFirst {
		if s.steps() < steps && s.nodesAt(block) > 0 {
			s.sift(slices.IndexFunc(s.blocks, func(b []Var) bool { return b[0] == block[0] }), steps)
		}
	}
	m.steps += min(s.steps(), steps)
	m.order.set(s.blocks)
	s.finish()
}

type sifter struct {
	*swapper
	blocks [][]Var
}

func (s *sifter) nodesAt(block []Var) (count int) {
	for _, v := range block {
		count += s.tables[v].count
	}
	return count
}

func (s *sifter) sift(start int, steps uint64) {
	at, best, fewest := start, start, s.live
	move := func(direction int) {
		s.exchange(min(at, at+direction))
		at += direction
	}
	nearerEnd := 1
	if start < len(s.blocks)/2 {
		nearerEnd = -1
	}
	for _, direction := range []int{nearerEnd, -nearerEnd} {
		for 0 <= at+direction && at+direction < len(s.blocks) && s.steps() < steps {
			// The way back to the start is known, so growth there is no reason to stop.
			if explores := (at-start)*direction >= 0; explores && (s.live > fewest+fewest/growthDivisor || s.live > maxSlots/4) {
				break
			}
			move(direction)
			if s.live < fewest {
				best, fewest = at, s.live
			}
		}
	}
	for at != best {
		move(cmp.Compare(best, at))
	}
}

// exchange swaps the block at the given position with the one below it.
func (s *sifter) exchange(position int) {
	upper, lower := s.blocks[position], s.blocks[position+1]
	for _, x := range slices.Backward(upper) {
		for _, y := range lower {
			s.swap(x, y)
		}
	}
	s.blocks[position], s.blocks[position+1] = lower, upper
}
