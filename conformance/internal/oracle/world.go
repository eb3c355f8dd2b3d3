package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Transition sets terms to values.
type Transition struct {
	When *Condition
	Set  []*Condition // equations
}

// Cover asks for one of some effects.
type Cover struct {
	When    *Condition
	Effects []*Term
}

// World is a project with assumptions, compound effects, covers and perhaps a behaviour.
type World struct {
	*Project
	EffectTerms []*Term
	// Demands holds each requirement's `then` as a condition on EffectTerms, and Formulas each temporal one's `holds`.
	Demands     map[*Requirement]*Condition
	Formulas    []*Condition
	Assumptions []*Condition
	Covers      []Cover

	HasBehavior bool
	Initial     *Condition
	Justice     []*Condition
	Transitions []Transition
}

// RandomWorld returns the world that the seed stands for.
func RandomWorld(seed uint64) *World {
	w := &World{Project: Random(seed, Size{Terms: 4, Requirements: 8, Effects: 4, Depth: 1}), Demands: map[*Requirement]*Condition{}}
	w.StateBudget, w.WholeComponents = 1_000_000, false
	g := generator{rand.New(rand.NewPCG(seed, 8)), w.Terms}
	for _, t := range w.Terms {
		t.IsEvent = t.IsBool && g.IntN(2) == 0
	}
	w.Clashes = slices.DeleteFunc(w.Clashes, func(clash [2]string) bool { return clash[0] == clash[1] })
	for _, name := range w.Effects {
		w.EffectTerms = append(w.EffectTerms, &Term{Name: name, High: 1, IsBool: true})
	}
	for _, r := range w.Requirements {
		w.Demands[r] = g.demand(w.EffectTerms)
		r.Effect = w.Demands[r].String()
	}
	for range g.IntN(3) {
		w.Assumptions = append(w.Assumptions, &Condition{Operator: "or", Operands: []*Condition{g.condition(0), g.condition(1)}})
	}
	for range g.IntN(2) {
		w.Covers = append(w.Covers, Cover{g.condition(g.IntN(2)), []*Term{pick(g, w.EffectTerms...), pick(g, w.EffectTerms...)}})
	}
	for range g.IntN(3) {
		w.Formulas = append(w.Formulas, g.formula(3))
	}
	if w.HasBehavior = g.IntN(3) > 0; w.HasBehavior {
		g.addBehavior(w)
	}
	return w
}

func equation(t *Term, value int64) *Condition {
	return &Condition{Operator: "==", Term: t, Value: value}
}

func (g generator) demand(effects []*Term) *Condition {
	order := g.Perm(len(effects))
	first, second := equation(effects[order[0]], 1), equation(effects[order[len(order)-1]], 1)
	if first.Term.Name > second.Term.Name {
		first, second = second, first
	}
	return pick(g, first, second, negation(first), negation(second), join("or", first, second), join("or", first, negation(second)), join("and", first, second))
}

func (g generator) formula(depth int) *Condition {
	if depth == 0 {
		return g.condition(0)
	}
	c := &Condition{Operator: pick[Operator](g, "EX", "AX", "EF", "AF", "EG", "AG", "AG", "not", "E", "A", "and", "or"), Operands: []*Condition{g.formula(g.IntN(depth))}}
	if slices.Contains([]Operator{"E", "A", "and", "or"}, c.Operator) {
		c.Operands = append(c.Operands, g.formula(g.IntN(depth)))
	}
	return c
}

func (g generator) addBehavior(w *World) {
	settable := w.Terms[:1+g.IntN(len(w.Terms))]
	w.Initial = g.condition(0)
	for _, t := range settable {
		if g.IntN(4) > 0 && !t.IsEvent {
			w.Initial = &Condition{Operator: "and", Operands: []*Condition{equation(t, pick(g, t.values()...)), pick(g, w.Initial, w.Initial, &Condition{Operator: "true"})}}
		}
	}
	for range g.IntN(3) / 2 * (1 + g.IntN(2)) {
		w.Justice = append(w.Justice, g.condition(g.IntN(2)))
	}
	// A ladder through one term's values makes for long traces.
	if ladder := settable[0]; g.IntN(2) == 0 {
		w.Initial = &Condition{Operator: "and", Operands: []*Condition{equation(ladder, ladder.Low), g.condition(0)}}
		for _, value := range ladder.values()[1:] {
			w.Transitions = append(w.Transitions, Transition{equation(ladder, value-1), []*Condition{equation(ladder, value)}})
		}
	}
	for range g.IntN(5) {
		transition := Transition{When: g.condition(g.IntN(2))}
		for _, i := range g.Perm(len(settable))[:min(len(settable), 1+g.IntN(2))] {
			transition.Set = append(transition.Set, equation(settable[i], pick(g, settable[i].values()...)))
		}
		w.Transitions = append(w.Transitions, transition)
	}
}

// PropertyID returns the id of the requirement that states a formula, in the feature specs/time.
func PropertyID(position int) string { return fmt.Sprintf("REQ-%03d", position) }

// Files writes the world out. All but the project's own part goes into one more feature.
func (w *World) Files() map[string]string {
	var sentences, model strings.Builder
	fmt.Fprintf(&sentences, "- REQ-999: The system shall work.\n")
	for i, formula := range w.Formulas {
		fmt.Fprintf(&sentences, "- %s: The system shall behave.\n", PropertyID(i))
		fmt.Fprintf(&model, "[requirements.%s]\nholds = %q\n", PropertyID(i), formula)
	}
	files := w.Project.Files()
	files["specs/time/spec.md"], files["specs/time/model.toml"] = sentences.String(), model.String()+w.tables()
	return files
}

// tables writes the assumptions, the covers and the behaviour.
func (w *World) tables() string {
	var model strings.Builder
	for _, assumption := range w.Assumptions {
		fmt.Fprintf(&model, "[[assume]]\nthat = %q\n", assumption)
	}
	for _, cover := range w.Covers {
		fmt.Fprintf(&model, "[[cover]]\nwhen = %q\neffects = [%q, %q]\n", cover.When, cover.Effects[0].Name, cover.Effects[1].Name)
	}
	if w.HasBehavior {
		fmt.Fprintf(&model, "[behavior]\ninitial = %q\njustice = [", w.Initial)
		for _, justice := range w.Justice {
			fmt.Fprintf(&model, "%q, ", justice)
		}
		model.WriteString("]\n")
	}
	for i, t := range w.Transitions {
		fmt.Fprintf(&model, "[[behavior.transitions]]\nname = '%d'\nwhen = %q\n", i, t.When)
		for _, set := range t.Set {
			fmt.Fprintf(&model, "set.%s = %s\n", set.Term.Name, set.Term.literal(set.Value))
		}
	}
	return model.String()
}
