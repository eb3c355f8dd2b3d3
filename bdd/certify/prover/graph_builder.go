package prover

import (
	"math"

	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
)

const (
	// Beyond cachedEntries, a table is kept only for the chains of one gate.
	cachedEntries = 1 << 13
	// Graphs are reused up to this number and size.
	mostSpare  = 64
	spareBytes = 1 << 20
)

// graphBuilder copies the pairs that a chain reads out of the table, a variable at a time from the top.
type graphBuilder struct {
	pairTable
	// node is that of the last chain.
	node int
	// An entry belongs to the graph under construction if its place is at least first. next is the place to give.
	first, next uint32
	// waiting starts, for each level, a list of the entries that have a place and are not copied yet.
	waiting []int32
	spare   []*pairGraph
}

func (b *graphBuilder) recycle(graph *pairGraph) {
	if len(b.spare) < mostSpare && graph.bytes() < spareBytes {
		b.spare = append(b.spare, graph)
	}
}

func (b *graphBuilder) newGraph(field protocol.Field, chain *protocol.Chain) (g *pairGraph) {
	if last := len(b.spare) - 1; last >= 0 {
		g, b.spare = b.spare[last], b.spare[:last]
	} else {
		g = &pairGraph{}
	}
	g.field, g.chain, g.fixed, g.cells = field, chain, unfilled, 0
	return g
}

// fill reports whether the graph and the table fit in so many bytes. If not, the graph is worthless.
func (b *graphBuilder) fill(g *pairGraph, o operands, room int) bool {
	chain := g.chain
	stale := b.epoch != o.epoch || b.next > math.MaxUint32/2
	if stale || len(b.entries) > cachedEntries && chain.Node != b.node || len(b.entries)*entryBytes > room/2 {
		b.reset(o.epoch)
		b.next = 0
	}
	b.node, b.most = chain.Node, room/(entryBytes+cellBytes)

	if chain.Op == protocol.Either {
		b.fillExists(g, o)
	} else {
		b.begin(constantPairs)
		g.root, g.cut = b.place(b.enter(o.a, o.b)), g.cut[:0]
		b.copyPairs(&g.lower, chain.Levels)
	}
	g.fixed, g.cells = chain.Fixed, int(b.next-b.first)
	if b.full() || len(b.entries)*entryBytes+g.cells*(cellBytes+weightBytes*len(chain.Claims)) > room {
		b.epoch = epoch{}
		return false
	}
	g.start()
	return true
}

// fillExists builds no diagram for a set that is partly quantified. Above the fixed variable the chain reads the
// operand's own nodes, which are copied once for all variables. Where an edge reaches or passes
// that variable, it goes on into the pair of the quantified cofactors.
func (b *graphBuilder) fillExists(g *pairGraph, o operands) {
	chain := g.chain
	if g.fixed == unfilled {
		b.begin(constantPairs)
		g.root = b.place(b.enter(o.a, o.a))
		b.copyPairs(&g.upper, chain.Levels)
		g.refs = resized(g.refs, constantPairs+len(g.upper.pairs))
		clear(g.refs)
		g.fixed, g.cut = 0, g.cut[:0]
		g.reach(g.root, o.a)
	}
	if b.full() {
		return
	}
	for _, here := range g.upper.pairs[g.upper.starts[g.fixed]:g.upper.starts[chain.Fixed]] {
		_, low, high := b.kernel.Root(g.refs[here.self])
		g.reach(here.low, low)
		g.reach(here.high, high)
	}

	b.begin(uint32(len(g.refs)))
	cut, fixed := g.cut[:0], chain.Levels[chain.Fixed]
	for _, crossing := range g.cut {
		u := g.refs[crossing.upper]
		switch level, low, high := b.kernel.Root(u); {
		case level == fixed:
			crossing.lower = b.place(b.enter(b.kernel.Exists(low, o.set), b.kernel.Exists(high, o.set)))
		case level > fixed:
			u = b.kernel.Exists(u, o.set)
			crossing.lower = b.place(b.enter(u, u))
		default:
			continue
		}
		cut = append(cut, crossing)
	}
	g.cut = cut
	b.copyPairs(&g.lower, chain.Levels)
}

// begin gives out places anew, from a cell on.
func (b *graphBuilder) begin(cell uint32) {
	b.first = b.next + 1
	b.next = b.first + cell
	for i := range uint32(constantPairs) {
		b.entries[i].place = b.first + i
	}
}

// copyPairs copies the entries that have a place, and all below them.
func (b *graphBuilder) copyPairs(into *layers, levels []protocol.Level) {
	pairs, starts := into.pairs[:0], resized(into.starts, len(levels)+1)
	for position, level := range levels {
		starts[position] = int32(len(pairs))
		for i := b.waiting[level]; i != 0; i = b.entries[i].behind {
			e := &b.entries[i]
			pairs = append(pairs, pair{e.place - b.first, b.place(e.low), b.place(e.high)})
		}
		b.waiting[level] = 0
	}
	starts[len(levels)] = int32(len(pairs))
	into.pairs, into.starts = pairs, starts
}

// place returns the number of an entry's cell in the graph. Whether the entry is new cannot be
// predicted, so every store is made either way, which lets the compiler do without a branch.
func (b *graphBuilder) place(i int32) uint32 {
	e := &b.entries[i]
	head := &b.waiting[e.level]
	place, next, behind, front := e.place, b.next, e.behind, *head
	if place < b.first {
		place, next, behind, front = next, next+1, front, i
	}
	e.place, b.next, e.behind, *head = place, next, behind, front
	return place - b.first
}
