package resolve

import (
	"cmp"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// World pools what the models of all features, in scope or not, say of the states that can occur.
type World struct {
	Assumptions, Initial, Justice []Condition

	Covers     []Cover
	Properties []*Rule
	// Behavior is the first [behavior] table, or nil.
	Behavior    *Condition
	Transitions []Transition
	// Incomplete is true when a fault, which has its finding, may have hidden a transition or an assumption.
	Incomplete bool
}

// Condition is a guard that belongs to no requirement.
type Condition struct {
	Guard   *guard.Guard
	Feature string
	Place   *tomlfile.Place
}

// Cover asks that, wherever its condition holds, some requirement demands one of its effects.
type Cover struct {
	Condition
	Effects []intentions.Effect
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

// add leaves out the covers unless asked, since an entry that is out of scope or faulty may fill any gap.
func (w *World) add(features []resolver, withCovers bool) {
	for _, r := range features {
		written := r.feature.Model.World
		w.Incomplete = w.Incomplete || r.feature.Model.Refused || written.Faulty
		w.Assumptions = append(w.Assumptions, w.conditions(r, written.Assumptions)...)
		for _, cover := range written.Covers {
			if resolved, usable := r.cover(cover); usable && withCovers {
				w.Covers = append(w.Covers, resolved)
			}
		}
		if w.Behavior == nil && written.Behavior != nil {
			w.Behavior = &Condition{Feature: r.feature.Name, Place: written.Behavior}
		}
		w.Initial = append(w.Initial, w.conditions(r, written.Initial)...)
		w.Justice = append(w.Justice, w.conditions(r, written.Justice)...)
		for _, transition := range written.Transitions {
			t := r.transition(transition)
			w.Transitions = append(w.Transitions, t)
			w.Incomplete = w.Incomplete || t.When == nil || len(t.Set) < len(transition.Set)
		}
	}
}

// doubt reports the models that were not read. Where transitions matter, those may hold some.
func (w *World) doubt(l *log, orphans []discover.Orphan) {
	for _, orphan := range orphans {
		added := l.Add(report.ModelWithoutSpec, orphan.At, "this model is not read, because "+orphan.Reason)
		if orphan.Heir != "" {
			added.Message = "this model's specification is gone, and its stamped entries follow their sentences to " +
				orphan.Heir + "; " + orphan.Remedy()
		}
		if w.Behavior != nil || len(w.Properties) > 0 {
			added.Severity, w.Incomplete = report.Error, true
			added.Message += "; it may hold transitions, so the behaviour is not used"
		}
	}
}

func (w *World) conditions(r resolver, written []modelfile.Guard) (conditions []Condition) {
	for _, text := range written {
		if g := r.worldGuard(text); g != nil {
			conditions = append(conditions, Condition{g, r.feature.Name, text.Place})
		} else {
			w.Incomplete = true
		}
	}
	return conditions
}

// owner stands for the feature in findings on what belongs to no requirement.
func (r resolver) owner() report.Subject { return report.Subject{Feature: r.feature.Name} }

func (r resolver) worldGuard(written modelfile.Guard) *guard.Guard {
	return r.acceptGuard(r.owner(), written, r.typeGuard(written))
}

func (r resolver) cover(written modelfile.Cover) (cover Cover, usable bool) {
	cover.Condition = Condition{r.worldGuard(written.When), r.feature.Name, cmp.Or(written.When.Place, written.Place)}
	cover.Effects = tomlfile.Texts[intentions.Effect](written.Effects)
	usable = cover.Guard != nil
	for _, effect := range written.Effects {
		usable = r.effects.use(r.feature.Model.Infer, effect, r.owner(), "cover") && usable
	}
	return cover, usable
}

func (r resolver) transition(written modelfile.Transition) Transition {
	t := Transition{Name: written.Name, When: r.worldGuard(written.When)}
	for _, setting := range written.Set {
		name := setting.Place.Key
		domain := r.terms.inferred.domainIn(r.feature, name)
		if declared := r.terms.byName[name]; declared != nil {
			r.terms.use(r.owner(), declared, setting.Place)
			domain = r.terms.domainIn(r.feature, declared)
		} else if domain == nil && !r.terms.mayBeDeclared(name) {
			added := r.AddAbout(r.owner(), report.TermUndeclared, setting.Place.AtKey(),
				"term "+finding.Quote(name)+" is not declared", t.Name, name)
			finding.Suggest(added, r.terms.nearest(name))
		}
		if domain == nil {
			continue
		}
		if value, ok := domain.ValueNamed(setting.Text); ok && setting.Kind == domain.Kind() {
			t.Set = append(t.Set, Setting{guard.Term(name), domain, value})
			continue
		}
		added := r.AddAbout(r.owner(), report.ModelTypeMismatch, setting.Place.At(),
			finding.Quote(name)+" cannot be set to this: it is not a value of its domain", t.Name, name)
		added.Related = r.terms.inferred.source(name)
		finding.Suggest(added, r.Nearest(setting.Text, domain.Names()))
	}
	return t
}
