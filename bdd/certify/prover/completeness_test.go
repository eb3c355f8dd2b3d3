package prover

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/fsm"
	"github.com/ears-sdd/ears-sdd/bdd/input"
)

// whimsical is honest, but shuffles its schedule and runs loops for longer than they need.
type whimsical struct {
	ctl.Oracle
	rng *rand.Rand
}

func (w whimsical) Stop(changed circuit.Gate) bool {
	return w.Oracle.Stop(changed) && w.rng.IntN(3) > 0
}

func (w whimsical) Schedule() ctl.Schedule {
	shuffle := func(groups [][]int) [][]int {
		all := slices.Concat(groups...)
		w.rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		return slices.Collect(slices.Chunk(all, 1+w.rng.IntN(2)))
	}
	s := w.Oracle.Schedule()
	return ctl.Schedule{Backward: shuffle(s.Backward), Forward: shuffle(s.Forward), Invariant: shuffle(s.Invariant)}
}

func randomFormula(rng *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"p", "q", "~p", "(p | q)", "true"}[rng.IntN(5)]
	}
	shapes := []string{"~_", "(_ & _)", "(_ -> _)", "EX(_)", "AX(_)", "EF(_)", "AF(_)", "EG(_)", "AG(_)", "EU(_,_)", "AU(_,_)"}
	text := shapes[rng.IntN(len(shapes))]
	for strings.Contains(text, "_") {
		text = strings.Replace(text, "_", randomFormula(rng, rng.IntN(depth)), 1)
	}
	return text
}

// randomStructure's last state is a sink, which alone has the atom "sink".
func randomStructure(rng *rand.Rand) string {
	states := 2 + rng.IntN(8)
	text := fmt.Sprintf("STATES %d ARCS %d ATOMIC p, q, sink;\n", states, 2*states-1)
	for state := range states - 1 {
		text += fmt.Sprintf("#%d %02b0 %d %d\n", state, rng.IntN(4), rng.IntN(states), rng.IntN(states-1))
	}
	return text + fmt.Sprintf("#%d 001 %[1]d\n#END", states-1)
}

func TestHonestProverAlwaysPassesWithTheExplicitEnginesVerdicts(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 6))
		structure := &input.Source{Text: randomStructure(rng)}
		// To CTL a dead end is a state with no fair path, which is how the explicit engine is told of it.
		questions := input.Questions{Justice: []*input.Source{{Text: "~sink"}}}
		for range 2 {
			questions.Formulas = append(questions.Formulas, &input.Source{Text: randomFormula(rng, 3)})
		}
		for range rng.IntN(3) {
			questions.Justice = append(questions.Justice, &input.Source{Text: randomFormula(rng, 0)})
		}
		model, err := fsm.Read(structure, questions)
		if err != nil {
			t.Fatal(err)
		}
		withDeadEnd := func() *fsm.Symbolic {
			symbolic, _ := model.Symbolic()
			s := symbolic.System
			arcs, half := s.Transition[0], s.Circuit.Var(s.State[0].Next)
			s.Transition, s.Justice = []circuit.Gate{s.Circuit.Or(arcs, half), s.Circuit.Or(arcs, half.Not()), s.Justice[0]}, s.Justice[1:]
			return symbolic
		}

		ours := withDeadEnd()
		p := forModel(&withDeadEnd().Model, plenty, func(o ctl.Oracle) ctl.Oracle { return whimsical{o, rng} })
		result, reached, err := certify.Model(&ours.Model, false, p, []float64{bound, 1e-20}[seed%2])
		if err != nil || reached <= 0 || reached > []float64{bound, 1e-20}[seed%2] {
			t.Fatalf("seed %d: bound %g, %v", seed, reached, err)
		}
		want, _ := model.Label()
		for i, got := range ours.Translate(result).Outcomes {
			if got.Holds != want.Outcomes[i].Holds || !slices.Equal(got.States, want.Outcomes[i].States) {
				t.Fatalf("seed %d: got %+v, want %+v", seed, got, want.Outcomes[i])
			}
		}
	}
}

// TestVerifierWorkFollowsTheCircuitNotTheDiagrams proves one function in a good and a bad variable order.
func TestVerifierWorkFollowsTheCircuitNotTheDiagrams(t *testing.T) {
	const pairs = 12
	measure := func(x, y func(circuit.Var) circuit.Var) (elements, pairsBuilt int) {
		c := circuit.New()
		forward, backward := circuit.False, circuit.False
		for i := range circuit.Var(pairs) {
			forward = c.Or(forward, c.And(c.Var(x(i)), c.Var(y(i))))
			backward = c.Or(backward, c.And(c.Var(x(pairs-1-i)), c.Var(y(pairs-1-i))))
		}
		statement := &protocol.Statement{Circuit: c, Assertions: []protocol.Assertion{{A: forward, B: backward.Not()}}}
		p := proverOf(statement, protocol.Large)
		counting := tampering{Prover: p, message: func(message []uint64) []uint64 {
			for _, g := range p.graphs {
				if g.chain.Round < 0 {
					pairsBuilt += len(g.lower.pairs)
				}
			}
			elements += len(message)
			return message
		}}
		if err := onePass(statement, counting, protocol.Large, 1); err != nil {
			t.Fatal(err)
		}
		if rounds := int(p.diagrams.Rounds()); elements > 8*rounds {
			t.Errorf("%d elements for %d rounds", elements, rounds)
		}
		return elements, pairsBuilt
	}
	goodElements, goodPairs := measure(func(i circuit.Var) circuit.Var { return 2 * i }, func(i circuit.Var) circuit.Var { return 2*i + 1 })
	badElements, badPairs := measure(func(i circuit.Var) circuit.Var { return i }, func(i circuit.Var) circuit.Var { return pairs + i })
	if goodElements != badElements || badPairs < 30*goodPairs {
		t.Errorf("the verifier read %d and %d elements, for %d and %d pairs", goodElements, badElements, goodPairs, badPairs)
	}
}
