package solve

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/internal/cone"
)

// Options shapes a [Check].
type Options struct {
	// Steps bounds a whole run, or each [Checker.Do].
	Steps uint64
	// CountReachable asks for [ctl.Result.Reachable].
	CountReachable bool
	// KeepForProof keeps enough diagrams to prove the result from afterwards.
	KeepForProof bool
	// Progress, if set, is called often while the run lasts.
	Progress func(Progress)
}

// Progress is how far a run has come.
type Progress struct {
	// Decided counts the properties that have their verdict.
	Decided int
	Steps   uint64
	Nodes   int
}

// Checker is a [ctl.Session] that answers with the kernel, for one run.
type Checker struct {
	engine
	model   *ctl.Model
	options Options
	builder *ctl.Builder
	result  *ctl.Result
	// scheduleFirst is the cone's system, until its schedule has been asked for.
	scheduleFirst *circuit.System
	// rings are the first layers of the search from the initial states, and earlier the steps found out of them.
	rings   []layer
	earlier map[arrival]circuit.Point
}

// Check decides a model's properties and finds a counterexample to each that fails.
func Check(model *ctl.Model, options Options) *ctl.Result {
	c := NewChecker(model, options)
	return c.Run(c)
}

// NewChecker returns a checker for the model.
func NewChecker(model *ctl.Model, options Options) *Checker {
	var blocks [][]bdd.Var
	for _, block := range firstOrder(model.System) {
		blocks = append(blocks, kernelVars(block))
	}
	c := &Checker{
		engine: newEngine(model.System.Circuit, bdd.NewOrdered(blocks)),
		model:  model, options: options, result: &ctl.Result{}, earlier: map[arrival]circuit.Point{},
	}
	c.reordering, c.keepLandmarks = &reordering{}, options.KeepForProof
	if options.Progress != nil {
		c.beforeOperation = func() { options.Progress(Progress{c.result.Decided(), c.kernel.Steps(), c.kernel.Nodes()}) }
	}
	return c
}

// Run decides the model through an oracle, which must be the checker or pass its calls on to it.
func (c *Checker) Run(oracle ctl.Oracle) *ctl.Result {
	c.result.Stopped = c.Do(func() error {
		_, err := ctl.Decide(c.model, reducing{oracle, c}, c.options.CountReachable, c.result)
		return err
	})
	return c.result
}

// reducing is an oracle whose run takes its verdicts from the cone of influence.
type reducing struct {
	ctl.Oracle
	checker *Checker
}

func (r reducing) FollowCone(reduced cone.System) { r.checker.scheduleFirst = reduced.System }

// Do runs work within the step budget.
func (c *Checker) Do(work func() error) error {
	return circuit.Bounded(func() (err error) {
		abandoned := c.kernel.Within(c.options.Steps, func() { err = work() })
		return cmp.Or(abandoned, err)
	})
}

// Stop reports whether a gate is empty.
func (c *Checker) Stop(changed circuit.Gate) bool {
	c.reordering.passes++
	return c.engine.Stop(changed)
}

// Meet reports whether two gates can hold together.
func (c *Checker) Meet(a, b circuit.Gate) bool { return c.kernel.Meet(c.diagrams(a, b)) }

// Schedule clusters and orders the system's partitions.
func (c *Checker) Schedule() ctl.Schedule {
	system := cmp.Or(c.scheduleFirst, c.model.System)
	c.scheduleFirst, c.reordering.passes = nil, 0
	return c.schedule(system)
}

// Find returns the least point at which a gate holds.
func (c *Checker) Find(g circuit.Gate) (circuit.Point, bool) {
	diagram, system := c.diagram(g), c.model.System
	if diagram == bdd.False {
		return nil, false
	}
	return c.leastPoint(diagram, slices.Concat(system.CurrentVars(), system.Inputs, system.NextVars())), true
}

// Confirm has nothing to do for the one who found the point.
func (c *Checker) Confirm(circuit.Gate, circuit.Point) {}

// Count returns the number of states in a set.
func (c *Checker) Count(states circuit.Gate) *big.Int {
	return c.kernel.Count(c.diagram(states), len(c.model.System.State))
}

// List returns the numbers of the states in a set.
func (c *Checker) List(states circuit.Gate) (numbers []uint64) {
	diagram, bits := c.diagram(states), c.model.System.State
	point := make(circuit.Point, c.model.System.Variables())
	for number := range uint64(c.model.Numbered) {
		for i, bit := range bits {
			point[bit.Current] = number>>(len(bits)-1-i)&1 == 1
		}
		if c.kernel.Holds(diagram, point) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// leastPoint leaves the other variables false. f must not be empty.
func (c *Checker) leastPoint(f bdd.Ref, vars []circuit.Var) circuit.Point {
	values, _ := c.kernel.Least(f, kernelVars(vars))
	point := make(circuit.Point, c.model.System.Variables())
	for i, value := range values {
		point[vars[i]] = value
	}
	return point
}
