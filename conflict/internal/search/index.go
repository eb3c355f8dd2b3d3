package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
)

// index is a balanced tree over members. Each node has a cover, a gate that
// holds in every possible state where any guard below it does. A guard that misses a cover misses
// everything under it, so a search descends only where an answer may lie.
//
// A cover may hold in more states than its guards. That costs time, never an answer.
type index struct {
	parent, left, right *index
	member              *member // of a leaf

	ranks   Ranks
	version Version
	weight  uint64
	// sample is any member below, and alike is true when all have its intent and effect.
	sample *member
	alike  bool
	// overrides is true when some member below is an exception to something.
	overrides bool
	// allowed holds, in an index of the claims on one effect, the values that meet all those below.
	allowed demand.Values
	// mostStates is the largest number of states of any guard below.
	mostStates count
	shape      *shape

	covered bool
	cover   circuit.Gate
	// depth is how many variables from the top the cover may depend on.
	depth int
	// core holds only where every guard below does, once cored is set.
	core  circuit.Gate
	cored bool
	// halves says whether the children's covers meet, once halvesAsked is set.
	halves      circuit.Answer
	halvesAsked bool
}

// newIndex puts equal intents together, so that whole subtrees have one verdict,
// and among those similar guards, so that covers stay small and tight.
func newIndex(members []*member) *index {
	members = slices.Clone(members)
	slices.SortFunc(members, byIntentAndGuard)
	return indexInOrder(members)
}

func byIntentAndGuard(a, b *member) int {
	if order := a.Version.compare(b.Version); order != 0 {
		return order
	}
	if a.Intent != b.Intent {
		return cmp.Compare(a.Intent, b.Intent)
	}
	return cmp.Or(strings.Compare(a.Guard.String(), b.Guard.String()), cmp.Compare(a.Rank, b.Rank))
}

func indexInOrder(members []*member) *index {
	nodes := make([]index, 0, 2*len(members)-1)
	var build func([]*member) *index
	build = func(members []*member) *index {
		m := members[0]
		node := index{
			member: m, ranks: Ranks{m.Rank, m.Rank}, version: m.Version, weight: m.weight,
			sample: m, alike: true, overrides: m.Overrides != nil, mostStates: m.states,
		}
		if len(members) > 1 {
			left, right := build(members[:len(members)/2]), build(members[len(members)/2:])
			node = index{
				left: left, right: right, sample: m,
				ranks:      Ranks{min(left.ranks.First, right.ranks.First), max(left.ranks.Last, right.ranks.Last)},
				version:    left.version.sharedWith(right.version),
				weight:     left.weight + right.weight,
				alike:      left.alike && right.alike && m.Intent == right.sample.Intent && m.Effect == right.sample.Effect,
				overrides:  left.overrides || right.overrides,
				mostStates: max(left.mostStates, right.mostStates),
			}
		}
		nodes = append(nodes, node)
		placed := &nodes[len(nodes)-1]
		if node.member == nil {
			node.left.parent, node.right.parent = placed, placed
		}
		return placed
	}
	return build(members)
}

// descend calls found for each member outside skip whose every node, its leaf included, is promising.
func (c *cluster) descend(node *index, skip passedOver, promising func(*index) bool, found func(*member)) {
	c.tally.visit()
	switch {
	case skip.holds(node) || !promising(node):
	case node.member != nil:
		found(node.member)
	default:
		c.descend(node.left, skip, promising, found)
		c.descend(node.right, skip, promising, found)
	}
}

// descendBeside is descend for a member of the index itself. It climbs from the
// member's leaf, and passes over each sibling whose cover misses its own side's.
func (c *cluster) descendBeside(leaf *index, skip passedOver, promising func(*index) bool, found func(*member)) {
	for node := leaf; node.parent != nil; node = node.parent {
		parent, sibling := node.parent, node.parent.left
		if sibling == node {
			sibling = parent.right
		}
		if !skip.holds(sibling) && c.meetHalves(parent) != circuit.Unsatisfiable {
			c.descend(sibling, skip, promising, found)
		}
	}
}

func (c *cluster) meetHalves(node *index) circuit.Answer {
	if !node.halvesAsked {
		c.buildCover(node.left)
		c.buildCover(node.right)
		node.halves, node.halvesAsked = c.solver.Meet(node.left.cover, node.right.cover, c.allowance(node.weight)), true
	}
	return node.halves
}

func (node *index) forEachLeaf(visit func(*index)) {
	if node.member != nil {
		visit(node)
		return
	}
	node.left.forEachLeaf(visit)
	node.right.forEachLeaf(visit)
}

// meetCover tells whether m's guard can hold inside a node's cover, or outside
// it. A leaf is left undecided, for the exact question to settle.
func (c *cluster) meetCover(m *member, node *index, outside bool) circuit.Answer {
	if node.member != nil || m.alone {
		return circuit.Undecided
	}
	c.buildCover(node)
	return c.solver.Meet(m.applies, negateIf(node.cover, outside), c.allowance(m.weight+node.weight))
}

// coarserDepths are tried in turn when a union outgrows its guards. The terms
// that most guards name lie at the top, so those are forgotten last.
var coarserDepths = []int{48, 24, 12, 6}

func (c *cluster) buildCover(node *index) {
	if node.covered {
		return
	}
	node.covered, node.cover = true, circuit.True
	if m := node.member; m != nil {
		// A term that no other guard names cannot keep this one apart from any.
		_, node.depth = c.encoding.Variables()
		if !m.alone {
			node.cover = c.forgetBelow(m.applies, node.depth)
		}
		return
	}
	c.buildCover(node.left)
	c.buildCover(node.right)
	node.depth = min(node.left.depth, node.right.depth)
	left, right := node.left.cover, node.right.cover
	for coarser := coarserDepths; ; coarser = coarser[1:] {
		union := c.circuit.Or(left, right)
		if c.solver.Meet(union, circuit.True, c.allowance(node.weight)) != circuit.Undecided {
			node.cover = union
			return
		}
		for len(coarser) > 0 && coarser[0] > node.depth {
			coarser = coarser[1:]
		}
		if len(coarser) == 0 {
			return
		}
		node.depth = coarser[0]
		left, right = c.forgetBelow(left, node.depth), c.forgetBelow(right, node.depth)
	}
}

// coreOf settles for False when the true intersection is too large.
func (c *cluster) coreOf(node *index) circuit.Gate {
	if !node.cored {
		node.cored = true
		var core circuit.Gate
		if node.member == nil {
			core = c.circuit.And(c.coreOf(node.left), c.coreOf(node.right))
		} else if !node.member.alone {
			core = node.member.gate
		}
		if c.solver.Meet(core, circuit.True, c.allowance(node.weight)) == circuit.Satisfiable {
			node.core = core
		}
	}
	return node.core
}

// forgetBelow widens a gate so that it depends only on the first depth variables.
func (c *cluster) forgetBelow(gate circuit.Gate, depth int) circuit.Gate {
	suffix, known := c.suffixes[depth]
	if !known {
		var vars []circuit.Var
		for all, _ := c.encoding.Variables(); depth+len(vars) < all; {
			vars = append(vars, circuit.Var(depth+len(vars)))
		}
		suffix = c.circuit.NewVarSet(vars)
		c.suffixes[depth] = suffix
	}
	return c.circuit.Exists(gate, suffix)
}
