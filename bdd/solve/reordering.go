package solve

import (
	"iter"

	"github.com/ears-sdd/ears-sdd/bdd"
)

const (
	firstReorderAt = 4000
	// An advance lets early reordering, which is cheap and matters most, run ahead of the work it serves.
	// A later round starts from a sifted order and has less to gain.
	firstAdvance, laterAdvance = 3_000_000, 1_000_000
	// With fewer steps than this to spend, a round would end before it had moved much.
	leastStepsPerNode = 20
	// A search whose passes take under quickPass steps has a fair order, and often
	// ends within trialSteps, which is less than one round of sifting takes.
	quickPass, trialSteps = 3000, 300_000
)

// reordering decides when to sift, from node and step counts and never from time.
type reordering struct {
	// nextAt is the number of live nodes that calls for the next round.
	nextAt int
	spent  uint64
	// passes counts the rounds of fixpoint loops under the latest schedule.
	passes uint64
}

// consider must follow a collection. It keeps sifting from costing much more than all other work.
func (r *reordering) consider(kernel *bdd.Manager, roots iter.Seq[bdd.Ref]) {
	before := kernel.Steps()
	if before < min(trialSteps, quickPass*r.passes) {
		return
	}
	earned := firstAdvance + before
	if r.spent > 0 {
		earned = laterAdvance + before - r.spent
	}
	if kernel.Nodes() < max(r.nextAt, firstReorderAt) || earned < r.spent+leastStepsPerNode*uint64(kernel.Nodes()) {
		return
	}
	kernel.Reorder(roots, earned-r.spent)
	r.spent += kernel.Steps() - before
	r.nextAt = 2 * kernel.Nodes()
}
