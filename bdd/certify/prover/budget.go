package prover

import (
	"errors"
	"fmt"
	"math"

	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
)

const (
	// A unit of work is one pair of nodes read for one claim. A step of the kernel takes about as long as four.
	workPerStep = 4
	// A pass may take leastWork, or workPerAllowedStep for each step of the run's budget if that is more.
	leastWork          = 16_000_000_000
	workPerAllowedStep = 32

	// maxMemory bounds what the prover holds. It is counted from the sizes below, and never read from the heap.
	maxMemory = 1200 << 20
	// nodeBytes covers a node in the kernel's tables.
	nodeBytes = 28
)

var errMemory = errors.New(
	"the proof needs more than the limit of 1,200 MiB (4,800 MiB for a project) for its gates and diagrams")

// budget bounds the prover's time and memory in one pass.
type budget struct {
	work, spent uint64
	// open is the bytes of the graphs in use.
	memory, open int
}

func (b *budget) allow(steps uint64) {
	b.work = max(b.work, min(steps, math.MaxUint64/workPerAllowedStep)*workPerAllowedStep)
}

func (b *budget) stepsLeft() uint64 { return (b.work - b.spent) / workPerStep }

// room returns the bytes that are left for the table of pairs and one more graph.
func (b *budget) room(walk *protocol.Walk, nodes int) int {
	return b.memory - b.open - walk.Bytes() - nodeBytes*nodes
}

func (b *budget) spend(steps uint64, graph *pairGraph) error {
	b.open += graph.bytes()
	b.spent += steps*workPerStep + uint64(len(graph.weights))
	if b.spent > b.work {
		return b.errWork()
	}
	return nil
}

func (b *budget) errWork() error {
	return fmt.Errorf("the proof needs more than its budget of %d units of work", b.work)
}
