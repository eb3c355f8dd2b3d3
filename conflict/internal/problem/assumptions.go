package problem

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// GuardsIn returns the guards of some conditions.
func GuardsIn(conditions []spec.Condition) (guards []*guard.Guard) {
	for _, condition := range conditions {
		guards = append(guards, condition.Guard)
	}
	return guards
}

// BehaviorGuards returns all that the behaviour says of terms, with each setting as an equation.
func BehaviorGuards(b *spec.Behavior) (guards []*guard.Guard) {
	if b == nil {
		return nil
	}
	for _, t := range b.Transitions {
		if t.When != nil {
			guards = append(guards, t.When)
		}
		for _, setting := range t.Set {
			guards = append(guards, guard.Is(setting.Term, setting.Domain, setting.Value))
		}
	}
	return slices.Concat(guards, GuardsIn(b.Initial), GuardsIn(b.Justice))
}

// QuestionGuards returns every guard of the project but its assumptions.
func (p *Problem) QuestionGuards() []*guard.Guard {
	guards := BehaviorGuards(p.World.Behavior)
	for _, rule := range slices.Concat(p.World.Properties, p.Rules) {
		guards = append(guards, rule.Guard())
	}
	for _, cover := range p.World.Covers {
		guards = append(guards, cover.Guard)
	}
	return guards
}

// checkAssumptions returns a finding unless the assumptions are known to hold together.
func (p *Problem) checkAssumptions() []report.Finding {
	needed := p.World.Assumptions
	if len(needed) == 0 {
		return nil
	}
	c := circuit.New()
	encoding, solver := guard.NewEncoding(c, nil, GuardsIn(needed)...), p.Search.NewSolver(c)
	hold := func(some []spec.Condition) circuit.Answer {
		all := c.All(search.Constraints(c, encoding, GuardsIn(some), encoding.Blocks()))
		return solver.Meet(all, circuit.True, p.Search.Steps)
	}
	switch hold(needed) {
	case circuit.Satisfiable:
		return nil
	case circuit.Undecided:
		about := report.Subject{Feature: needed[0].Feature}
		return []report.Finding{p.OutOfSteps(needed[0].At(), about, "the assumptions were not used", GuardsIn(needed)...)}
	case circuit.Unsatisfiable:
	}
	for i := len(needed) - 1; i >= 0; i-- {
		if without := slices.Delete(slices.Clone(needed), i, i+1); hold(without) == circuit.Unsatisfiable {
			needed = without
		}
	}
	finding := report.NewFinding(report.ModelAssumptionsUnsatisfiable, needed[0].At(), "this assumption can never hold")
	finding.Feature = needed[0].Feature
	for _, other := range needed[1:] {
		finding.Message = "these assumptions cannot hold together"
		finding.Related = append(finding.Related, report.Related{
			Location: other.At(), Subject: report.Subject{Feature: other.Feature}, Message: "another of them",
		})
	}
	return []report.Finding{finding}
}
