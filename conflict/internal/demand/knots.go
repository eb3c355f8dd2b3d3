package demand

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// classesOf gives one class to the claims of single values that no other claim of a tangle tells apart.
// A minimal set with a claim on several effects has at most one such claim on each, so any would do as well.
func classesOf(tangle []*Claim) (classes []*Claim) {
	var cutting []*guard.Guard
	for _, claim := range tangle {
		if !claim.Values.isSingle() {
			cutting = append(cutting, claim.formula)
		}
	}
	blocks := map[intentions.Effect]guard.Block{}
	for _, block := range guard.Finitize(cutting...) {
		blocks[intentions.Effect(block.Term)] = block
	}
	type cell struct {
		effect intentions.Effect
		number int
	}
	first := map[cell]*Claim{}
	for _, claim := range tangle {
		if block, isCut := blocks[claim.Effects[0]]; isCut && claim.Values.isSingle() {
			key := cell{claim.Effects[0], block.CellOf(claim.Values[0].low)}
			if first[key] != nil {
				claim.Class = first[key]
				continue
			}
			first[key] = claim
		}
		classes = append(classes, claim)
	}
	return classes
}

// placeChoices gives each effect its variables, near those it clashes with, and each
// claim one directly after its last effect. It returns the claims in that order.
func (e *Vars) placeChoices(claims []*Claim) (ordered []*Claim, choices []circuit.Var) {
	var effects []intentions.Effect
	namedBy, waiting := map[intentions.Effect][]*Claim{}, map[*Claim]int{}
	for _, claim := range claims {
		for _, effect := range claim.Effects {
			effects, namedBy[effect] = append(effects, effect), append(namedBy[effect], claim)
			waiting[claim]++
		}
	}
	for _, effect := range effects {
		for _, near := range slices.Insert(e.Declared(effect), 0, effect) {
			if namedBy[near] == nil {
				continue
			}
			e.place(near)
			for _, claim := range namedBy[near] {
				waiting[claim]--
				if waiting[claim] == 0 {
					ordered, choices = append(ordered, claim), append(choices, e.next)
					e.next++
				}
			}
			delete(namedBy, near)
		}
	}
	return ordered, choices
}

// findKnots finds the minimal clashing sets that have a claim on several effects. It gives each claim a variable that says
// whether it is chosen, states "the chosen ones clash, and do not once any is dropped", and lists that gate's points.
func (d *Table) findKnots(claims []*Claim, newSolver func(*circuit.Circuit) circuit.Solver, allowed uint64) (complete bool) {
	c := circuit.New()
	effects := d.VarsFrom(c, 0)
	formulas := make([]*guard.Guard, len(claims))
	for i, claim := range claims {
		formulas[i] = claim.formula
	}
	effects.cut(formulas)
	claims, choices := effects.placeChoices(claims)
	var obeyed, tieChosen []circuit.Gate
	for i, claim := range claims {
		obeyed = append(obeyed, c.Or(c.Var(choices[i]).Not(), claim.formula.GateWith(c, effects.comparison)))
		if claim.ties() {
			tieChosen = append(tieChosen, c.Var(choices[i]))
		}
	}
	possible := c.Exists(c.And(c.All(obeyed), effects.Compatible()), c.NewVarSet(effects.Used))
	minimal := c.And(possible.Not(), c.Any(tieChosen))
	for _, choice := range choices {
		dropped := c.Exists(c.And(possible, c.Var(choice).Not()), c.NewVarSet([]circuit.Var{choice}))
		minimal = c.And(minimal, c.Or(c.Var(choice).Not(), dropped))
	}

	solver, steps := newSolver(c), uint64(0)
	var list func(decided int, cube circuit.Gate, chosen []*Claim) bool
	list = func(decided int, cube circuit.Gate, chosen []*Claim) bool {
		// Each question is charged too, since there can be exponentially many cheap ones.
		const stepsPerQuestion = 32
		steps += stepsPerQuestion
		switch solver.Meet(minimal, cube, allowed) {
		case circuit.Unsatisfiable:
			return true
		case circuit.Undecided:
			return false
		case circuit.Satisfiable:
		}
		if decided == len(claims) {
			if d.knots.add(slices.SortedFunc(slices.Values(chosen), byNumber)) {
				addSet(slices.Clone(chosen))
			}
			return true
		}
		// From the bottom variable up, so that each longer cube is one node more.
		i := len(claims) - 1 - decided
		return steps <= allowed && list(decided+1, c.And(cube, c.Var(choices[i]).Not()), chosen) &&
			list(decided+1, c.And(cube, c.Var(choices[i])), append(chosen, claims[i]))
	}
	return list(0, circuit.True, nil)
}

func byNumber(a, b *Claim) int { return a.number - b.number }

// setTree holds sets of classes, each as a path in the order of their numbers.
type setTree struct {
	next map[*Claim]*setTree
	// set is the one that ends here, if any does.
	set []*Claim
}

func (t *setTree) add(set []*Claim) (isNew bool) {
	for _, class := range set {
		if t.next == nil {
			t.next = map[*Claim]*setTree{}
		}
		if t.next[class] == nil {
			t.next[class] = &setTree{}
		}
		t = t.next[class]
	}
	isNew, t.set = t.set == nil, set
	return isNew
}

// forEachWithin visits the sets that are made of the given classes, which must be in order.
func (t *setTree) forEachWithin(classes []*Claim, visit func(set []*Claim)) {
	if t.set != nil {
		visit(t.set)
	}
	for i, class := range classes {
		if next := t.next[class]; next != nil {
			next.forEachWithin(classes[i+1:], visit)
		}
	}
}
