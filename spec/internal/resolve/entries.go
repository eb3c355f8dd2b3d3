package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// UnreadCondition is the guard of a drafted sentence that was not understood. It keeps it from seeming to apply always.
const UnreadCondition = "unread-condition"

// Rule is a guard and a demand of a requirement.
type Rule struct {
	Requirement *Requirement
	Guard       *guard.Guard
	// Effect is the one effect demanded, or the `then` in normal form. Demand has its patterns expanded.
	Effect intentions.Effect
	Demand *guard.Guard
	// Entry and Then are places in the model. A rule from the wording has neither, and has Wording instead.
	Entry, Then *tomlfile.Place
	Wording     *report.Reading
}

// Effects returns the effects that the rule names, in byte order.
func (r *Rule) Effects() []intentions.Effect {
	if r.Demand == nil {
		return []intentions.Effect{r.Effect}
	}
	var effects []intentions.Effect
	for _, block := range guard.Finitize(r.Demand) {
		effects = append(effects, intentions.Effect(block.Term))
	}
	return effects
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

// newRequirements returns one for each of the feature's sentences.
func (r resolver) newRequirements() []*Requirement {
	f := r.feature
	own := make([]*Requirement, len(f.Sentences))
	for i, written := range f.Sentences {
		own[i] = &Requirement{Requirement: written}
		id := written.Requirement
		own[i].written.Displaced = f.Referent(id) != f.ByID[id] || f.IsInDoubt(id)
	}
	return own
}

// addFeature adds the feature's requirements and rules to the project.
// It returns its coverage, and whether all of its entries could be used.
func (r resolver) addFeature(
	p *Project, own []*Requirement, typed [][]typedClause,
) (coverage report.Feature, allUsable bool) {
	f := r.feature
	coverage = report.Feature{
		Feature: f.Name, Spec: f.SpecPath, Requirements: len(f.Requirements), Retired: len(f.Retired), Digests: f.Digests,
		Product: r.corpus.Product.Folder,
	}
	for i, written := range f.Sentences {
		if written.Retired {
			continue
		}
		p.Requirements = append(p.Requirements, own[i])
		if written.Statement {
			coverage.Statements++
		}
	}
	p.Retired = append(p.Retired, f.Retired...)
	for _, entry := range f.Trace.Entries {
		if written := f.ByID[entry.Place.Key]; written != nil {
			r.intents.apply(own[written.Index], entry.Intent)
			r.terms.useTags(written.Subject, entry.Tags)
		}
	}
	strays := slices.DeleteFunc(slices.Clone(f.Strays), f.Superseded)
	for _, entry := range strays {
		r.reportStray(entry)
	}

	allUsable = len(strays) == 0 && !f.Model.Refused
	entered := make([]bool, len(own))
	quoted := f.Model.QuotedSentences()
	for i, binding := range f.Bindings {
		requirement, entry := own[binding.Requirement.Index], binding.Entry
		entered[requirement.Index] = true
		usable := r.in(binding.Home).resolveEntry(requirement, binding, typed[i])
		allUsable = allUsable && usable
		if usable {
			requirement.countIn(&coverage)
		}
		switch {
		case !usable, requirement.Skip != "":
		case requirement.Draft:
			requirement.Reworded = binding.Stale ||
				entry.Sentence.Place == nil && quoted.Differ(entry.Place.Key, requirement.Text)
		case entry.Temporal:
			p.World.Properties = append(p.World.Properties, requirement.Rules...)
		default:
			p.Rules = append(p.Rules, requirement.Rules...)
		}
	}
	if !f.Model.Refused && r.config.Enabled(report.Constraints) {
		r.reportUnmodelled(own, entered)
	}
	return coverage, allUsable
}

// countIn counts a sentence that has a usable entry.
func (r *Requirement) countIn(coverage *report.Feature) {
	switch {
	case r.Statement && !r.Draft:
		coverage.StatementsModelled++
	case r.Statement:
	case r.Skip != "":
		coverage.Skipped++
	case r.Draft:
		coverage.Drafted++
	}
	if r.Rules != nil && !r.Statement {
		coverage.Modelled++
	}
}

func (r resolver) reportUnmodelled(requirements []*Requirement, entered []bool) {
	var missing []*Requirement
	var stamps []string
	for i, requirement := range requirements {
		if requirement.Statement || requirement.Retired {
			continue
		}
		id := requirement.Subject.Requirement
		if !entered[i] && r.feature.Model.Exists && !entered[r.feature.ByID[id].Index] {
			r.AddAbout(requirement.Subject, report.ModelUnmodelled, requirement.At(),
				id+" has no model entry, so it is not checked exactly")
		}
		if r.config.RequireModel && !requirement.Current && r.feature.ByID[id] == requirement.Requirement {
			missing, stamps = append(missing, requirement), append(stamps, requirement.Stamp())
		}
	}
	if missing == nil {
		return
	}
	who := missing[0].Subject.Requirement + " has"
	if len(missing) > 1 {
		who = fmt.Sprintf("%s and %d more of %s have", missing[0].Subject.Requirement, len(missing)-1, r.feature.Name)
	}
	slices.Sort(stamps)
	message := who + " no current model entry, which `require_model` asks for; `ears-sdd model next` shows what to model"
	r.Add(report.ModelMissing, missing[0].At(), message, stamps...).Subject = missing[0].Subject
}

func (r resolver) reportStray(entry *modelfile.Entry) {
	identity := []string{entry.Skip.Text, entry.Unclear.Text}
	if len(entry.Clauses) > 0 {
		identity = []string{entry.Clauses[0].When.Text, entry.Clauses[0].Then.Text}
	}
	switch f, id := r.feature, entry.Place.Key; {
	case !f.Read || f.HasGaps:
	case f.ByID[id] == nil:
		f.Lacks(&r.List, report.ModelUnknownReq, entry.Place.AtKey(), id, identity...)
	default:
		added := r.Add(report.ModelUnknownReq, entry.Place.AtKey(), "this entry's sentence is gone or reworded, and "+
			finding.Quote(id)+" is now one that has another entry; `ears-sdd model sync` drops this one", identity...)
		added.Subject = report.Subject{Feature: f.Name, Requirement: id}
	}
	for _, clause := range entry.Clauses {
		r.maybeUsed.add(clause.When.Text, entry.Intent.Text)
	}
}

// resolveEntry gives the requirement a rule for each clause, and reports whether the entry was usable.
func (r resolver) resolveEntry(requirement *Requirement, binding corpus.Binding, typed []typedClause) bool {
	entry, subject := binding.Entry, requirement.Subject
	r.intents.apply(requirement, entry.Intent)
	// A stamp cannot confirm a sentence that was never read.
	draft := entry.Draft || len(entry.Clauses) > 0 && entry.Clauses[0].When.Text == UnreadCondition
	requirement.Infers = binding.Home.Model.Infer
	requirement.Current = !draft && !binding.Stale
	if binding.Stale && !entry.Draft {
		added := r.AddAbout(subject, report.ModelStale, requirement.At(), fmt.Sprintf(
			"%s was reworded since its model entry was stamped; check the entry, then run `ears-sdd model stamp %s:%[1]s`",
			subject.Requirement, subject.Feature))
		added.Related = []report.Related{{Location: entry.Sentence.Place.At(), Message: "the stamp"}}
	}
	if question := entry.Unclear; question.Place != nil && !entry.Faulty {
		added := r.AddAbout(subject, report.ReqUnclear, requirement.At(),
			subject.Requirement+" is unclear: "+finding.Clip(question.Text, finding.LongestSentence))
		added.Related = []report.Related{{Location: question.Place.At(), Message: "the question"}}
	}
	overrides := r.overrides(subject, entry.Overrides)

	usable := !entry.Faulty
	var rules []*Rule
	for i, clause := range entry.Clauses {
		rule := &Rule{
			Requirement: requirement, Guard: r.acceptGuard(subject, clause.When, typed[i].when),
			Effect: typed[i].then.effect, Demand: typed[i].then.demand,
			Entry: cmp.Or(clause.When.Place, entry.Place), Then: clause.Then.Place,
		}
		hasDemand := entry.Temporal || clause.Then.Place != nil && r.acceptDemand(subject, clause.Then, typed[i].then)
		usable = usable && hasDemand && rule.Guard != nil
		rules = append(rules, rule)
	}
	if entry.Faulty && !binding.Home.InScope {
		r.AddAbout(subject, report.ModelInvalid, entry.Place.AtKey(),
			"this entry has a fault; `ears-sdd lint --all` shows it")
	}
	if usable {
		requirement.Rules, requirement.Draft, requirement.Overrides = rules, draft, overrides
		requirement.entryPlace, requirement.written.HasOverrides = entry.Place, entry.HasOverrides
		requirement.Skip, requirement.Unclear = entry.Skip.Text, entry.Unclear.Text
	}
	return usable
}
