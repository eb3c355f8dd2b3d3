// Package prover solves with the BDD kernel, and then defends its answers before
// the verifier in package certify, reading the diagrams that it made.
package prover

import (
	"errors"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// Prover is an honest certify.Prover.
type Prover struct {
	// answer does the run. It fills in hints and statements, and gives each statement a solver.
	answer     func() error
	hints      protocol.Hints
	statements protocol.Statements
	solvers    []solver

	field    protocol.Field
	diagrams *diagrams
	walk     *protocol.Walk
	graphs   []*pairGraph // for the walk's chains, in order
	builder  graphBuilder
	budget   budget
	message  []protocol.Element
}

func newProver(field protocol.Field) *Prover {
	return &Prover{field: field, budget: budget{work: leastWork, memory: maxMemory}}
}

// solver is what is left of a statement's solver.
type solver interface {
	Kernel() *bdd.Manager
	Built(circuit.Gate) (bdd.Ref, bool)
}

// Hints does the run, and returns its answers.
func (p *Prover) Hints() ([]byte, error) {
	err := protocol.Refusable(p.answer)
	return p.hints, err
}

var errOutOfTurn = errors.New("the verifier's request is out of turn, or for another circuit")

// Begin starts a pass. The message is valid until the next call.
func (p *Prover) Begin(point []uint64, _ int) ([]uint64, error) {
	if p.diagrams == nil {
		plan, err := protocol.NewPlan(p.statements.List)
		if err != nil {
			return nil, err
		}
		p.diagrams = newDiagrams(plan, p.solvers)
	}
	if len(point) != p.diagrams.Levels || slices.Max(point) >= uint64(p.field) {
		return nil, errOutOfTurn
	}
	p.walk, p.graphs = p.diagrams.Start(p.field, point), nil
	p.budget.spent, p.budget.open = 0, 0
	p.builder.waiting = make([]int32, len(point))
	return p.respond()
}

// Next takes a challenge. The message is valid until the next call.
func (p *Prover) Next(challenge uint64, _ int) ([]uint64, error) {
	if p.walk == nil || challenge >= uint64(p.field) {
		return nil, errOutOfTurn
	}
	running := 0
	for i, graph := range p.graphs {
		if graph.chain.Ending() {
			p.budget.open -= graph.bytes()
			p.builder.recycle(graph)
			continue
		}
		if running != i {
			p.graphs[running] = graph
		}
		running++
	}
	if running < len(p.graphs) {
		clear(p.graphs[running:])
		p.graphs = p.graphs[:running]
	}
	p.walk.Advance(p.message, challenge)
	return p.respond()
}

func (p *Prover) respond() ([]uint64, error) {
	for _, chain := range p.walk.Chains[len(p.graphs):] {
		p.graphs = append(p.graphs, p.builder.newGraph(p.field, chain))
	}
	p.message = p.message[:0]
	for _, graph := range p.graphs {
		if graph.fixed != graph.chain.Fixed {
			if err := p.fill(graph); err != nil {
				p.walk = nil
				return nil, err
			}
		}
		p.message = graph.appendMessage(p.message)
	}
	return p.message, nil
}

// fill prepares a graph for its chain's first round, within the budget.
func (p *Prover) fill(graph *pairGraph) error {
	kernel, fits := p.diagrams.kernelOf(graph.chain.Node), false
	before := kernel.Steps()
	p.budget.open -= graph.bytes()
	err := kernel.Within(p.budget.stepsLeft(), func() {
		operands := p.diagrams.operands(graph.chain)
		fits = p.builder.fill(graph, operands, p.budget.room(p.walk, p.diagrams.nodes))
	})
	switch {
	case errors.Is(err, bdd.ErrBudget):
		return p.budget.errWork()
	case err != nil:
		return err
	case !fits:
		return errMemory
	}
	return p.budget.spend(kernel.Steps()-before, graph)
}
