package certify

import (
	"errors"
	"math/big"

	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/internal/cone"
)

// Model has the prover check a model, and returns the result with the chance that
// it is wrong. An error means "not certified", and says nothing about the model.
//
// Verdicts, vacuity and listed states are proved, and each trace is replayed.
// The count of reachable states, and that a trace is shortest, are taken on trust.
func Model(model *ctl.Model, countReachable bool, prover Prover, bound float64) (*ctl.Result, float64, error) {
	var statements protocol.Statements
	result, statement := &ctl.Result{}, statements.Open(model.System.Circuit)
	err := withHints(prover, func(hints *protocol.HintReader) {
		oracle := protocol.AssertingOracle{Oracle: hintedOracle{hints, model}, Model: model, Statement: statement}
		if _, err := ctl.Decide(model, reducing{oracle}, countReachable, result); err != nil {
			hints.Refuse(err)
		}
		readEnding(hints, statement, model)
	})
	if err != nil {
		return nil, 0, err
	}
	reached, err := verify(statements.List, prover, bound)
	if err != nil {
		return nil, 0, err
	}
	return result, reached, nil
}

// reducing is an oracle whose run takes its verdicts from the cone of influence, as the prover's does.
type reducing struct{ ctl.Oracle }

// FollowCone has nothing to note, since the schedules come as hints.
func (reducing) FollowCone(cone.System) {}

// readEnding reads the hints that follow a run's answers: the final order, and what each relation determines.
func readEnding(hints *protocol.HintReader, statement *protocol.Statement, model *ctl.Model) {
	statement.Order = protocol.ReadList[circuit.Var](hints, uint64(model.System.Variables()))
	if len(statement.Order) != model.System.Variables() {
		hints.Refuse(errors.New("the variable order has the wrong length"))
	}
	statement.AssertDetermined(func(_ circuit.Gate, vars []circuit.Var) []bool { return hints.Bits(len(vars)) })
}

// withHints receives every hint before anything is drawn.
func withHints(prover Prover, read func(*protocol.HintReader)) error {
	hints, err := prover.Hints()
	if err != nil {
		return err
	}
	return circuit.Bounded(func() error { return protocol.ReadHints(hints, read) })
}

const (
	maxTraceBytes = 256 << 20
	pointOverhead = 80
)

// hintedOracle answers from hints.
type hintedOracle struct {
	hints *protocol.HintReader
	model *ctl.Model
}

func (hintedOracle) Hold(circuit.Gate)                   {}
func (hintedOracle) Release(circuit.Gate)                {}
func (hintedOracle) Confirm(circuit.Gate, circuit.Point) {}

func (o hintedOracle) Stop(circuit.Gate) bool { return o.hints.Bool() }

func (o hintedOracle) Schedule() ctl.Schedule {
	groups := func(gates []circuit.Gate) [][]int {
		list := make([][]int, o.hints.Below(uint64(len(gates))+1))
		for i := range list {
			list[i] = protocol.ReadList[int](o.hints, uint64(len(gates)))
		}
		return list
	}
	system := o.model.System
	return ctl.Schedule{Backward: groups(system.Transition), Forward: groups(system.Transition), Invariant: groups(system.Invariant)}
}

func (o hintedOracle) point() circuit.Point { return o.hints.Bits(o.model.System.Variables()) }

func (o hintedOracle) Find(circuit.Gate) (circuit.Point, bool) {
	if !o.hints.Bool() {
		return nil, false
	}
	return o.point(), true
}

func (o hintedOracle) Count(circuit.Gate) *big.Int {
	count := new(big.Int)
	for place, set := range o.hints.Bits(len(o.model.System.State) + 1) {
		if set {
			count.SetBit(count, place, 1)
		}
	}
	return count
}

func (o hintedOracle) List(circuit.Gate) (numbers []uint64) {
	for number, listed := range o.hints.Bits(o.model.Numbered) {
		if listed {
			numbers = append(numbers, uint64(number))
		}
	}
	return numbers
}

func (o hintedOracle) Counterexample(*ctl.Builder, ctl.Property) *ctl.Trace {
	trace := &ctl.Trace{}
	length := o.hints.Length()
	if length*(o.model.System.Variables()+pointOverhead) > maxTraceBytes {
		o.hints.Refuse(errors.New("a trace is longer than the limit of 256 MiB"))
	}
	for range length {
		trace.Points = append(trace.Points, o.point())
	}
	trace.Loops = o.hints.Bool()
	if trace.Loops {
		trace.LoopStart = int(o.hints.Below(uint64(len(trace.Points))))
	}
	return trace
}
