package wording

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
)

// Guesses is some rules that nobody has confirmed, and the rules to compare them with.
type Guesses struct {
	Rules, Others []*resolve.Rule
	Mutual        bool
	Clashes       func(intentions.Effect) []intentions.Effect
	Excused       func(a, b *resolve.Requirement) bool
}

// Guess returns the comparisons that the exact check leaves out. Two requirements
// with models are compared by those, and any other two by their wording.
// It calls read only if some sentence is needed.
func Guess(p *resolve.Project, config settings.Config, read func() Sentences) ([]Guesses, finding.List) {
	if !config.Enabled(report.Constraints) {
		return nil, nil
	}
	lacksModel := func(r *resolve.Requirement) bool { return !config.IgnoresWording && (r.Rules == nil || r.Reworded) }
	var drafts []*resolve.Rule
	for _, r := range p.Requirements {
		if r.Draft && !lacksModel(r) {
			drafts = append(drafts, r.Rules...)
		}
	}
	var guesses []Guesses
	if len(drafts) > 0 {
		guesses = append(guesses, Guesses{Rules: splitDemands(drafts), Others: p.Rules, Mutual: true, Clashes: p.Effects.Clashes})
	}
	if config.IgnoresWording || !slices.ContainsFunc(p.Requirements, lacksModel) && (len(drafts) == 0 || len(p.Rules) == 0) {
		return guesses, nil
	}

	sentences := read()
	rules, uncompared := sentences.rules()
	var unmodelled, untouchedDrafts, otherDrafts, confirmed []*resolve.Rule
	for i, r := range p.Requirements {
		switch {
		case lacksModel(r):
			unmodelled = append(unmodelled, rules[i]...)
		case !r.Draft:
			confirmed = append(confirmed, rules[i]...)
		case slices.ContainsFunc(rules[i], demands):
			untouchedDrafts = append(untouchedDrafts, rules[i]...)
		default:
			otherDrafts = append(otherDrafts, rules[i]...)
		}
	}
	clashes := func(effect intentions.Effect) []intentions.Effect { return slices.Clone(sentences.Clashes[effect]) }
	return append(guesses,
		Guesses{Rules: unmodelled, Others: slices.Concat(untouchedDrafts, otherDrafts, confirmed), Mutual: true, Clashes: clashes},
		Guesses{Rules: untouchedDrafts, Others: slices.DeleteFunc(slices.Clone(confirmed), demands), Clashes: clashes}), uncompared
}

func demands(worded *resolve.Rule) bool {
	return slices.ContainsFunc(splitDemands(worded.Requirement.Rules), func(rule *resolve.Rule) bool { return rule.Effect == worded.Effect })
}

// splitDemands makes a rule of each effect in `a and b`, which spares the search for clashing sets.
func splitDemands(rules []*resolve.Rule) (split []*resolve.Rule) {
	for _, rule := range rules {
		effects := strings.Split(string(rule.Effect), " and ")
		isCompound := func(effect string) bool { return strings.Contains(effect, " ") }
		if rule.Demand == nil || slices.ContainsFunc(effects, isCompound) {
			split = append(split, rule)
			continue
		}
		for _, effect := range effects {
			part := *rule
			part.Effect, part.Demand = intentions.Effect(effect), nil
			split = append(split, &part)
		}
	}
	return split
}
