package prover

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/internal/cone"
)

// liar changes the answer to one question: the one that brings its countdown to 0.
type liar struct {
	ctl.Oracle
	finds, stops *int
	dropPart     bool
	variables    int
}

func countDown(count *int) bool {
	if count == nil {
		return false
	}
	*count--
	return *count == 0
}

func (l liar) Find(g circuit.Gate) (circuit.Point, bool) {
	point, found := l.Oracle.Find(g)
	if countDown(l.finds) {
		return make(circuit.Point, l.variables), !found
	}
	return point, found
}

func (l liar) Stop(changed circuit.Gate) bool { return l.Oracle.Stop(changed) || countDown(l.stops) }

func (l liar) Schedule() ctl.Schedule {
	schedule := l.Oracle.Schedule()
	if l.dropPart {
		schedule.Forward[0] = schedule.Forward[0][1:]
	}
	return schedule
}

// quiet sends its hints even when its own replay of them fails.
type quiet struct{ *Prover }

func (q quiet) Hints() ([]byte, error) {
	hints, _ := q.Prover.Hints()
	return hints, nil
}

// parked's loop in a state that breaks nothing gives a liar a real path to show for a true property.
const parked = "MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := min(n + 1, 2); INVARSPEC n < 3 INVARSPEC n < 2"

type showsAnyPath struct{ liar }

func (s showsAnyPath) Counterexample(b *ctl.Builder, p ctl.Property) *ctl.Trace {
	if *s.finds <= 0 {
		return &ctl.Trace{Points: []circuit.Point{make(circuit.Point, s.variables)}}
	}
	return s.Oracle.Counterexample(b, p)
}

func TestFlippedVerdictIsRejected(t *testing.T) {
	// The first questions are about faults and vacuity, and the last two about the properties.
	questions := len(readSMV(t, parked).Faults) + 3
	for flipped := 1; flipped <= questions; flipped++ {
		model, countdown := readSMV(t, parked), flipped
		p := forModel(model, plenty, func(o ctl.Oracle) ctl.Oracle {
			return showsAnyPath{liar{Oracle: o, finds: &countdown, variables: model.System.Variables()}}
		})
		_, _, err := certify.Model(readSMV(t, parked), false, quiet{p}, bound)
		mustReject(t, err, fmt.Sprint("answer ", flipped))
		if countdown > 0 {
			t.Errorf("question %d was never asked", flipped)
		}
	}
}

// deniesFaults says that no fault can occur.
type deniesFaults struct {
	ctl.Oracle
	faults []circuit.Gate
}

func (d deniesFaults) Find(g circuit.Gate) (circuit.Point, bool) {
	if slices.Contains(d.faults, g) {
		return nil, false
	}
	return d.Oracle.Find(g)
}

// The cone leaves n out, which is sound only if n always has a next value.
func TestFaultHiddenOutsideTheConeIsRejected(t *testing.T) {
	const text = "MODULE main VAR n : 0..2; b : boolean; ASSIGN next(n) := n + 1; next(b) := !b; SPEC AG EF b"
	model := readSMV(t, text)
	observed := []circuit.Gate{model.System.Circuit.Var(model.System.State[2].Current)}
	if len(cone.Of(model.System, model.Assignments, observed).State) != 1 {
		t.Fatal("the cone of b is not b alone")
	}
	p := forModel(model, plenty, func(o ctl.Oracle) ctl.Oracle { return deniesFaults{o, model.Faults} })
	_, _, err := certify.Model(readSMV(t, text), false, p, bound)
	if mustReject(t, err, "a value outside its type"); !errors.Is(err, protocol.ErrGate) {
		t.Errorf("got %v", err)
	}
}

func TestLoopStoppedEarlyIsRejected(t *testing.T) {
	const deep = "MODULE main VAR n : 0..5; ASSIGN init(n) := 0; next(n) := min(n + 1, 5); INVARSPEC n < 5"
	for round := 1; round <= 5; round++ {
		countdown := round
		p := forModel(readSMV(t, deep), plenty, func(o ctl.Oracle) ctl.Oracle { return liar{Oracle: o, stops: &countdown} })
		_, _, err := certify.Model(readSMV(t, deep), false, p, bound)
		mustReject(t, err, fmt.Sprint("a loop that stops in round ", round))
	}
}

func TestScheduleWithoutAPartitionIsRejected(t *testing.T) {
	p := counterProver(t, func(o ctl.Oracle) ctl.Oracle { return liar{Oracle: o, dropPart: true} })
	if err := verifyCounter(t, quiet{p}); err == nil || err.Error() != "the schedule does not list every partition exactly once" {
		t.Errorf("got %v", err)
	}
}

func TestCorruptedDiagramNeverCarriesAFalseStatement(t *testing.T) {
	plan, _ := protocol.NewPlan([]*protocol.Statement{parityIsEmpty()})
	for node := 1; node < len(plan.Nodes); node++ {
		for _, corrupted := range []bdd.Ref{bdd.False, bdd.True} {
			statement := parityIsEmpty()
			p := proverOf(statement, protocol.Large)
			own, _ := protocol.NewPlan(p.statements.List)
			p.diagrams = newDiagrams(own, p.solvers)
			p.diagrams.refs[node] = corrupted
			mustReject(t, onePass(statement, p, protocol.Large, node), fmt.Sprint("node ", node))
		}
	}
}

func TestEveryFieldElementMatters(t *testing.T) {
	const tiny = "MODULE main VAR n : 0..2; ASSIGN init(n) := 0; next(n) := min(n + 1, 2); SPEC AF n = 2 INVARSPEC n < 2"
	for target := 0; ; target++ {
		seen := 0
		p := tampering{Prover: ForModel(readSMV(t, tiny), plenty), message: func(message []uint64) []uint64 {
			if i := target - seen; 0 <= i && i < len(message) {
				message[i] = protocol.Large.Add(message[i], 1)
			}
			seen += len(message)
			return message
		}}
		_, _, err := certify.Model(readSMV(t, tiny), false, p, bound)
		if target < seen {
			mustReject(t, err, fmt.Sprint("element ", target))
			continue
		}
		if err != nil || target < 100 {
			t.Fatalf("the honest run of %d elements: %v", target, err)
		}
		return
	}
}

func TestFalseClaimBehindATrueOneIsRejected(t *testing.T) {
	c := circuit.New()
	both := c.And(c.Var(0), c.Var(1))
	statement := &protocol.Statement{Circuit: c, Assertions: []protocol.Assertion{
		{A: both, B: circuit.True, Meet: true, Witness: []circuit.Var{0, 1}}, {A: both, B: circuit.True},
	}}
	mustReject(t, onePass(statement, proverOf(statement, protocol.Large), protocol.Large, 1), "the second claim")
}

// contrary flips one of a solver's answers.
type contrary struct {
	hintingSolver
	countdown *int
}

func (c contrary) Meet(a, b circuit.Gate, steps uint64) circuit.Answer {
	if !countDown(c.countdown) {
		return c.hintingSolver.Meet(a, b, steps)
	}
	answer := circuit.Satisfiable + circuit.Unsatisfiable - c.Solver.Meet(a, b, steps)
	hintAnswer(c.hints, c.statement, a, b, answer, func(_, _ circuit.Gate) []circuit.Var { return nil })
	return answer
}

func TestFlippedAnswerToAQuestionIsRejected(t *testing.T) {
	run := func(newSolver func(*circuit.Circuit) circuit.Solver, _ func(*ctl.Model, uint64) ctl.Session) {
		c := circuit.New()
		s, x, y := newSolver(c), c.Var(0), c.Var(1)
		s.Meet(c.And(x, y), c.Or(x, y), plenty.Steps)
		s.Meet(c.And(x, y), c.Xor(x, y), plenty.Steps)
	}
	for flipped := range 3 {
		countdown := flipped
		p := ForQuestions(func(newSolver func(*circuit.Circuit) circuit.Solver, _ func(*ctl.Model, uint64) ctl.Session) {
			run(func(c *circuit.Circuit) circuit.Solver { return contrary{newSolver(c).(hintingSolver), &countdown} }, nil)
		})
		if _, err := certify.Questions(run, p, bound); (err == nil) != (flipped == 0) {
			t.Errorf("with answer %d flipped: %v", flipped, err)
		}
	}
}

// recording plays back the hints and messages of an earlier run.
type recording struct {
	hints    []byte
	messages [][]uint64
}

func (r *recording) Hints() ([]byte, error)                { return r.hints, nil }
func (r *recording) Begin([]uint64, int) ([]uint64, error) { return r.Next(0, 0) }

func (r *recording) Next(uint64, int) ([]uint64, error) {
	message := r.messages[0]
	r.messages = r.messages[1:]
	return message, nil
}

func TestReplayOfAnHonestRunIsRejected(t *testing.T) {
	tape := &recording{}
	err := verifyCounter(t, tampering{
		ForModel(readSMV(t, counter), plenty),
		func(hints []byte) []byte { tape.hints = slices.Clone(hints); return hints },
		func(message []uint64) []uint64 { tape.messages = append(tape.messages, message); return message },
	})
	if err != nil {
		t.Fatal(err)
	}
	mustReject(t, verifyCounter(t, tape), "a recording")
}
