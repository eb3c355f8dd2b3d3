package prover

import (
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// adaptiveLiar defends a false claim as well as can be done. In each round it
// adds to the true quadratic one that fits its error and has two roots of its
// choosing, and at each gate it bends an operand's value to pass the check.
type adaptiveLiar struct {
	*Prover
	// errors holds, for each chain, the claimed value less the true one.
	errors  map[*protocol.Chain]uint64
	mirror  *protocol.Walk
	message []uint64
	// roots are guesses at the next challenge. With remembers, the first is the last one seen.
	roots     [2]uint64
	remembers bool
}

func newAdaptiveLiar(statement *protocol.Statement, field protocol.Field) *adaptiveLiar {
	return &adaptiveLiar{Prover: proverOf(statement, field), roots: [2]uint64{2, 3}}
}

func (l *adaptiveLiar) divide(a, b uint64) uint64 {
	inverse := new(big.Int).ModInverse(new(big.Int).SetUint64(b), new(big.Int).SetUint64(uint64(l.field)))
	if inverse == nil {
		return 0
	}
	return l.field.Mul(a, inverse.Uint64())
}

// truth sums over every boolean point of a chain's node.
func (l *adaptiveLiar) truth(chain *protocol.Chain) (total uint64) {
	p, point := l.field, make([]bool, l.diagrams.Levels)
	var holds func(protocol.Edge) bool
	holds = func(e protocol.Edge) bool {
		n := l.diagrams.Nodes[e.Node()]
		value := n.Op == circuit.OpVar && point[l.statements.List[0].Circuit.Definition(n.Gate).Var()] ||
			n.Op == circuit.OpAnd && holds(n.A) && holds(n.B) || n.Op == circuit.OpXor && holds(n.A) != holds(n.B)
		return value != e.Negated()
	}
	for bits := range 1 << len(chain.Levels) {
		weight := uint64(1)
		for i, level := range chain.Levels {
			z := chain.Claims[0].Point[i]
			if point[level] = bits>>i&1 == 1; !point[level] {
				z = p.Sub(1, z)
			}
			weight = p.Mul(weight, z)
		}
		if holds(protocol.Edge(chain.Node) << 1) {
			total = p.Add(total, weight)
		}
	}
	return total
}

func (l *adaptiveLiar) Begin(point []uint64, due int) ([]uint64, error) {
	truthful, err := l.Prover.Begin(point, due)
	l.mirror, l.errors = l.diagrams.Start(l.field, point), map[*protocol.Chain]uint64{}
	return l.bend(truthful), err
}

// scale returns the multiple of (X-r0)(X-r1) whose line through 0 and 1 has the chain's error at its point.
func (l *adaptiveLiar) scale(chain *protocol.Chain) uint64 {
	return l.divide(l.errors[chain], l.lerp(l.quadratic(0), l.quadratic(1), chain.Claims[0].Point[chain.Round]))
}

func (l *adaptiveLiar) lerp(a, b, t uint64) uint64 {
	return l.field.Add(a, l.field.Mul(t, l.field.Sub(b, a)))
}

func (l *adaptiveLiar) quadratic(x uint64) uint64 {
	return l.field.Mul(l.field.Sub(x, l.roots[0]), l.field.Sub(x, l.roots[1]))
}

func (l *adaptiveLiar) Next(challenge uint64, due int) ([]uint64, error) {
	for _, chain := range l.mirror.Chains {
		if chain.Round >= 0 {
			l.errors[chain] = l.field.Mul(l.scale(chain), l.quadratic(challenge))
		}
	}
	if l.mirror.Advance(l.message, challenge); l.remembers {
		l.roots[0] = challenge
	}
	truthful, err := l.Prover.Next(challenge, due)
	return l.bend(truthful), err
}

func (l *adaptiveLiar) bend(truthful []uint64) []uint64 {
	p := l.field
	l.message = slices.Clone(truthful)
	for i, chain := range l.mirror.Chains {
		if _, known := l.errors[chain]; !known {
			l.errors[chain] = p.Sub(chain.Claims[0].Value, l.truth(chain))
		}
		part := l.message[2*i:] // without fan-out above the leaves, every chain has one claim
		if chain.Round >= 0 {
			scale := l.scale(chain)
			part[0], part[1] = p.Sub(part[0], p.Mul(scale, p.Add(l.roots[0], l.roots[1]))), p.Add(part[1], scale)
		} else {
			part[0] = p.Add(part[0], l.divide(l.errors[chain], p.Combine(chain.Op, 1, part[1])))
		}
	}
	return l.message
}

func TestAdaptiveLiarGetsAsFarAsALeaf(t *testing.T) {
	for seed := range 50 {
		statement := parityIsEmpty()
		err := onePass(statement, newAdaptiveLiar(statement, protocol.Large), protocol.Large, seed)
		if mustReject(t, err, "an adaptive one"); !errors.Is(err, protocol.ErrLeaf) {
			t.Fatalf("seed %d: stopped early by %v", seed, err)
		}
	}
}

func TestLiarThatRemembersChallengesIsRejected(t *testing.T) {
	statement := parityIsEmpty()
	liar := newAdaptiveLiar(statement, protocol.Large)
	liar.remembers = true
	mustReject(t, onePass(statement, liar, protocol.Large, 1), "one that expects each challenge again")
}

func TestLiarWinsInASmallFieldAsOftenAsTheoryAllows(t *testing.T) {
	t.Parallel()
	const field, runs = 1009, 40_000
	statement, wins := parityIsEmpty(), 0
	liar := newAdaptiveLiar(statement, field)
	for seed := range runs {
		if onePass(statement, liar, field, seed) == nil {
			wins++
		}
	}
	// Six rounds at 2/p each make 1.19%, and the random point adds about 1/p.
	risk, _ := liar.diagrams.Risk(field).Float64()
	rate := float64(wins) / runs
	if t.Logf("the liar won %.2f%% of runs, and the bound is %.1f%%", 100*rate, 100*risk); rate < 0.010 || rate > 0.016 || rate > risk {
		t.Error("that is not about 1.2%")
	}
}
