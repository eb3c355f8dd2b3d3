// Package demand finds which of the rules' `then`s clash. A compound one is an effect of
// its own, named by its text. Rules clash minimally exactly when their demands do
// and their guards can hold together, so the sets of demands are found first, once.
package demand

import (
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Table knows which demands clash.
type Table struct {
	// Declared returns the effects that are declared to clash with one.
	Declared func(intentions.Effect) []intentions.Effect
	// Family names, for each demand that can clash with a compound one, those it might clash in a set with.
	Family map[intentions.Effect]int
	// Unsatisfiable holds the demands that clash alone, and Sets those that do in threes or more.
	Unsatisfiable map[intentions.Effect]bool
	Sets          map[intentions.Effect][][]intentions.Effect
	// Unfinished holds a rule of each family whose sets were not all found within the step budget.
	Unfinished []*spec.Rule

	compound map[intentions.Effect]*guard.Guard
	pairs    map[intentions.Effect][]intentions.Effect
}

// Find returns the table of the rules' demands. It takes its solvers and step budget from the settings.
func Find(rules []*spec.Rule, declared func(intentions.Effect) []intentions.Effect, settings *search.Settings) *Table {
	d := &Table{
		Declared: declared, Family: map[intentions.Effect]int{},
		Unsatisfiable: map[intentions.Effect]bool{}, Sets: map[intentions.Effect][][]intentions.Effect{},
		compound: map[intentions.Effect]*guard.Guard{}, pairs: map[intentions.Effect][]intentions.Effect{},
	}
	for _, rule := range rules {
		if rule.Demand() != nil {
			d.compound[rule.Effect()] = rule.Demand()
		}
	}
	if len(d.compound) == 0 {
		return d
	}
	for number, family := range d.families(rules) {
		for _, rule := range family {
			d.Family[rule.Effect()] = number
		}
		if !d.findMinimalSets(family, settings) {
			d.Unfinished = append(d.Unfinished, family[0])
		}
	}
	return d
}

// Clashes returns the demands that clash with one as a pair.
func (d *Table) Clashes(effect intentions.Effect) []intentions.Effect {
	return append(d.Declared(effect), d.pairs[effect]...)
}

// Mentions returns the declared effects that some demands name.
func (d *Table) Mentions(demanded ...intentions.Effect) (effects []intentions.Effect) {
	for _, demand := range demanded {
		if d.compound[demand] == nil {
			effects = append(effects, demand)
			continue
		}
		for _, block := range guard.Finitize(d.compound[demand]) {
			effects = append(effects, intentions.Effect(block.Term))
		}
	}
	return effects
}

// families returns one rule for each demand in each family, a compound one first.
// A single effect belongs only if a compound demand names it or something it clashes with.
func (d *Table) families(rules []*spec.Rule) (families [][]*spec.Rule) {
	first, namedBy := map[intentions.Effect]*spec.Rule{}, map[intentions.Effect][]intentions.Effect{}
	for _, rule := range rules {
		if first[rule.Effect()] == nil {
			first[rule.Effect()] = rule
			for _, effect := range d.Mentions(rule.Effect()) {
				namedBy[effect] = append(namedBy[effect], rule.Effect())
			}
		}
	}
	placed := map[intentions.Effect]bool{}
	for _, rule := range rules {
		if rule.Demand() == nil || placed[rule.Effect()] {
			continue
		}
		family := []*spec.Rule{rule}
		placed[rule.Effect()] = true
		for i := 0; i < len(family); i++ {
			for _, effect := range d.Mentions(family[i].Effect()) {
				for _, near := range append(d.Declared(effect), effect) {
					for _, demand := range namedBy[near] {
						if !placed[demand] && (family[i].Demand() != nil || d.compound[demand] != nil) {
							placed[demand], family = true, append(family, first[demand])
						}
					}
				}
			}
		}
		families = append(families, family)
	}
	return families
}
