package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording/grammar"
)

// Guesses is some rules that nobody has confirmed, and the rules to compare them with.
// The rules of one requirement are next to each other.
type Guesses struct {
	Rules, Others []*Rule
	// Mutual asks that Rules be compared with each other too.
	Mutual bool
	// Clashes is [Project.Clashes] for these rules' effects.
	Clashes func(intentions.Effect) []intentions.Effect
	// Excused, if set, tells the pairs that are not to be reported, since their models are compared already.
	Excused func(a, b *Rule) bool
}

// wording is the reading of every sentence in scope.
type wording struct {
	*grammar.Model
	requirements []*requirement
}

func (l *loader) readWording() wording {
	var w wording
	var texts []string
	for _, f := range l.features {
		for _, r := range f.requirements {
			w.requirements, texts = append(w.requirements, r), append(texts, r.text)
		}
	}
	declared := make([]grammar.Term, len(l.terms.names))
	for i, name := range l.terms.names {
		t := l.terms.byName[name]
		declared[i] = grammar.Term{Name: guard.Term(name), Domain: t.domain}
		for _, label := range t.labels {
			declared[i].Labels = append(declared[i].Labels, label.Text)
		}
	}
	w.Model = grammar.Read(texts, declared)
	return w
}

func (w wording) reading(c grammar.Clause) report.Reading {
	return report.Reading{Basis: report.FromProse, Words: clip(c.Words, longestSentence), When: cmp.Or(w.Written(c), "true"), Then: conjunctionOf(c.Effects), Unclear: c.Unclear()}
}

func conjunctionOf(effects []intentions.Effect) string {
	names := make([]string, len(effects))
	for i, effect := range effects {
		names[i] = string(effect)
	}
	return strings.Join(names, " and ")
}

// guess returns the comparisons that the exact check leaves out. Two requirements
// with models are compared by those, and any other two by their wording.
func (l *loader) guess(exact []*Rule) []Guesses {
	var drafts []*Rule
	// byWording holds the requirements with no model, or with a draft of an earlier sentence.
	byWording := map[*requirement]bool{}
	for _, f := range l.features {
		reworded := f.rewordedDrafts()
		for _, r := range f.requirements {
			if (l.rulesOf[r] == nil || l.isDraft(r) && reworded[r]) && !l.config.ignoresWording {
				byWording[r] = true
			} else if l.isDraft(r) {
				drafts = append(drafts, l.rulesOf[r]...)
			}
		}
	}
	var guesses []Guesses
	if len(drafts) > 0 {
		declared := func(effect intentions.Effect) []intentions.Effect { return slices.Clone(l.effects.clashes[effect]) }
		guesses = append(guesses, Guesses{Rules: splitDemands(drafts), Others: exact, Mutual: true, Clashes: declared})
	}
	if l.config.ignoresWording || len(byWording) == 0 && (len(drafts) == 0 || len(exact) == 0) {
		return guesses
	}

	w := l.wording()
	var unmodelled, untouchedDrafts, otherDrafts, confirmed []*Rule
	for i, r := range w.requirements {
		switch rules := l.inferRules(w, i); {
		case byWording[r]:
			unmodelled = append(unmodelled, rules...)
		case !l.isDraft(r):
			confirmed = append(confirmed, rules...)
		// A draft's effects are its own, and clash with no written model's until someone says so.
		case slices.ContainsFunc(rules, func(rule *Rule) bool { return l.demands(r, rule.effect) }):
			untouchedDrafts = append(untouchedDrafts, rules...)
		default:
			otherDrafts = append(otherDrafts, rules...)
		}
	}
	inferred := func(effect intentions.Effect) []intentions.Effect { return slices.Clone(w.Clashes[effect]) }
	// A stamped draft has the very effects of its wording, so its model already meets the other drafts.
	written := slices.DeleteFunc(slices.Clone(confirmed), func(rule *Rule) bool { return l.demands(rule.requirement, rule.effect) })
	return append(guesses,
		Guesses{Rules: unmodelled, Others: slices.Concat(untouchedDrafts, otherDrafts, confirmed), Mutual: true, Clashes: inferred},
		Guesses{Rules: untouchedDrafts, Others: written, Clashes: inferred})
}

func (l *loader) isDraft(r *requirement) bool {
	return l.rulesOf[r] != nil && l.rulesOf[r][0].draft
}

// demands reports whether a requirement's model entry names an effect.
func (l *loader) demands(r *requirement, effect intentions.Effect) bool {
	return slices.ContainsFunc(splitDemands(l.rulesOf[r]), func(rule *Rule) bool { return rule.effect == effect })
}

// splitDemands makes a rule of each effect in `a and b`, which spares the search for clashing sets.
func splitDemands(rules []*Rule) (split []*Rule) {
	for _, rule := range rules {
		effects := strings.Split(string(rule.effect), " and ")
		if rule.demand == nil || slices.ContainsFunc(effects, func(effect string) bool { return strings.Contains(effect, " ") }) {
			split = append(split, rule)
			continue
		}
		for _, effect := range effects {
			part := *rule
			part.effect, part.demand = intentions.Effect(effect), nil
			split = append(split, &part)
		}
	}
	return split
}

// inferRules returns a rule for each effect of a sentence that clashes with any other.
func (l *loader) inferRules(w wording, index int) (rules []*Rule) {
	r := w.requirements[index]
	if w.Requirements[index].TooLong && l.rulesOf[r] == nil {
		l.findings.addAbout(r, report.ProseUncompared, r.at(), r.Requirement+" is over the limit of 250 words and marks a sentence, or 20,000 bytes, so not all its wording was compared")
	}
	for _, c := range w.Requirements[index].Clauses {
		for _, effect := range c.Effects {
			if w.Uncompared[effect] {
				delete(w.Uncompared, effect)
				l.findings.addAbout(r, report.ProseUncompared, r.at(),
					fmt.Sprintf("too many requirements differ only in the details of %s, so their wording was not compared", quote(effect)))
			}
			if w.Clashes[effect] == nil {
				continue
			}
			reading := w.reading(c)
			reading.Then = string(effect)
			condition := w.Guard(c)
			if condition == nil {
				l.findings.addAbout(r, report.ProseUncompared, r.at(), "the conditions of "+r.Requirement+" make no usable guard, so its wording was not compared")
				continue
			}
			rules = append(rules, &Rule{requirement: r, guard: condition, effect: effect, reading: &reading})
		}
	}
	return rules
}
