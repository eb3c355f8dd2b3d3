package prover

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/smv"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

const bound = 1e-9

var plenty = solve.Options{Steps: 1 << 30}

// counter's first property holds, and its second fails only at the very end of a long path.
const counter = `MODULE main
VAR n : 0..5; on : boolean;
ASSIGN init(n) := 0; next(n) := on ? (n + 1) mod 6 : n;
JUSTICE on
SPEC AG AF n = 0
INVARSPEC n < 5
`

func readSMV(t *testing.T, text string) *ctl.Model {
	t.Helper()
	model, err := smv.Read(&input.Source{Text: text}, input.Questions{})
	if err != nil {
		t.Fatal(err)
	}
	return &model.Model
}

func honest(o ctl.Oracle) ctl.Oracle { return o }

func counterProver(t *testing.T, through func(ctl.Oracle) ctl.Oracle) *Prover {
	t.Helper()
	return forModel(readSMV(t, counter), plenty, through)
}

func verifyCounter(t *testing.T, p certify.Prover) error {
	t.Helper()
	_, _, err := certify.Model(readSMV(t, counter), false, p, bound)
	return err
}

// mustReject says "accepted a lie", which the test of mutants looks for.
func mustReject(t *testing.T, err error, lie string) {
	t.Helper()
	if err == nil {
		t.Fatalf("accepted a lie: %s", lie)
	}
}

// proverOf defends a statement as well as the true diagrams allow.
func proverOf(statement *protocol.Statement, field protocol.Field) *Prover {
	p := newProver(field)
	p.statements.List, p.solvers = []*protocol.Statement{statement}, []solver{solve.New(statement.Circuit)}
	return p
}

// onePass verifies with seeded randomness.
func onePass(statement *protocol.Statement, p certify.Prover, field protocol.Field, seed int) error {
	var key [32]byte
	copy(key[:], fmt.Sprint(seed))
	_, err := protocol.Verifier{Field: field, Random: bufio.NewReaderSize(rand.NewChaCha8(key), 256)}.Verify([]*protocol.Statement{statement}, p, 0.5)
	return err
}

// parityIsEmpty is the false statement that parity(x1..x6) and (x1 or ... or x6) never holds.
func parityIsEmpty() *protocol.Statement {
	c := circuit.New()
	parity, some := circuit.False, circuit.False
	for v := range circuit.Var(6) {
		parity, some = c.Xor(parity, c.Var(v)), c.Or(some, c.Var(v))
	}
	return &protocol.Statement{Circuit: c, Assertions: []protocol.Assertion{{A: parity, B: some}}}
}

// tampering changes a prover's hints or messages on their way out.
type tampering struct {
	certify.Prover
	hints   func([]byte) []byte
	message func([]uint64) []uint64
}

func (t tampering) Hints() ([]byte, error) {
	hints, err := t.Prover.Hints()
	if t.hints != nil {
		hints = t.hints(hints)
	}
	return hints, err
}

func (t tampering) change(message []uint64, err error) ([]uint64, error) {
	if t.message != nil {
		message = t.message(append([]uint64{}, message...))
	}
	return message, err
}

func (t tampering) Begin(point []uint64, due int) ([]uint64, error) {
	return t.change(t.Prover.Begin(point, due))
}

func (t tampering) Next(challenge uint64, due int) ([]uint64, error) {
	return t.change(t.Prover.Next(challenge, due))
}
