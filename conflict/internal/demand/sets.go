package demand

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// placeChoices gives each effect a variable, near those it clashes with, and each
// demand one directly after its last effect. It returns the family in that order.
func (e *Vars) placeChoices(family []*spec.Rule) (ordered []*spec.Rule, choices []circuit.Var) {
	var effects []intentions.Effect
	namedBy, waiting := map[intentions.Effect][]*spec.Rule{}, map[*spec.Rule]int{}
	for _, rule := range family {
		for _, effect := range e.Mentions(rule.Effect()) {
			effects, namedBy[effect] = append(effects, effect), append(namedBy[effect], rule)
			waiting[rule]++
		}
	}
	choose := func(rule *spec.Rule) {
		ordered, choices = append(ordered, rule), append(choices, e.next)
		e.next++
	}
	if waiting[family[0]] == 0 { // it names no effect, so it is alone
		choose(family[0])
	}
	for _, effect := range effects {
		for _, near := range slices.Insert(e.Declared(effect), 0, effect) {
			if _, placed := e.byName[near]; placed || namedBy[near] == nil {
				continue
			}
			e.Met(near)
			for _, rule := range namedBy[near] {
				waiting[rule]--
				if waiting[rule] == 0 {
					choose(rule)
				}
			}
		}
	}
	return ordered, choices
}

// findMinimalSets gives each demand a variable that says whether it is chosen,
// states "the chosen ones clash, and do not once any is dropped", and lists that gate's points.
func (d *Table) findMinimalSets(family []*spec.Rule, settings *search.Settings) (complete bool) {
	c := circuit.New()
	effects := d.VarsFrom(c, 0)
	family, choices := effects.placeChoices(family)
	var obeyed, compoundChosen []circuit.Gate
	for i, rule := range family {
		obeyed = append(obeyed, c.Or(c.Var(choices[i]).Not(), effects.Met(rule.Effect())))
		if rule.Demand() != nil {
			compoundChosen = append(compoundChosen, c.Var(choices[i]))
		}
	}
	possible := c.Exists(c.And(c.All(obeyed), effects.Compatible()), c.NewVarSet(effects.Used))
	minimal := c.And(possible.Not(), c.Any(compoundChosen))
	for _, choice := range choices {
		dropped := c.Exists(c.And(possible, c.Var(choice).Not()), c.NewVarSet([]circuit.Var{choice}))
		minimal = c.And(minimal, c.Or(c.Var(choice).Not(), dropped))
	}

	solver, steps := settings.NewSolver(c), uint64(0)
	var list func(decided int, cube circuit.Gate, chosen []intentions.Effect) bool
	list = func(decided int, cube circuit.Gate, chosen []intentions.Effect) bool {
		// Each question is charged too, since there can be exponentially many cheap ones.
		const stepsPerQuestion = 32
		steps += stepsPerQuestion
		switch solver.Meet(minimal, cube, settings.Steps) {
		case circuit.Unsatisfiable:
			return true
		case circuit.Undecided:
			return false
		case circuit.Satisfiable:
		}
		if decided == len(family) {
			d.addSet(slices.Clone(chosen))
			return true
		}
		// From the bottom variable up, so that each longer cube is one node more.
		i := len(family) - 1 - decided
		return steps <= settings.Steps && list(decided+1, c.And(cube, c.Var(choices[i]).Not()), chosen) &&
			list(decided+1, c.And(cube, c.Var(choices[i])), append(chosen, family[i].Effect()))
	}
	return list(0, circuit.True, nil)
}

func (d *Table) addSet(set []intentions.Effect) {
	for i, demand := range set {
		switch len(set) {
		case 1:
			d.Unsatisfiable[demand] = true
		case 2:
			d.pairs[demand] = append(d.pairs[demand], set[1-i])
		default:
			d.Sets[demand] = append(d.Sets[demand], set)
		}
	}
}
