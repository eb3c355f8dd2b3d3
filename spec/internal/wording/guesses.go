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

// Guess returns the comparisons that the exact check leaves out. Two requirements with confirmed
// models are compared by those alone, a draft by its entry too, and any other two by their wording.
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
	if config.IgnoresWording || len(drafts) == 0 && !slices.ContainsFunc(p.Requirements, lacksModel) {
		return guesses, nil
	}

	sentences := read()
	rules, uncompared := sentences.rules()
	var unmodelled, drafted, confirmed []*resolve.Rule
	for i, r := range p.Requirements {
		switch {
		case lacksModel(r):
			unmodelled = append(unmodelled, rules[i]...)
		case r.Draft:
			drafted = append(drafted, rules[i]...)
		default:
			confirmed = append(confirmed, rules[i]...)
		}
	}
	clashes := func(effect intentions.Effect) []intentions.Effect { return slices.Clone(sentences.Clashes[effect]) }
	return append(guesses,
		Guesses{Rules: unmodelled, Others: slices.Concat(drafted, confirmed), Mutual: true, Clashes: clashes},
		Guesses{Rules: drafted, Others: confirmed, Mutual: true, Clashes: clashes, Excused: modelsClash(p.Effects)},
	), uncompared
}

// modelsClash tells the pairs whose entries have effects that are declared to clash. A draft's effects are its own,
// so with any other entry only the wording can show a conflict, whichever grammar named them.
func modelsClash(effects resolve.Effects) func(a, b *resolve.Requirement) bool {
	return func(a, b *resolve.Requirement) bool {
		others := splitDemands(b.Rules)
		return slices.ContainsFunc(splitDemands(a.Rules), func(rule *resolve.Rule) bool {
			rivals := effects.Clashes(rule.Effect)
			return slices.ContainsFunc(others, func(other *resolve.Rule) bool { return slices.Contains(rivals, other.Effect) })
		})
	}
}

// splitDemands makes a rule of each effect in `a and b`, which spares the search for clashing sets.
func splitDemands(rules []*resolve.Rule) (split []*resolve.Rule) {
	for _, rule := range rules {
		effects := strings.Split(string(rule.Effect), " and ")
		isCompound := func(effect string) bool { return strings.ContainsAny(effect, " *") }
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
