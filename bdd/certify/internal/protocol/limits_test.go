package protocol

import (
	"errors"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

func variables(c *circuit.Circuit, count int) (vars []circuit.Var, gates []circuit.Gate) {
	for v := range circuit.Var(count) {
		vars, gates = append(vars, v), append(gates, c.Var(v))
	}
	return vars, gates
}

func planError(s *Statement) error {
	_, err := NewPlan([]*Statement{s})
	return err
}

func TestGatesOfAllStatementsShareOneLimit(t *testing.T) {
	const each = 1 << 12
	c := circuit.New()
	variables(c, each-2) // with the constant and one assertion, a statement has each gates
	for ofProject, fitting := range map[bool]int{false: maxGates / each, true: ProjectRoom * maxGates / each} {
		for statements, want := range map[int]error{fitting: nil, fitting + 1: ErrGates, 1 << 30: ErrGates} {
			all := Statements{OfProject: ofProject}
			err := Refusable(func() error {
				for range statements {
					all.Open(c).assertEmpty(circuit.False)
				}
				return nil
			})
			if _, planErr := NewPlan(all.List); !errors.Is(err, want) || !errors.Is(planErr, want) {
				t.Errorf("%d statements: %v and %v, want %v", statements, err, planErr, want)
			}
		}
	}
}

func TestRoundsAreLimited(t *testing.T) {
	const width, roundsEach = 2048, 2048 * 2047 / 2
	for images, want := range map[int]error{maxRounds/roundsEach - 2: nil, 100 * maxRounds / roundsEach: ErrRounds} {
		s := &Statement{Circuit: circuit.New()}
		vars, gates := variables(s.Circuit, width)
		g, set := s.Circuit.All(gates), s.Circuit.NewVarSet(vars)
		for range images {
			g = s.Circuit.Xor(g, gates[0])
			s.assertEmpty(s.Circuit.Exists(g, set))
		}
		if err := planError(s); !errors.Is(err, want) {
			t.Errorf("%d images: got %v, want %v", images, err, want)
		}
	}
}

func TestListsOfVariablesAreLimited(t *testing.T) {
	for width, want := range map[int]error{11_400: nil, 100_000: ErrListed} {
		s, parity := &Statement{Circuit: circuit.New()}, circuit.False
		for v := range circuit.Var(width) {
			parity = s.Circuit.Xor(parity, s.Circuit.Var(v))
		}
		s.assertEmpty(parity)
		if err := planError(s); !errors.Is(err, want) {
			t.Errorf("%d variables: got %v, want %v", width, err, want)
		}
	}
}

// TestOpenClaimsAreLimited asserts something of each gate of a row, whose claim then waits for the gate after it.
func TestOpenClaimsAreLimited(t *testing.T) {
	const width = 1024
	for length, want := range map[int]error{maxHeld / width: nil, 50 * maxHeld / width: ErrHeld} {
		s := &Statement{Circuit: circuit.New()}
		_, gates := variables(s.Circuit, width)
		g := s.Circuit.All(gates)
		for range length {
			g = s.Circuit.And(g, gates[0])
			s.assertEmpty(g)
		}
		plan, err := NewPlan([]*Statement{s})
		if err != nil {
			t.Fatal(err)
		}
		if walk := plan.Start(Large, make([]Element, width)); !errors.Is(walk.Err, want) || walk.held > maxHeld+width {
			t.Errorf("%d gates: got %v with %d numbers held, want %v", length, walk.Err, walk.held, want)
		}
	}
}
