package search

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/intentions"
)

// patience is how many index nodes a search still visits after its errors have
// passed the cap. The run has failed by then, and only other codes could be added.
const patience = 2_000_000

// tally counts a search's outcomes, so that it stops looking for a class it has enough of.
type tally struct {
	limit  int
	counts [TooManySteps][intentions.Adjudicated + 1]int
	// settled is counts as of the last rule finished. A rule's partners are not
	// met in rank order, so a class only fills up between rules.
	settled [TooManySteps][intentions.Adjudicated + 1]int

	failed       bool
	visitsFailed int
}

func (t *tally) add(class Class, isTolerated bool) {
	t.counts[class.Kind][class.Verdict]++
	isError := class.Kind == TooManyStates || class.Kind == Conflict && class.Verdict != intentions.Adjudicated
	t.failed = t.failed || isError && !isTolerated && t.counts[class.Kind][class.Verdict] > t.limit
}

func (t *tally) settle() { t.settled = t.counts }

func (t *tally) full(class Class) bool { return t.settled[class.Kind][class.Verdict] > t.limit }

func (t *tally) anyConflictFull() bool { return slices.Max(t.settled[Conflict][:]) > t.limit }

func (t *tally) visit() {
	if t.failed {
		t.visitsFailed++
	}
}

func (t *tally) mayStop() bool { return t.visitsFailed > patience }
