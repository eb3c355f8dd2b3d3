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
		guesses = append(guesses, Guesses{
			Rules: splitDemands(drafts), Others: p.Rules, Mutual: true, Clashes: p.Effects.Clashes,
		})
	}
	if config.IgnoresWording || len(drafts) == 0 && !slices.ContainsFunc(p.Requirements, lacksModel) {
		return guesses, nil
	}

	sentences := read()
	rules, uncompared := sentences.rules()
	needsWording := func(r *resolve.Requirement) bool { return !r.Statement && (r.Draft || lacksModel(r)) }
	if !slices.ContainsFunc(p.Requirements, needsWording) {
		uncompared = nil // every requirement is compared exactly
	}
	// A draft meets another entry through their effects if both still have those of their wording, or if someone has
	// tied its own to a confirmed model's. Any other may have the names of another grammar, which clash with nothing.
	var unmodelled, echoedDrafts, tiedDrafts, otherDrafts, echoedModels, otherModels []*resolve.Rule
	isTied := tiedToModels(p)
	for i, r := range p.Requirements {
		echoed := !slices.ContainsFunc(rules[i], isUnechoed)
		switch {
		case lacksModel(r):
			unmodelled = append(unmodelled, rules[i]...)
		case r.Draft && echoed:
			echoedDrafts = append(echoedDrafts, rules[i]...)
		case r.Draft && isTied(r):
			tiedDrafts = append(tiedDrafts, rules[i]...)
		case r.Draft:
			otherDrafts = append(otherDrafts, rules[i]...)
		case echoed:
			echoedModels = append(echoedModels, rules[i]...)
		default:
			otherModels = append(otherModels, rules[i]...)
		}
	}
	clashes := func(effect intentions.Effect) []intentions.Effect { return slices.Clone(sentences.Clashes[effect]) }
	modelled := slices.Concat(echoedDrafts, tiedDrafts, echoedModels, otherModels)
	return append(guesses,
		Guesses{Rules: unmodelled, Others: slices.Concat(otherDrafts, modelled), Mutual: true, Clashes: clashes},
		Guesses{Rules: otherDrafts, Others: modelled, Mutual: true, Clashes: clashes},
		Guesses{Rules: echoedDrafts, Others: otherModels, Clashes: clashes},
	), uncompared
}

// tiedToModels tells the requirements each of whose effects a confirmed entry demands, or is declared to clash with.
func tiedToModels(p *resolve.Project) func(*resolve.Requirement) bool {
	confirmed := map[intentions.Effect]bool{}
	for _, rule := range p.Rules {
		for _, effect := range rule.Effects() {
			confirmed[effect] = true
		}
	}
	isConfirmed := func(effect intentions.Effect) bool { return confirmed[effect] }
	isLoose := func(effect intentions.Effect) bool {
		return !confirmed[effect] && !slices.ContainsFunc(p.Effects.Clashes(effect), isConfirmed)
	}
	return func(r *resolve.Requirement) bool {
		return !slices.ContainsFunc(r.Rules, func(rule *resolve.Rule) bool {
			return slices.ContainsFunc(rule.Effects(), isLoose)
		})
	}
}

// isUnechoed reports whether the requirement's entry lacks the effect that its wording gives.
func isUnechoed(worded *resolve.Rule) bool {
	return !slices.ContainsFunc(worded.Requirement.Rules, func(rule *resolve.Rule) bool {
		return slices.Contains(rule.Effects(), worded.Effect)
	})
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
