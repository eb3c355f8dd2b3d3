package bdd

import "math"

// Var is a boolean variable.
type Var uint32

// Ref is a boolean function held by a [Manager]: a node's index, shifted left
// over a complement bit.
type Ref uint32

// The constant functions, valid in every manager.
const (
	False Ref = 0
	True  Ref = 1
)

// Not returns the negation of f at no cost.
func (f Ref) Not() Ref { return f ^ 1 }

func (f Ref) index() uint32    { return uint32(f >> 1) }
func (f Ref) complement() Ref  { return f & 1 }
func (f Ref) regular() Ref     { return f &^ 1 }
func (f Ref) isConstant() bool { return f <= True }

// level is a position in the variable order.
type level uint32

const (
	terminalLevel level = math.MaxUint32
	freeLevel     level = math.MaxUint32 - 1
)

// node holds no pointer, so Go's collector never scans the node table. Its low
// edge is never complemented, which keeps a function and its negation on one node.
type node struct {
	level     level
	low, high Ref
}

// Manager holds the nodes of any number of related functions.
type Manager struct {
	nodes []node
	slots []slot
	cache []cacheEntry

	order order

	firstFree uint32 // head of a list threaded through low; 0 when it is empty
	live      int
	collectAt int
	counted   nodeSet // empty between calls of Size

	steps     uint64
	stepLimit uint64
	nextKey   cacheKey
}

const (
	initialSlots   = 256
	firstCollectAt = 1 << 16
)

// New returns an empty manager in which lower variables lie nearer the root.
// Its tables start small and grow on demand.
func New() *Manager {
	m := &Manager{
		nodes:     make([]node, 1, initialSlots/2),
		slots:     make([]slot, initialSlots),
		cache:     make([]cacheEntry, initialSlots/slotsPerCacheEntry),
		collectAt: firstCollectAt,
		stepLimit: math.MaxUint64,
		nextKey:   firstDynamicKey,
	}
	m.nodes[0].level = terminalLevel
	return m
}

// Var returns the function that is true exactly when v is.
func (m *Manager) Var(v Var) Ref { return m.makeNode(m.order.levelOf(v), False, True) }

// Nodes returns the number of nodes in use, garbage not yet collected included.
func (m *Manager) Nodes() int { return m.live }

// Root returns the position in the order of f's top variable, and f's cofactors
// at it. A constant lies below every variable.
func (m *Manager) Root(f Ref) (position uint32, low, high Ref) {
	n := &m.nodes[f.index()]
	return uint32(n.level), n.low ^ f.complement(), n.high ^ f.complement()
}

func (m *Manager) levelOf(f Ref) level { return m.nodes[f.index()].level }

// branches returns the cofactors of f at top, which must not lie below f's root.
func (m *Manager) branches(f Ref, top level) (low, high Ref) {
	n := &m.nodes[f.index()]
	if n.level != top {
		return f, f
	}
	return n.low ^ f.complement(), n.high ^ f.complement()
}
