// Package gaps finds the covered states in which no requirement demands any of a cover's effects.
package gaps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Question is a cover, and the rules that bear on its effects through demands
// and clashes. A contradiction among any others does not hide a gap.
type Question struct {
	spec.Cover
	Rules []*spec.Rule
}

// Questions returns one for each cover. They are about the requirements as they will be once all open changes are applied.
func Questions(p *problem.Problem) (questions []Question) {
	if len(p.World.Covers) == 0 {
		return nil
	}
	namedBy := map[intentions.Effect][]int{}
	for rank, rule := range p.Rules {
		if rule.IsStatement() || rule.ReplacedBy() != nil {
			continue
		}
		for _, effect := range demand.Named(rule) {
			if !p.Demands.Unsatisfiable[rule.Effect()] {
				namedBy[effect] = append(namedBy[effect], rank)
			}
		}
	}
	for _, cover := range p.World.Covers {
		var ranks []int
		seen := map[intentions.Effect]bool{}
		for pending := slices.Clone(cover.Effects); len(pending) > 0; pending = pending[1:] {
			if effect := pending[0]; !seen[effect] {
				seen[effect], ranks = true, append(ranks, namedBy[effect]...)
				pending = append(pending, p.Demands.Declared(effect)...)
				for _, rank := range namedBy[effect] {
					pending = append(pending, demand.Named(p.Rules[rank])...)
				}
			}
		}
		slices.Sort(ranks)
		question := Question{Cover: cover}
		for _, rank := range slices.Compact(ranks) {
			question.Rules = append(question.Rules, p.Rules[rank])
		}
		questions = append(questions, question)
	}
	return questions
}

// Guards returns the cover's guard and its rules'.
func (q Question) Guards() []*guard.Guard {
	guards := []*guard.Guard{q.Guard}
	for _, rule := range q.Rules {
		guards = append(guards, rule.Guard())
	}
	return guards
}

// Filling returns the rules that name an effect of the cover that has values. No gap lies where one of them applies.
func (q Question) Filling(demands *demand.Table) (rules []*spec.Rule) {
	fills := func(effect intentions.Effect) bool {
		return demands.HasValues(effect) && slices.Contains(q.Effects, effect)
	}
	for _, rule := range q.Rules {
		if slices.ContainsFunc(demand.Named(rule), fills) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// Gate holds in a possible, covered state, with effects that meet every rule that applies and include none of the cover's.
func (q Question) Gate(encoding *guard.Encoding, possible circuit.Gate, effects *demand.Vars) circuit.Gate {
	c := effects.Circuit
	// An effect that no compound demand names is best left out unless a rule demands it, so it needs no variable.
	inCompound := map[intentions.Effect]bool{}
	for _, rule := range q.Rules {
		for _, effect := range demand.Named(rule) {
			inCompound[effect] = inCompound[effect] || rule.Demand() != nil
		}
	}
	effects.CutFor(q.Rules)
	var obeyed []circuit.Gate
	for _, rule := range q.Rules {
		applies, effect := c.And(possible, encoding.Gate(rule.Guard())), rule.Effect()
		if rule.Demand() != nil || inCompound[effect] {
			obeyed = append(obeyed, c.Or(applies.Not(), effects.Met(effect)))
			continue
		}
		effects.Settle(effect, applies)
	}
	gap := c.And(possible, encoding.Gate(q.Guard))
	for _, effect := range q.Effects {
		if _, demanded := inCompound[effect]; demanded && !effects.HasValues(effect) {
			gap = c.And(gap, effects.Met(effect).Not())
		}
	}
	for _, rule := range q.Filling(effects.Table) {
		gap = c.And(gap, encoding.Gate(rule.Guard()).Not())
	}
	return c.And(c.And(gap, c.All(obeyed)), effects.Compatible())
}

// Describe reports the gap that the evidence shows.
func (q Question) Describe(evidence *report.Evidence) report.Finding {
	names := make([]string, len(q.Effects))
	for i, effect := range q.Effects {
		names[i] = fmt.Sprintf("`%.80s`", effect)
	}
	message := "in a covered state, no requirement demands " + strings.Join(names, " or ")
	finding := report.NewFinding(report.ModelGap, q.At(), message, append(names, q.Guard.String())...)
	finding.Feature, finding.Detail.Evidence = q.Feature, evidence
	return finding
}

// Find asks about every possible state.
func Find(p *problem.Problem) (findings []report.Finding) {
	for _, q := range Questions(p) {
		posed := p.Search.Pose(q.Guards()...)
		variables, _ := posed.Variables()
		effects := p.Demands.VarsFrom(posed.Circuit, variables)
		gap := q.Gate(posed.Encoding, posed.Possible, effects)
		state, answer := posed.Least(p.Search.NewSolver(posed.Circuit), gap, p.Search.Steps, effects.Used...)
		switch answer {
		case circuit.Satisfiable:
			findings = append(findings, q.Describe(describe.State(state, posed.Blocks())))
		case circuit.Undecided:
			about := report.Subject{Feature: q.Feature}
			findings = append(findings, p.OutOfSteps(q.At(), about, "this cover was not checked", q.Guards()...))
		case circuit.Unsatisfiable:
		}
	}
	return findings
}
