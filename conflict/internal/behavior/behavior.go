// Package behavior makes a transition system of a project, and checks what depends on the states that it reaches.
package behavior

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/gaps"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Behavior answers questions about the states that a machine can reach.
type Behavior struct {
	*Machine
	problem *problem.Problem
	session ctl.Session
	builder *ctl.Builder
	// named holds the guards whose terms every trace shows.
	named []*guard.Guard
	// failure is why the session ended. Every answer since then is meaningless.
	failure error
}

func (b *Behavior) do(work func() error) {
	if b.failure == nil {
		b.failure = b.session.Do(work)
	}
}

func (b *Behavior) all(guards []*guard.Guard) circuit.Gate {
	all := circuit.True
	for _, g := range guards {
		all = b.Circuit.And(all, b.Gate(g))
	}
	return all
}

// Reaches tells whether the guards hold together in some reachable state.
func (b *Behavior) Reaches(guards ...*guard.Guard) (reached bool) {
	b.do(func() error {
		reached = b.session.Meet(b.builder.Reachable(), b.all(guards))
		return nil
	})
	return reached
}

// NearestState is a [describe.Finder] of the least of the nearest reachable states, with the way there.
func (b *Behavior) NearestState(guards []*guard.Guard) (*report.Evidence, guard.State, circuit.Answer) {
	var trace *ctl.Trace
	b.do(func() (err error) {
		trace, err = b.builder.Refute(b.session, ctl.Property{Invariant: b.all(guards).Not()})
		return err
	})
	if trace == nil {
		return nil, nil, circuit.Undecided
	}
	evidence, state := b.showTrace(trace, guards)
	return evidence, state, circuit.Satisfiable
}

// showTrace returns a trace over the behaviour's terms, the guards' and those tied to them, and its last state.
func (b *Behavior) showTrace(trace *ctl.Trace, guards []*guard.Guard) (*report.Evidence, guard.State) {
	guards = slices.Concat(guards, b.named)
	blocks := guard.Finitize(append(guards, b.world.Facts(guards...)...)...)
	last := b.Decode(trace.Points[len(trace.Points)-1])
	evidence := describe.State(last, blocks)
	for i, point := range trace.Points {
		step := report.Step{State: describe.Assignment(b.Decode(point), blocks)}
		if i > 0 {
			step.Via = b.taken(trace.Points[i-1])
		}
		evidence.Trace = append(evidence.Trace, step)
	}
	if trace.Loops {
		evidence.LoopStart = &trace.LoopStart
	}
	return evidence, last
}

// Explore checks the temporal requirements and, with a behaviour, the covers.
// The behaviour is nil unless there is a usable one for conflicts to be judged by.
func Explore(p *problem.Problem, newSession func(*ctl.Model, uint64) ctl.Session) (*Behavior, []report.Finding) {
	if p.World.Incomplete || p.World.Behavior == nil && len(p.World.Properties) == 0 {
		return nil, nil
	}
	b := &Behavior{problem: p, named: problem.BehaviorGuards(p.World.Behavior)}
	var findings []report.Finding
	var usable bool
	err := circuit.Bounded(func() error {
		findings, usable = b.decide(newSession)
		return nil
	})
	b.failure = cmp.Or(err, b.failure)
	switch {
	case b.failure != nil:
		return nil, b.Failure()
	case !usable:
		return nil, findings
	}
	return b, findings
}

// Failure returns a finding if the session has ended, and otherwise nil. It takes the place of all that was answered.
func (b *Behavior) Failure() []report.Finding {
	if b.failure == nil {
		return nil
	}
	p := b.problem
	if declared := p.World.Behavior; declared != nil {
		what := fmt.Sprintf("the behaviour was not explored (%v), so conflicts are reported as if there were none", b.failure)
		return []report.Finding{p.OutOfSteps(declared.At(), report.Subject{Feature: declared.Feature}, what, b.named...)}
	}
	first, what := p.World.Properties[0], fmt.Sprintf("the temporal requirements were not checked (%v)", b.failure)
	return []report.Finding{p.OutOfSteps(first.EntryAt(), first.Subject(), what, first.Guard())}
}

func (b *Behavior) decide(newSession func(*ctl.Model, uint64) ctl.Session) (findings []report.Finding, usable bool) {
	p := b.problem
	b.Machine = NewMachine(p)
	model := &ctl.Model{System: b.System}
	for _, rule := range p.World.Properties {
		model.Properties = append(model.Properties, ctl.Property{Formula: b.Formula(rule.Guard())})
	}
	covers := b.poseGapsIn(model)
	// A formula, even this one, makes the run ask whether there is a fair path.
	model.Properties = append(model.Properties, ctl.Property{Formula: ctl.Atom(circuit.True)})

	var result ctl.Result
	var starts bool
	b.session = newSession(model, p.Search.Steps)
	b.do(func() (err error) {
		b.builder, err = ctl.Decide(model, b.session, false, &result)
		if err == nil {
			starts = b.session.Meet(b.builder.Initial(), circuit.True)
		}
		return err
	})
	switch {
	case b.failure != nil:
		return nil, false
	case !starts:
		return []report.Finding{vacuous(b.Behavior.Initial, "no state satisfies every `initial` and the assumptions")}, false
	case result.Vacuous:
		const message = "no path from an initial state meets every `justice` constraint infinitely often"
		findings = append(findings, vacuous(b.Behavior.Justice, message))
	}
	for i, rule := range p.World.Properties {
		if trace := result.Properties[i].Trace; trace != nil {
			finding := report.NewFinding(report.ModelPropertyViolated, rule.SentenceAt(),
				rule.Subject().Requirement+" does not hold", rule.Guard().String())
			finding.Subject = rule.Subject()
			finding.Related = []report.Related{{Location: rule.EntryAt(), Message: "the formula"}}
			finding.Detail.Evidence, _ = b.showTrace(trace, []*guard.Guard{rule.Guard()})
			findings = append(findings, finding)
		}
	}
	for i, gap := range covers {
		if trace := result.Properties[len(p.World.Properties)+i].Trace; trace != nil {
			// The step after the gap only carries the choice of effects.
			evidence, _ := b.showTrace(&ctl.Trace{Points: trace.Points[:len(trace.Points)-1]}, gap.Guards())
			findings = append(findings, gap.Describe(evidence))
		}
	}
	return findings, p.World.Behavior != nil
}

// poseGapsIn adds each cover to the model, as an invariant over steps with the effects as inputs.
func (b *Behavior) poseGapsIn(model *ctl.Model) []gaps.Question {
	if b.problem.World.Behavior == nil {
		return nil
	}
	questions := gaps.Questions(b.problem)
	for _, q := range questions {
		effects := b.problem.Demands.VarsFrom(b.Circuit, b.System.Variables())
		gap := q.Gate(b.Encoding, b.Circuit.All(b.Invariant), effects)
		model.Properties = append(model.Properties, ctl.Property{Invariant: gap.Not(), OverSteps: true})
		for _, v := range effects.Used {
			b.Inputs = append(b.Inputs, v)
			b.System.Blocks = append(b.System.Blocks, []circuit.Var{v})
		}
	}
	return questions
}

// vacuous takes the conditions that leave nothing. There is one at least,
// since the assumptions can hold and no state is a dead end.
func vacuous(conditions []spec.Condition, message string) report.Finding {
	finding := report.NewFinding(report.ModelBehaviorVacuous, conditions[0].At(), message, message)
	finding.Feature = conditions[0].Feature
	for _, other := range conditions[1:] {
		finding.Related = append(finding.Related, report.Related{Location: other.At(), Message: "another of them"})
	}
	return finding
}
