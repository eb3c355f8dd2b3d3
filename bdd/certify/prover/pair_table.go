package prover

import "github.com/ears-sdd/ears-sdd/bdd"

// pairTable holds the recursion of apply on pairs of diagrams, with none of apply's shortcuts: off the boolean
// points, "u and u" is not u. It lasts from one chain to the next, so that the chains of an Exists, which
// mostly read the same pairs, look each up only once.
type pairTable struct {
	epoch
	// entries starts with the pairs of two constants.
	entries []entry
	// slots is an open-addressed table of positions in entries.
	slots []int32
	// most is the number of entries at which the table is full, and what it returns is worthless.
	most int
}

type entry struct {
	u, v      bdd.Ref
	level     uint32
	low, high int32
	// place is the pair's number in the graph under construction, counted on from the graphs before it.
	place uint32
	// behind is the next entry that waits to be copied at this level, or 0.
	behind int32
}

const (
	constantPairs = 4
	// entryBytes includes an entry's slots, and the room to grow.
	entryBytes = 52
	leastSlots = 64
	// The memory of an empty table is not counted, so that of a larger one than this is let go.
	keptEntries = 1 << 20
)

func (t *pairTable) reset(e epoch) {
	// Neighbouring gates are of a size, so the last entries say how many slots to start with.
	size := leastSlots
	for size < len(t.entries) {
		size *= 2
	}
	if cap(t.entries) > keptEntries {
		t.entries, t.slots, size = nil, nil, keptEntries
	}
	t.epoch, t.entries = e, t.entries[:0]
	for range constantPairs {
		t.entries = append(t.entries, entry{})
	}
	t.rehash(size)
}

func (t *pairTable) full() bool { return len(t.entries) >= t.most }

func (t *pairTable) rehash(size int) {
	t.slots = resized(t.slots, size)
	clear(t.slots)
	for i := constantPairs; i < len(t.entries); i++ {
		*t.slot(t.entries[i].u, t.entries[i].v) = int32(i)
	}
}

func (t *pairTable) slot(u, v bdd.Ref) *int32 {
	for h := (uint64(u)<<32 | uint64(v)) * 0x9e3779b97f4a7c15 >> 32; ; h++ {
		if slot := &t.slots[h&uint64(len(t.slots)-1)]; *slot == 0 || t.entries[*slot].u == u && t.entries[*slot].v == v {
			return slot
		}
	}
}

// enter returns the position of a pair, having entered it and all below it.
func (t *pairTable) enter(u, v bdd.Ref) int32 {
	if u <= bdd.True && v <= bdd.True {
		return int32(2*u + v)
	}
	if known := *t.slot(u, v); known != 0 || t.full() {
		return known
	}
	uLevel, u0, u1 := t.kernel.Root(u)
	vLevel, v0, v1 := t.kernel.Root(v)
	top := min(uLevel, vLevel)
	if uLevel != top {
		u0, u1 = u, u
	}
	if vLevel != top {
		v0, v1 = v, v
	}
	e := entry{u: u, v: v, level: top, low: t.enter(u0, v0), high: t.enter(u1, v1)}
	if 2*len(t.entries) >= len(t.slots) {
		t.rehash(2 * len(t.slots))
	}
	position := int32(len(t.entries))
	*t.slot(u, v) = position
	t.entries = append(t.entries, e)
	return position
}
