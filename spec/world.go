package spec

import (
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// World is what all of a project's models say of the states that can occur, and ask about them.
type World struct {
	Assumptions []Condition
	// Covers is empty when some model entry is out of scope or faulty, since that one may fill any gap.
	Covers []Cover
	// Properties are the requirements in scope that have `holds`. Each one's guard is its formula.
	Properties []*Rule
	// Behavior is nil when no model has one.
	Behavior *Behavior
	// Incomplete is true when a fault, which has its finding, may have hidden a transition or an assumption.
	Incomplete bool
}

// Condition is a guard that belongs to no requirement.
type Condition struct {
	Guard   *guard.Guard
	Feature string
	place   *tomlfile.Place
}

// At returns the condition's position.
func (c Condition) At() report.Location { return c.place.At() }

// Cover asks that, wherever its condition holds, some requirement demands one of its effects.
type Cover struct {
	Condition
	Effects []intentions.Effect
}

// Behavior is how states follow one another. Its own condition is the first [behavior] table's, and always holds.
type Behavior struct {
	Condition
	Initial, Justice []Condition
	Transitions      []Transition
}

// Transition sets some terms, in a state where When holds.
type Transition struct {
	Name string
	When *guard.Guard
	Set  []Setting
}

// Setting is a value for a term.
type Setting struct {
	Term   guard.Term
	Domain *guard.Domain
	Value  guard.Value
}

func (views ruleViews) world(w resolve.World) World {
	world := World{Assumptions: conditions(w.Assumptions), Properties: views.of(w.Properties), Incomplete: w.Incomplete}
	for _, cover := range w.Covers {
		world.Covers = append(world.Covers, Cover{condition(cover.Condition), cover.Effects})
	}
	if w.Behavior != nil {
		world.Behavior = &Behavior{
			Condition: condition(*w.Behavior), Initial: conditions(w.Initial), Justice: conditions(w.Justice),
		}
	}
	for _, t := range w.Transitions {
		transition := Transition{Name: t.Name, When: t.When}
		for _, setting := range t.Set {
			transition.Set = append(transition.Set, Setting(setting))
		}
		world.Behavior.Transitions = append(world.Behavior.Transitions, transition)
	}
	return world
}

func condition(c resolve.Condition) Condition { return Condition{c.Guard, c.Feature, c.Place} }

func conditions(resolved []resolve.Condition) (all []Condition) {
	for _, c := range resolved {
		all = append(all, condition(c))
	}
	return all
}
