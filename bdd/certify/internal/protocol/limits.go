package protocol

import (
	"errors"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// The budget of a proof. Each limit counts something that follows from the
// input and the hints, so the same run is refused everywhere.
const (
	// maxGates bounds the circuits of all statements together.
	maxGates = 1 << 22
	// maxRounds bounds the time of one pass.
	maxRounds = 1 << 31
	// maxListed bounds the bytes of the lists of variables that gates depend on.
	maxListed = 320 << 20
	// maxHeld bounds the coordinates of the claims that are open at one time.
	maxHeld = 1 << 24

	// ProjectRoom multiplies the limits on gates, lists and the prover's memory for a project's
	// proof, which grows with the number of requirements however easy each question is.
	ProjectRoom = 4
)

// The ways in which a proof runs out of its budget.
var (
	ErrGates  = errors.New("the proof needs more than the limit of 4,194,304 gates (16,777,216 for a project)")
	ErrRounds = errors.New("the proof needs more than the limit of 2,147,483,648 rounds")
	ErrListed = errors.New("the proof needs more than the limit of 320 MiB (1,280 for a project) to list variables")
	ErrHeld   = errors.New("the proof needs more than the limit of 16,777,216 numbers in its open claims")
)

// Bytes estimates, from counts alone, what one side holds for the circuits, the plan and the open claims.
func (w *Walk) Bytes() int {
	const gateBytes, coordinateBytes = 80, 10
	return gateBytes*w.gates + w.listed + coordinateBytes*w.held
}

// Statements collects a run's statements, which share one budget of gates.
type Statements struct {
	List      []*Statement
	OfProject bool
	gates     int
}

// room returns what the limits of a statement's run are multiplied by.
func (s *Statement) room() int {
	if s.among != nil && s.among.OfProject {
		return ProjectRoom
	}
	return 1
}

// Open adds a statement that asserts nothing yet.
func (all *Statements) Open(c *circuit.Circuit) *Statement {
	s := &Statement{Circuit: c, among: all}
	all.List = append(all.List, s)
	return s
}

// size counts an assertion as a gate.
func (s *Statement) size() int { return s.Circuit.Len() + len(s.Assertions) }

// charge abandons the run once its circuits are over the limit, so that no side builds on for a proof that
// cannot be made.
func (s *Statement) charge() {
	if s.among == nil {
		return
	}
	size := s.size()
	s.among.gates += size - s.charged
	s.charged = size
	if s.among.gates > maxGates*s.room() {
		panic(refusal{ErrGates})
	}
}

type refusal struct{ cause error }

// Refusable runs work that may be abandoned for a limit or for bad hints, and returns the cause.
func Refusable(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.cause
		default:
			panic(cause)
		}
	}()
	return work()
}
