package bdd

import (
	"iter"
	"math/bits"
)

// swapper exchanges neighbouring variables in place. That needs reference
// counts and a table for each variable, which would slow every other operation,
// so they exist only while reordering. Meanwhile a node's level field holds its variable.
type swapper struct {
	*Manager
	links  []link // by node
	tables []subtable
	moving []uint32
	visits uint64
}

type link struct {
	next uint32 // in the bucket
	uses uint32
}

type subtable struct {
	buckets []uint32
	count   int
}

// visitsPerStep makes a step of reordering take about as long as any other.
const visitsPerStep = 4

func (s *swapper) steps() uint64 { return s.visits / visitsPerStep }

func newSwapper(m *Manager, roots iter.Seq[Ref]) *swapper {
	s := &swapper{Manager: m, links: make([]link, len(m.nodes)), tables: make([]subtable, len(m.order.vars))}
	for root := range roots {
		s.links[root.index()].uses++
	}
	for index := uint32(1); int(index) < len(m.nodes); index++ {
		n := &m.nodes[index]
		if n.level == freeLevel {
			continue
		}
		n.level = level(m.order.varAt(n.level))
		for int(n.level) >= len(s.tables) {
			s.tables = append(s.tables, subtable{})
		}
		s.links[n.low.index()].uses++
		s.links[n.high.index()].uses++
		s.insert(index)
	}
	return s
}

// finish returns the nodes to the manager's own form, under its new order.
func (s *swapper) finish() {
	for index := 1; index < len(s.nodes); index++ {
		if n := &s.nodes[index]; n.level != freeLevel {
			n.level = s.order.levelOf(Var(n.level))
		}
	}
	for len(s.slots) < 2*len(s.nodes) {
		s.slots = make([]slot, 2*len(s.slots))
	}
	clear(s.slots)
	s.fillSlots()
	clear(s.cache)
}

func (t *subtable) bucket(low, high Ref) *uint32 {
	return &t.buckets[(uint64(low)<<32|uint64(high))*0x9e3779b97f4a7c15>>32&uint64(len(t.buckets)-1)]
}

func (s *swapper) insert(index uint32) {
	n := s.nodes[index]
	t := &s.tables[n.level]
	t.count++
	if t.count > len(t.buckets) {
		s.resize(t)
	}
	head := t.bucket(n.low, n.high)
	s.links[index].next, *head = *head, index
}

func (s *swapper) resize(t *subtable) {
	old := t.buckets
	t.buckets = make([]uint32, 1<<bits.Len(uint(t.count+1)))
	for _, index := range old {
		for index != 0 {
			next, head := s.links[index].next, t.bucket(s.nodes[index].low, s.nodes[index].high)
			s.links[index].next, *head = *head, index
			index = next
		}
	}
}

// swap moves x below y, which must lie directly under it. Only the nodes of x
// that have a child at y change, and each keeps its index and its function.
func (s *swapper) swap(x, y Var) {
	s.visits++
	upper := &s.tables[x]
	if upper.count == 0 || s.tables[y].count == 0 {
		return
	}
	if len(upper.buckets) > 8*upper.count {
		s.resize(upper)
	}
	s.moving = s.moving[:0]
	for i := range upper.buckets {
		for from := &upper.buckets[i]; *from != 0; {
			index := *from
			if n := s.nodes[index]; s.levelOf(n.low) == level(y) || s.levelOf(n.high) == level(y) {
				*from, s.moving = s.links[index].next, append(s.moving, index)
			} else {
				from = &s.links[index].next
			}
		}
	}
	s.visits += uint64(upper.count + 4*len(s.moving))
	upper.count -= len(s.moving)

	for _, index := range s.moving {
		old := s.nodes[index]
		f00, f01 := s.branches(old.low, level(y))
		f10, f11 := s.branches(old.high, level(y))
		low, high := s.acquire(x, f00, f10), s.acquire(x, f01, f11)
		s.release(old.low)
		s.release(old.high)
		s.nodes[index] = node{level(y), low, high}
		s.insert(index)
	}
}

// acquire is makeNode for a swap, and counts one more use of its result.
func (s *swapper) acquire(v Var, low, high Ref) Ref {
	if low == high {
		s.links[low.index()].uses++
		return low
	}
	sign := low.complement()
	wanted := node{level(v), low ^ sign, high ^ sign}
	index := *s.tables[v].bucket(wanted.low, wanted.high)
	for index != 0 && s.nodes[index] != wanted {
		index = s.links[index].next
	}
	if index == 0 {
		index = s.firstFree
		if index != 0 {
			s.firstFree = uint32(s.nodes[index].low)
			s.nodes[index] = wanted
		} else {
			index = uint32(len(s.nodes))
			s.nodes, s.links = append(s.nodes, wanted), append(s.links, link{})
		}
		s.live++
		s.links[low.index()].uses++
		s.links[high.index()].uses++
		s.insert(index)
	}
	s.links[index].uses++
	return Ref(index)<<1 | sign
}

func (s *swapper) release(f Ref) {
	index := f.index()
	s.links[index].uses--
	if s.links[index].uses > 0 || index == 0 {
		return
	}
	n := s.nodes[index]
	t := &s.tables[n.level]
	from := t.bucket(n.low, n.high)
	for *from != index {
		from = &s.links[*from].next
	}
	*from = s.links[index].next
	t.count--
	s.nodes[index], s.firstFree = node{level: freeLevel, low: Ref(s.firstFree)}, index
	s.live--
	s.release(n.low)
	s.release(n.high)
}
