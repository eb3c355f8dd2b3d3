// Package demand knows which of the rules' `then`s clash.
//
// A demand is named by its text. A compound one is taken apart into claims, and demands clash exactly
// when some of their claims do. Two claims on one effect clash when their values do not meet, which needs no
// table. Every other way to clash is a set of claims, and those are found here, once.
package demand

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Table knows which demands clash. Nothing changes it once it is made.
type Table struct {
	// Declared returns the effects that are declared to clash with one.
	Declared func(intentions.Effect) []intentions.Effect
	// Family gives one number to compound demands and all that are tied to them by their effects.
	Family map[intentions.Effect]int
	// Unsatisfiable holds the demands that clash alone.
	Unsatisfiable map[intentions.Effect]bool
	// Unfinished holds a rule for each search for sets that was over the step budget.
	Unfinished []*spec.Rule
	// ShowsParts is true when the rules use values, patterns or overrides. Such models
	// join many effects in a demand, so a message quotes only the parts that clash.
	ShowsParts bool

	compound map[intentions.Effect]*guard.Guard
	valued   map[intentions.Effect]bool
	// claims holds each demand's, by topic. It is empty when no demand is compound.
	claims map[intentions.Effect][]*Claim
	topics map[intentions.Effect][]Topic
	// knots holds the sets that have a claim on several effects.
	knots setTree
}

// Find returns the table of the rules' demands. Steps bounds each search for sets.
func Find(
	rules []*spec.Rule, declared func(intentions.Effect) []intentions.Effect,
	newSolver func(*circuit.Circuit) circuit.Solver, steps uint64,
) *Table {
	d := &Table{
		Declared: declared, Unsatisfiable: map[intentions.Effect]bool{},
		compound: map[intentions.Effect]*guard.Guard{}, valued: map[intentions.Effect]bool{},
	}
	for _, rule := range rules {
		d.ShowsParts = d.ShowsParts || HasOverrides(rule)
		if rule.Demand() == nil {
			continue
		}
		d.compound[rule.Effect()] = rule.Demand()
		for _, block := range guard.Finitize(rule.Demand()) {
			if block.Domain.Kind() != guard.Bool {
				d.valued[intentions.Effect(block.Term)] = true
			}
		}
		d.ShowsParts = d.ShowsParts || len(d.valued) > 0 || strings.Contains(string(rule.Effect()), "*")
	}
	if len(d.compound) == 0 {
		return d
	}

	distinct := firstWithEachDemand(rules)
	d.Family = d.families(distinct)
	claims := d.takeApart(distinct)
	d.assignTopics(claims)
	d.findAllValueSets(claims, steps)
	for _, tangle := range d.tanglesAmong(claims) {
		for _, classes := range d.loosen(classesOf(tangle), rules) {
			if !d.findKnots(classes, newSolver, steps) {
				d.Unfinished = append(d.Unfinished, classes[slices.IndexFunc(classes, (*Claim).ties)].maker)
				break
			}
		}
	}
	for demand := range d.compound {
		if d.clashAmong(d.claims[demand]) != nil {
			d.Unsatisfiable[demand] = true
		}
	}
	return d
}

func firstWithEachDemand(rules []*spec.Rule) (distinct []*spec.Rule) {
	seen := map[intentions.Effect]bool{}
	for _, rule := range rules {
		if !seen[rule.Effect()] {
			seen[rule.Effect()], distinct = true, append(distinct, rule)
		}
	}
	return distinct
}

// HasOverrides reports whether a rule's requirement is an exception to anything.
func HasOverrides(rule *spec.Rule) bool { return namesAny(rule.Overrides()) }

func namesAny(o intentions.Overrides) bool { return len(o.Effects) > 0 || len(o.Requirements) > 0 }

// HasValues reports whether some demand names the effect, and it is no boolean.
func (d *Table) HasValues(effect intentions.Effect) bool { return d.valued[effect] }

// Named returns the effects that a rule's demand names, in byte order.
func Named(rule *spec.Rule) []intentions.Effect {
	if rule.Demand() == nil {
		return []intentions.Effect{rule.Effect()}
	}
	return effectsIn(rule.Demand())
}

func effectsIn(formula *guard.Guard) []intentions.Effect {
	blocks := guard.Finitize(formula)
	effects := make([]intentions.Effect, len(blocks))
	for i, block := range blocks {
		effects[i] = intentions.Effect(block.Term)
	}
	return effects
}
