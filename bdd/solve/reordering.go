package solve

import (
	"iter"

	"github.com/ears-sdd/ears-sdd/bdd"
)

const (
	firstReorderAt = 4000
	// reorderAdvance lets early reordering, which is cheap and matters most, run ahead of the work it serves.
	reorderAdvance = 3_000_000
	// With fewer steps than this to spend, a round would end before it had moved much.
	leastStepsPerNode = 20
	// Many searches end within trialSteps, which is less than one round takes.
	trialSteps = 300_000
)

// reordering decides when to sift, from node and step counts and never from time.
type reordering struct {
	// nextAt is the number of live nodes that calls for the next round.
	nextAt int
	spent  uint64
	// Until the step count reaches trialEnds, only trialNodes live nodes call for a round.
	trialEnds  uint64
	trialNodes int
}

// beginTrial gives the order a chance before it is sifted, for as long as the diagrams stay near their present size.
func (r *reordering) beginTrial(kernel *bdd.Manager) {
	r.trialEnds, r.trialNodes = kernel.Steps()+trialSteps, 2*kernel.Nodes()
}

// consider must follow a collection. It keeps sifting from costing much more than all other work.
func (r *reordering) consider(kernel *bdd.Manager, roots iter.Seq[bdd.Ref]) {
	before := kernel.Steps()
	if before < r.trialEnds && kernel.Nodes() < r.trialNodes {
		return
	}
	earned := reorderAdvance + before - r.spent
	if kernel.Nodes() < max(r.nextAt, firstReorderAt) || earned < r.spent+leastStepsPerNode*uint64(kernel.Nodes()) {
		return
	}
	kernel.Reorder(roots, earned-r.spent)
	r.spent += kernel.Steps() - before
	r.nextAt = 2 * kernel.Nodes()
}
