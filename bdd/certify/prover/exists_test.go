package prover

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

func TestFalseExistsIsRejected(t *testing.T) {
	c := circuit.New()
	some := c.Exists(c.Xor(c.And(c.Var(0), c.Var(1)), c.And(c.Var(2), c.Var(3))), c.NewVarSet([]circuit.Var{1, 2}))
	statement := &protocol.Statement{Circuit: c, Assertions: []protocol.Assertion{{A: some, B: circuit.True}}}
	mustReject(t, onePass(statement, proverOf(statement, protocol.Large), protocol.Large, 1), "an empty Exists")
}

// TestFalselyDeterminedVariableIsRejected has only true assertions of its own, which the
// sum bears out too. Were the lie let pass, an image could take the value 2.
func TestFalselyDeterminedVariableIsRejected(t *testing.T) {
	for _, lies := range []bool{false, true} {
		c := circuit.New()
		relation, set := c.Or(c.Var(0), c.Var(1)), c.NewVarSet([]circuit.Var{1})
		statement := &protocol.Statement{Circuit: c}
		for v := range circuit.Var(10) {
			image := c.Exists(c.And(relation, c.And(c.Var(1), c.Var(2+v))), set)
			statement.Assertions = append(statement.Assertions, protocol.Assertion{A: image, B: c.Var(2 + v).Not()})
		}
		statement.AssertDetermined(func(circuit.Gate, []circuit.Var) []bool { return []bool{lies} })
		err := onePass(statement, proverOf(statement, protocol.Large), protocol.Large, 1)
		if lies {
			mustReject(t, err, "a variable that is free")
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

// Of two equal variables each determines the other, and yet the pair has two values. Only the lower may be summed.
func TestVariablesThatDetermineEachOtherAreRejected(t *testing.T) {
	for _, lies := range []bool{false, true} {
		c := circuit.New()
		relation, set := c.Xor(c.Var(0), c.Var(1)).Not(), c.NewVarSet([]circuit.Var{0, 1})
		statement := &protocol.Statement{Circuit: c}
		for v := range circuit.Var(10) {
			image := c.Exists(c.And(relation, c.And(c.Var(1), c.Var(2+v))), set)
			statement.Assertions = append(statement.Assertions, protocol.Assertion{A: image, B: c.Var(2 + v).Not()})
		}
		statement.AssertDetermined(func(_ circuit.Gate, vars []circuit.Var) []bool {
			if !slices.Equal(vars, []circuit.Var{1, 0}) {
				t.Errorf("%v are not bottom first", vars)
			}
			return []bool{true, lies}
		})
		err := onePass(statement, proverOf(statement, protocol.Large), protocol.Large, 1)
		if lies {
			mustReject(t, err, "two variables that are free together")
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

// The verifier sees only m(3 - 2m) of a mean m, which 3/2 - m gives too.
func TestOtherMeanOfTheSameValueIsRejected(t *testing.T) {
	const field = protocol.Large
	for target := 0; ; target++ {
		c := circuit.New()
		relation := c.And(c.Xor(c.Var(1), c.Var(4)), c.Or(c.Var(0), c.Var(2)))
		set, statement := c.NewVarSet([]circuit.Var{0, 1, 2}), &protocol.Statement{Circuit: c}
		for v := range circuit.Var(8) {
			image := c.Exists(c.And(relation, c.And(c.Or(c.Var(1), c.Var(3)), c.Var(5+v))), set)
			statement.Assertions = append(statement.Assertions, protocol.Assertion{A: image, B: c.Var(5 + v).Not()})
		}
		statement.AssertDetermined(func(circuit.Gate, []circuit.Var) []bool { return []bool{false, true, false} })
		p, means := proverOf(statement, field), 0
		liar := tampering{Prover: p, message: func(message []uint64) []uint64 {
			rest := message
			for _, chain := range p.walk.Chains {
				if chain.Op == protocol.Either && chain.Round < 0 {
					if means == target {
						rest[0] = field.Sub(field.Add(1, field.Half()), rest[0])
					}
					means++
				}
				rest = rest[chain.Due():]
			}
			return message
		}}
		err := onePass(statement, liar, field, target)
		if target < means {
			mustReject(t, err, fmt.Sprint("mean ", target))
			continue
		}
		if err != nil || means < 16 {
			t.Fatalf("the honest run of %d means: %v", means, err)
		}
		return
	}
}

func randomGate(c *circuit.Circuit, rng *rand.Rand, vars []circuit.Var, depth int) circuit.Gate {
	if depth == 0 {
		return c.Var(vars[rng.IntN(len(vars))]) ^ circuit.Gate(rng.IntN(2))
	}
	join := []func(a, b circuit.Gate) circuit.Gate{c.And, c.Or, c.Xor}[rng.IntN(3)]
	return join(randomGate(c, rng, vars, depth-1), randomGate(c, rng, vars, rng.IntN(depth)))
}

// TestImagesByPartlyDeterminedRelationsAreProved compares each image with the one found by cases.
func TestImagesByPartlyDeterminedRelationsAreProved(t *testing.T) {
	const variables = 7
	seen := map[bool]int{}
	for seed := range uint64(300) {
		rng, c := rand.New(rand.NewPCG(seed, 8)), circuit.New()
		statement := &protocol.Statement{Circuit: c}
		for v := range circuit.Var(variables) {
			statement.Order = append(statement.Order, v)
		}
		vars := slices.Clone(statement.Order)
		rng.Shuffle(len(vars), func(i, j int) { vars[i], vars[j] = vars[j], vars[i] })
		bound, relation := vars[:1+rng.IntN(4)], randomGate(c, rng, vars, 2)
		for _, v := range bound[rng.IntN(2):] {
			relation = c.And(relation, c.Xor(c.Var(v), randomGate(c, rng, vars[rng.IntN(5):], 1)))
		}
		set := c.NewVarSet(bound)
		for range 12 {
			product := c.And(relation, randomGate(c, rng, vars, 3))
			image, byCases := c.Exists(product, set), c.Eliminate(product, bound)
			// Some images get enough claims to be merged.
			for range 1 + rng.IntN(2)*rng.IntN(5) {
				statement.Assertions = append(statement.Assertions,
					protocol.Assertion{A: image, B: byCases.Not()}, protocol.Assertion{A: image.Not(), B: byCases})
			}
		}
		s := solve.New(c)
		s.Hold(relation)
		statement.AssertDetermined(func(relation circuit.Gate, vars []circuit.Var) []bool {
			answers := determined(s, relation, vars)
			for _, answer := range answers {
				seen[answer]++
			}
			return answers
		})
		p, rounds := proverOf(statement, protocol.Large), int64(0)
		counting := tampering{Prover: p, message: func(message []uint64) []uint64 {
			for _, chain := range p.walk.Chains {
				if chain.Round >= 0 {
					rounds++
				}
			}
			return message
		}}
		if err := onePass(statement, counting, protocol.Large, int(seed)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if counted := p.diagrams.Rounds(); rounds > counted {
			t.Fatalf("seed %d: %d rounds, and the error bound counts %d", seed, rounds, counted)
		}
	}
	if seen[true] < 100 || seen[false] < 100 {
		t.Errorf("too few of one kind: %v", seen)
	}
}

func TestErrorBoundCountsEveryMerge(t *testing.T) {
	for _, claims := range []int{1, 4, 5, 63, 64, 65, 67, 68, 126, 127, 128, 131, 4100} {
		t.Run(fmt.Sprint(claims), func(t *testing.T) {
			c := circuit.New()
			either := c.Or(c.Var(0), c.Var(1))
			statement := &protocol.Statement{Circuit: c}
			for range claims {
				statement.Assertions = append(statement.Assertions,
					protocol.Assertion{A: either, B: circuit.True, Meet: true, Witness: []circuit.Var{0}})
			}
			p, chains := proverOf(statement, protocol.Large), int64(0)
			counting := tampering{Prover: p, message: func(message []uint64) []uint64 {
				for _, chain := range p.walk.Chains {
					if chain.Ending() {
						chains++
					}
				}
				return message
			}}
			if err := onePass(statement, counting, protocol.Large, 1); err != nil || 2*chains != p.diagrams.Rounds() {
				t.Errorf("%d chains of two variables, and %d rounds counted: %v", chains, p.diagrams.Rounds(), err)
			}
		})
	}
}
