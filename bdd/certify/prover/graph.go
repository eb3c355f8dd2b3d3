package prover

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
)

// pairGraph is the pairs of nodes that one chain reads, each with a cell for its numbers. It is
// walked once from the top for each claim's weights, and once from the bottom over all rounds.
type pairGraph struct {
	field protocol.Field
	chain *protocol.Chain
	// fixed is the chain's Fixed that the graph was filled for.
	fixed int
	// The variables above fixed are read in upper, and the others in lower. Only an Exists has
	// any above. cut joins the two, and refs holds the diagram of each upper cell that is reached.
	upper, lower layers
	cut          []crossing
	refs         []bdd.Ref
	root         uint32

	// The first four cells are those of two constants.
	cells int
	// a and b hold the operands' values in each cell, once the variables from there down are settled.
	// For an Exists, a holds their mean and b is not used.
	a, b []protocol.Element
	// weights holds, for each claim and then each cell, the sum over paths from the root.
	weights []protocol.Element
	// unsettled is the lowest position whose pairs have no values yet.
	unsettled int
}

// layers orders pairs by the position of their top variable in the chain. starts says where each position begins.
type layers struct {
	pairs  []pair
	starts []int32
}

// pair holds its own cell, and those of its children.
type pair struct{ self, low, high uint32 }

// crossing is two cells that stand for the same function.
type crossing struct{ upper, lower uint32 }

const (
	unfilled    = -1
	cellBytes   = 36
	weightBytes = 8
)

// resized keeps a list's memory, and not its content.
func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

func (g *pairGraph) bytes() int {
	if g.fixed == unfilled {
		return 0
	}
	return cellBytes*g.cells + weightBytes*len(g.weights)
}

// reach adds an upper cell to the cut, the first time that an edge leads to it.
func (g *pairGraph) reach(cell uint32, ref bdd.Ref) {
	if cell >= constantPairs && g.refs[cell] == bdd.False {
		g.refs[cell], g.cut = ref, append(g.cut, crossing{upper: cell})
	}
}

func (g *pairGraph) at(position int) []pair {
	l := &g.lower
	if position < g.fixed {
		l = &g.upper
	}
	return l.pairs[l.starts[position]:l.starts[position+1]]
}

func (g *pairGraph) weightsOf(claim int) []protocol.Element {
	return g.weights[claim*g.cells:][:g.cells]
}

func (g *pairGraph) start() {
	g.unsettled, g.a = len(g.chain.Levels)-1, resized(g.a, g.cells)
	if half := g.field.Half(); g.chain.Op == protocol.Either {
		g.a[0], g.a[1], g.a[2], g.a[3] = 0, half, half, 1
	} else {
		g.b = resized(g.b, g.cells)
		g.a[0], g.a[1], g.a[2], g.a[3] = 0, 0, 1, 1
		g.b[0], g.b[1], g.b[2], g.b[3] = 0, 1, 0, 1
	}
	g.weights = resized(g.weights, g.cells*len(g.chain.Claims))
	clear(g.weights)
	for c, claim := range g.chain.Claims {
		g.weigh(g.weightsOf(c), claim.Point)
	}
}

func (g *pairGraph) weigh(weights, point []protocol.Element) {
	p := g.field
	weights[g.root] = 1
	for position, z := range point {
		if position == g.fixed {
			for _, c := range g.cut {
				weights[c.lower] = p.Add(weights[c.lower], weights[c.upper])
			}
		}
		passDown(p, g.at(position), weights, z)
	}
}

func passDown(p protocol.Field, pairs []pair, weights []protocol.Element, z protocol.Element) {
	if len(pairs) == 0 {
		return
	}
	factor := p.Factor(z)
	for _, here := range pairs {
		weight := weights[here.self]
		high := factor.Times(weight)
		weights[here.high] = p.Add(weights[here.high], high)
		weights[here.low] = p.Add(weights[here.low], p.Sub(weight, high))
	}
}

func settle(p protocol.Field, pairs []pair, values []protocol.Element, z protocol.Element) {
	if len(pairs) == 0 {
		return
	}
	factor := p.Factor(z)
	for _, here := range pairs {
		low := values[here.low]
		values[here.self] = p.Add(low, factor.Times(values[here.high]+uint64(p)-low))
	}
}

func (g *pairGraph) appendMessage(message []protocol.Element) []protocol.Element {
	p, chain := g.field, g.chain
	for ; g.unsettled > chain.Round; g.unsettled-- {
		pairs, z := g.at(g.unsettled), chain.Claims[0].Point[g.unsettled]
		settle(p, pairs, g.a, z)
		if chain.Op != protocol.Either {
			settle(p, pairs, g.b, z)
		} else if g.unsettled == g.fixed {
			for _, c := range g.cut {
				g.a[c.upper] = g.a[c.lower]
			}
		}
	}
	switch {
	case chain.Round < 0 && chain.Op == protocol.Either:
		return append(message, g.a[g.root])
	case chain.Round < 0:
		return append(message, g.a[g.root], g.b[g.root])
	}
	pairs := g.at(chain.Round)
	for c := range chain.Claims {
		var linear, square protocol.Element
		if chain.Op == protocol.Either {
			linear, square = eitherRound(p, pairs, g.a, g.weightsOf(c))
		} else {
			linear, square = g.binaryRound(pairs, g.weightsOf(c))
		}
		message = append(message, linear, square)
	}
	return message
}

// eitherRound sums the coefficients of m(3 - 2m), where along the variable the mean m is m0 + dm·X.
// Most of a proof's time is spent here, so nothing is reduced until the end.
func eitherRound(p protocol.Field, pairs []pair, means, weights []protocol.Element) (linear, square protocol.Element) {
	var linears, squares protocol.Sum
	for _, here := range pairs {
		minusM0 := uint64(p) - means[here.low]
		dm := means[here.high] + minusM0
		slope := uint64(protocol.Sum(0).Plus(weights[here.self], dm))
		linears, squares = linears.Plus(slope, 3+4*minusM0), squares.Plus(slope, dm)
	}
	return p.Reduce(linears), p.Mul(p.Reduce(squares), p.Sub(0, 2))
}

// binaryRound sums the coefficients of the connective. Along the variable its operands are a0 + da·X and b0 + db·X.
func (g *pairGraph) binaryRound(pairs []pair, weights []protocol.Element) (linear, square protocol.Element) {
	p, a, b := g.field, g.a, g.b
	var slopes, mixed, squares protocol.Sum
	for _, here := range pairs {
		// Points of zeros and ones, which witnesses give, leave most pairs no weight.
		if weight := weights[here.self]; weight != 0 {
			a0, b0 := a[here.low], b[here.low]
			da, db := p.Sub(a[here.high], a0), p.Sub(b[here.high], b0)
			weighted := p.Mul(weight, da)
			slopes = slopes.Plus(weight, p.Add(da, db))
			mixed, squares = mixed.Plus(weighted, b0).Plus(p.Mul(weight, db), a0), squares.Plus(weighted, db)
		}
	}
	op := g.chain.Op
	return p.Combine(op, p.Reduce(slopes), p.Reduce(mixed)), p.Combine(op, 0, p.Reduce(squares))
}
