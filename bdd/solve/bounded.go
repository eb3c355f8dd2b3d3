package solve

import (
	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// stepsPerState is charged for each state of a walk. A state that repeats needs no work on diagrams, but it
// still takes memory, and only the budget bounds that.
const stepsPerState = 200

// walk follows all fair paths from some states, step by step. Unlike a search it may return to a state, so it can be
// far longer than the model is large. Its layers then repeat, and each is worked out once.
type walk struct {
	*Checker
	at         bdd.Ref
	layers     []layer
	successors map[bdd.Ref]bdd.Ref
}

// showBounded is show for a bounded until.
func (c *Checker) showBounded(f *ctl.Formula, value bool, from bdd.Ref) *ctl.Trace {
	w := &walk{Checker: c, at: from, successors: map[bdd.Ref]bdd.Ref{}}
	switch exists := f.Op == ctl.OpBoundedEU; {
	case exists && value:
		return w.leadBack(w.reachGoal(f))
	case !exists && !value:
		return w.leadBack(w.missGoal(f))
	case exists && f.From == 0:
		return c.show(f.Right, false, from)
	case !exists && f.From > 0:
		return c.show(f.Left, true, from)
	default:
		return c.stayAt(from)
	}
}

// reachGoal walks to the first step that counts, and returns a shortest way on from there.
func (w *walk) reachGoal(f *ctl.Formula) *ctl.Trace {
	along := w.where(f.Left, true)
	for range f.From {
		w.advance(along)
	}
	goal := w.keep(w.kernel.And(w.where(f.Right, true), w.diagram(w.builder.Fair())))
	layers, found := w.search(w.at, along, goal, unlimited)
	return w.leadUpTo(w.show(f.Right, true, found), layers)
}

// missGoal walks round the goal until the left side fails or the steps run out, and shows that.
func (w *walk) missGoal(f *ctl.Formula) *ctl.Trace {
	k, broken, missed := w.kernel, w.where(f.Left, false), w.where(f.Right, false)
	for step := range f.To {
		allowed := missed
		if step < f.From {
			allowed = bdd.True
		}
		if ends := k.And(k.And(w.at, allowed), broken); ends != bdd.False {
			trace := w.show(f.Left, false, w.keep(ends))
			if step >= f.From && len(trace.Points) == 1 {
				return w.show(f.Right, false, ends)
			}
			return trace
		}
		w.advance(allowed)
	}
	return w.show(f.Right, false, w.keep(k.And(w.at, missed)))
}

// advance takes a step from those of the present states that are allowed.
func (w *walk) advance(allowed bdd.Ref) {
	for range stepsPerState + w.model.System.Variables() {
		w.kernel.Step()
	}
	leaving := layer{w.kernel.And(w.at, allowed), bdd.True}
	if _, known := w.successors[leaving.states]; !known {
		w.keep(leaving.states)
		fair := w.diagram(w.builder.Fair())
		w.successors[leaving.states] = w.keep(w.kernel.And(w.after(leaving), fair))
	}
	w.layers, w.at = append(w.layers, leaving), w.successors[leaving.states]
}

// leadBack is leadUpTo for the walk's layers.
func (w *walk) leadBack(trace *ctl.Trace) *ctl.Trace {
	points := w.pointsBefore(trace.Points, w.layers, map[arrival]circuit.Point{})
	return &ctl.Trace{Points: points, Loops: trace.Loops, LoopStart: trace.LoopStart + len(w.layers)}
}
