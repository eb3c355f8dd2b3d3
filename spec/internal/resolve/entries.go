package resolve

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// UnreadCondition is the guard of a drafted sentence that was not understood. It keeps it from seeming to apply always.
const UnreadCondition = "unread-condition"

// Rule is a guard and a demand of a requirement.
type Rule struct {
	Requirement *Requirement
	Guard       *guard.Guard
	// Effect is the one effect demanded, or Demand in normal form.
	Effect intentions.Effect
	Demand *guard.Guard
	// Entry and Then are places in the model. A rule from the wording has neither, and has Wording instead.
	Entry, Then *tomlfile.Place
	Wording     *report.Reading
}

// Reading says where the rule came from, and what it is.
func (r *Rule) Reading() report.Reading {
	if r.Wording != nil {
		return *r.Wording
	}
	reading := report.Reading{Basis: report.FromModel, When: r.Guard.String(), Then: string(r.Effect)}
	if r.Requirement.Draft {
		reading.Basis = report.FromDraft
	}
	return reading
}

// addFeature adds the feature's requirements and rules to the project, and returns its coverage.
func (r resolver) addFeature(p *Project, typed [][]typedGuard) report.Feature {
	f, first := r.feature, len(p.Requirements)
	for _, written := range f.Requirements {
		p.Requirements = append(p.Requirements, &Requirement{Requirement: written})
	}
	own := p.Requirements[first:]
	for _, entry := range f.Trace.Entries {
		if written := f.ByID[entry.Place.Key]; written != nil {
			r.intents.apply(own[written.Index], entry.Intent)
			r.terms.useTags(written.Subject, entry.Tags)
		}
	}

	coverage := report.Feature{Feature: f.Name, Spec: f.SpecPath, Requirements: len(own), Digests: f.Digests}
	quoted := f.Model.QuotedSentences()
	for i, entry := range f.Model.Entries {
		written := f.ByID[entry.Place.Key]
		if written == nil {
			r.reportUnknown(entry)
			continue
		}
		requirement := own[written.Index]
		if !r.resolveEntry(requirement, entry, typed[i]) {
			continue
		}
		coverage.Modelled++
		switch {
		case requirement.Draft:
			requirement.Reworded = isOfAnotherSentence(entry, written, quoted)
			coverage.Drafted++
		case entry.Temporal:
			p.World.Properties = append(p.World.Properties, requirement.Rules...)
		default:
			p.Rules = append(p.Rules, requirement.Rules...)
		}
	}
	if f.Model.Exists && !f.Model.Refused && r.config.Enabled(report.Constraints) {
		for _, written := range f.Requirements {
			if own[written.Index].Rules == nil && f.Model.Entry(written.Requirement) == nil {
				r.AddAbout(written.Subject, report.ModelUnmodelled, written.At(),
					written.Requirement+" has no model entry, so it is not checked exactly")
			}
		}
	}
	return coverage
}

func isOfAnotherSentence(entry modelfile.Entry, written *corpus.Requirement, quoted modelfile.Quoted) bool {
	if entry.Sentence.Place == nil {
		return quoted.Differ(written.Requirement, written.Text)
	}
	return entry.Sentence.Text != written.Stamp()
}

func (r resolver) reportUnknown(entry modelfile.Entry) {
	if first := entry.Clauses[0]; r.feature.Read {
		r.feature.Lacks(&r.List, report.ModelUnknownReq, entry.Place.AtKey(), entry.Place.Key, first.When.Text, first.Then.Text)
	}
	for _, clause := range entry.Clauses {
		r.maybeUsed.add(clause.When.Text, entry.Intent.Text)
	}
}

// resolveEntry gives the requirement a rule for each clause, and reports whether all of them were usable.
func (r resolver) resolveEntry(requirement *Requirement, entry modelfile.Entry, typed []typedGuard) bool {
	r.intents.apply(requirement, entry.Intent)
	r.checkStamp(requirement.Requirement, entry)
	usable := !entry.Faulty
	rules := make([]*Rule, len(entry.Clauses))
	for i, clause := range entry.Clauses {
		rules[i] = &Rule{
			Requirement: requirement, Guard: r.acceptGuard(requirement.Subject, clause.When, typed[i]),
			Entry: cmp.Or(clause.When.Place, entry.Place), Then: clause.Then.Place,
		}
		hasDemand := entry.Temporal || clause.Then.Place != nil && r.resolveDemand(rules[i], clause.Then)
		usable = usable && hasDemand && rules[i].Guard != nil
	}
	if usable {
		requirement.Rules = rules
		// A stamp cannot confirm a sentence that was never read.
		requirement.Draft = entry.Draft || entry.Clauses[0].When.Text == UnreadCondition
	}
	return usable
}

func (r resolver) checkStamp(written *corpus.Requirement, entry modelfile.Entry) {
	if entry.Sentence.Place == nil || entry.Draft || r.config.IgnoresWording || entry.Sentence.Text == written.Stamp() {
		return
	}
	added := r.AddAbout(written.Subject, report.ModelStale, written.At(), fmt.Sprintf(
		"%s was reworded since its model entry was stamped; check the entry, then run `ears-sdd model stamp %s:%[1]s`",
		written.Requirement, written.Feature))
	added.Related = []report.Related{{Location: entry.Sentence.Place.At(), Message: "the stamp"}}
}

// resolveDemand fills in what a rule demands, and reports whether that is usable.
func (r resolver) resolveDemand(rule *Rule, then tomlfile.String) bool {
	subject := rule.Requirement.Subject
	rule.Effect = intentions.Effect(then.Text)
	if r.effects.Declared[rule.Effect] || !strings.ContainsAny(strings.TrimSpace(then.Text), " \t\n(") {
		return r.effects.use(then.Text, then.Place.At, subject, subject.Sentence)
	}
	written := modelfile.ParseGuard(then)
	if written.Malformed != nil {
		r.reportProblem(subject, written, *written.Malformed)
		return false
	}
	// Looked up as terms, effects are all undeclared, so each problem places one.
	demand, uses := written.Syntax.Check(func(guard.Term) *guard.Domain { return nil })
	if demand == nil {
		r.AddAbout(subject, report.ModelGuardInvalid, then.Place.At(),
			"`then` joins effects with `and`, `or` and `not`, and cannot compare them")
		return false
	}
	usable := true
	for _, use := range uses {
		at := func() report.Location { return then.Place.Within(use.Start, use.End) }
		usable = r.effects.use(use.Name, at, subject, subject.Sentence) && usable
	}
	rule.Effect = intentions.Effect(demand.String())
	if !r.effects.Declared[rule.Effect] {
		rule.Demand = demand
	}
	return usable
}
