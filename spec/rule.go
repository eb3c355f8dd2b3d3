package spec

import (
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
)

// Rule is a guard and an effect of a requirement, from its model entry or its wording.
type Rule struct{ rule *resolve.Rule }

// ruleViews gives each resolved rule one Rule, however many lists it is in.
type ruleViews map[*resolve.Rule]*Rule

func (views ruleViews) of(resolved []*resolve.Rule) (rules []*Rule) {
	for _, rule := range resolved {
		if views[rule] == nil {
			views[rule] = &Rule{rule}
		}
		rules = append(rules, views[rule])
	}
	return rules
}

// Reading says where the rule came from, and what it is.
func (r *Rule) Reading() report.Reading { return r.rule.Reading() }

// Subject returns the rule's feature, id and sentence.
func (r *Rule) Subject() report.Subject { return r.rule.Requirement.Subject }

// Guard returns the condition under which the rule applies.
func (r *Rule) Guard() *guard.Guard { return r.rule.Guard }

// Demand returns a compound `then` as a guard over effects, or nil when it is one boolean effect.
// A part with a pattern stands in it once for each effect that matches.
func (r *Rule) Demand() *guard.Guard { return r.rule.Demand }

// DemandAt returns the position of the model entry's `then`.
func (r *Rule) DemandAt() report.Location { return r.rule.Then.At() }

// Effect returns what the rule demands: one effect, or its `then` in normal form.
func (r *Rule) Effect() intentions.Effect { return r.rule.Effect }

// Intent returns the intention that the rule serves, or "".
func (r *Rule) Intent() intentions.ID { return r.rule.Requirement.Intent }

// Overrides returns what the rule's requirement is a deliberate exception to. The caller must not change it.
func (r *Rule) Overrides() intentions.Overrides { return r.rule.Requirement.Overrides }

// Infers reports whether the rule's entry is in a model with `infer = true`.
func (r *Rule) Infers() bool { return r.rule.Requirement.Infers }

// IsStatement reports whether the rule's sentence is a scenario, a success criterion or the like.
func (r *Rule) IsStatement() bool { return r.rule.Requirement.Statement }

// Owner returns, for a statement, the id of the requirement that it belongs to, or "".
func (r *Rule) Owner() string { return r.rule.Requirement.Owner }

// Written returns how the rule's requirement stands in the project's files.
func (r *Rule) Written() report.Written { return r.rule.Requirement.Written() }

// Change returns the folder of the open change that brings the rule, or "".
func (r *Rule) Change() string { return r.rule.Requirement.Change }

// ReplacedBy returns the open changes that modify or remove the rule's requirement, in byte order.
// It is not compared with their rules. The caller must not change it.
func (r *Rule) ReplacedBy() []string { return r.rule.Requirement.ReplacedBy }

// SentenceAt returns the position of the requirement in its specification.
func (r *Rule) SentenceAt() report.Location { return r.rule.Requirement.At() }

// EntryAt returns the position of the model entry's guard, or of its id when it has no guard.
// For a rule from the wording it is the sentence's.
func (r *Rule) EntryAt() report.Location {
	if r.rule.Entry == nil {
		return r.SentenceAt()
	}
	return r.rule.Entry.At()
}
