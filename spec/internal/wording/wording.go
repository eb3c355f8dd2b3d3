// Package wording makes rules of the sentences that no confirmed model covers, and says what to compare them with.
package wording

import (
	"cmp"
	"maps"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording/grammar"
)

// Sentences is the grammar's reading of every requirement in scope, in their order.
type Sentences struct {
	*grammar.Model
	project *resolve.Project
}

// Read reads all sentences together, with the project's terms.
func Read(p *resolve.Project) Sentences {
	texts, features := make([]string, len(p.Requirements)), make([]string, len(p.Requirements))
	for i, r := range p.Requirements {
		texts[i], features[i] = r.Text, r.Feature
		if r.Statement {
			texts[i] = grammar.AsRequirement(r.Text)
		}
	}
	declared := make([]grammar.Term, len(p.Terms))
	for i, t := range p.Terms {
		declared[i] = grammar.Term{Name: guard.Term(t.Name), Domain: t.Domain, Labels: tomlfile.Texts[string](t.Labels)}
	}
	// No sentence may give another meaning to a name that an assumption may use.
	for _, t := range p.InferredTerms {
		declared = append(declared, grammar.Term{Name: guard.Term(t.Name)})
	}
	return Sentences{grammar.Read(texts, features, declared), p}
}

func (s Sentences) reading(c grammar.Clause, effects ...intentions.Effect) report.Reading {
	return report.Reading{
		Basis: report.FromProse, Words: finding.Clip(c.Words, finding.LongestSentence),
		When: cmp.Or(s.Written(c), "true"), Then: Conjunction(effects), Unclear: c.Unclear(),
	}
}

// Conjunction returns the demand for all of some effects.
func Conjunction(effects []intentions.Effect) string {
	names := make([]string, len(effects))
	for i, effect := range effects {
		names[i] = string(effect)
	}
	return strings.Join(names, " and ")
}

// List returns every sentence in force with how it was understood: by its model if it has one, or else by its wording.
func (s Sentences) List() []report.Requirement {
	listed := make([]report.Requirement, len(s.Requirements))
	for i, r := range s.project.Requirements {
		at, readings := r.At(), []report.Reading{}
		for _, rule := range r.Rules {
			readings = append(readings, rule.Reading())
		}
		if r.Rules == nil {
			for _, c := range s.Requirements[i].Clauses {
				readings = append(readings, s.reading(c, c.Effects...))
			}
		}
		listed[i] = report.Requirement{
			Feature: r.Feature, ID: r.Subject.Requirement, Path: at.Path, Line: at.Line, Text: r.Text,
			Pattern: string(s.Requirements[i].Pattern), Modelled: r.Rules != nil, Draft: r.Draft,
			Skip: r.Skip, Unclear: r.Unclear, Readings: readings,
			Statement: r.Statement, Owner: r.Owner,
		}
	}
	return listed
}

// rules returns, for each requirement, a rule for each effect of its sentence that clashes with any other.
func (s Sentences) rules() (rules [][]*resolve.Rule, uncompared finding.List) {
	rules = make([][]*resolve.Rule, len(s.Requirements))
	crowded := maps.Clone(s.Uncompared)
	for i, r := range s.project.Requirements {
		id := r.Subject.Requirement
		leaveOut := func(reason string) {
			if !r.Statement { // the report counts those that have no model
				uncompared.AddAbout(r.Subject, report.ProseUncompared, r.At(), reason)
			}
		}
		if s.Requirements[i].TooLong && r.Rules == nil {
			leaveOut(id + " is over the limit of 250 words and marks a sentence, or 20,000 bytes, " +
				"so not all its wording was compared")
		}
		for _, c := range s.Requirements[i].Clauses {
			for _, effect := range c.Effects {
				if crowded[effect] { // even a statement stands for all the requirements of its group
					delete(crowded, effect)
					uncompared.AddAbout(r.Subject, report.ProseUncompared, r.At(),
						"too many requirements differ only in the details of "+finding.Quote(effect)+
							", so their wording was not compared")
				}
				if s.Clashes[effect] == nil {
					continue
				}
				if condition := s.Guard(c); condition == nil {
					leaveOut("the conditions of " + id + " make no usable guard, so its wording was not compared")
				} else {
					rule := &resolve.Rule{Requirement: r, Guard: condition, Effect: effect, Wording: new(s.reading(c, effect))}
					rules[i] = append(rules[i], rule)
				}
			}
		}
	}
	return rules, uncompared
}
