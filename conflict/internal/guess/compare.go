package guess

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// compare returns the findings on one group, and whether it has more than the limit.
// It puts the guessed rules first and stops after them, so that no two of the others are compared.
func compare(models *problem.Problem, group spec.Guesses, limit int) (findings []report.Finding, more bool) {
	if len(group.Rules) == 0 {
		return nil, false
	}
	p := models.Over(slices.Concat(group.Rules, group.Others), group.Clashes)
	for _, rule := range p.Demands.Unfinished {
		findings = append(findings, describe.UnfinishedSets(report.ProseUncompared, rule, p.Search.Steps))
	}
	// The step budget bounds each question. Nobody chose these terms, so nobody could narrow them.
	settings := p.Search
	settings.States, settings.Cap = math.MaxUint64, limit

	// Each requirement is a Feature to the search, so that its own rules are not compared with each other.
	rules := slices.Concat(p.Runs(func(a, b report.Subject) bool { return a == b })...)
	lastGuessed := search.Rank(len(group.Rules) - 1)
	if !group.Mutual {
		for _, rule := range rules[:lastGuessed+1] {
			rule.Feature = search.Ranks{Last: lastGuessed}
		}
	}
	rules = slices.DeleteFunc(rules, func(r *search.Rule) bool { return p.Demands.Unsatisfiable[r.Effect] })
	parts := settings.Decompose(rules)
	if torn := parts.Torn; torn != nil {
		findings = append(findings, caseOf(p, torn, parts).Torn(parts.ComponentOf(torn[0]), parts.ComponentOf(torn[1])))
	}
	outcomes := settings.AskEach(parts.Clusters, func(cluster []*search.Rule) []search.Outcome {
		return settings.Guess(cluster, lastGuessed)
	})
	outcomes = append(outcomes, settings.AskClaims([][]*search.Rule{rules}, search.Guessed(lastGuessed))...)
	slices.SortFunc(outcomes, func(a, b search.Outcome) int { return slices.CompareFunc(a.Rules(), b.Rules(), search.ByRank) })
	outcomes = slices.CompactFunc(outcomes, search.Outcome.Equal)
	more = len(outcomes) > limit
	outcomes = slices.DeleteFunc(outcomes, func(o search.Outcome) bool {
		return o.Kind == search.Conflict && o.More == nil && isBeyondScenario(p.Rules[o.First.Rank], p.Rules[o.Second.Rank])
	})
	if more {
		outcomes = undecidedFirst(outcomes)
	}

	described := search.Map(&settings, outcomes[:min(len(outcomes), limit)], func(o search.Outcome) report.Finding {
		about := caseOf(p, o.Rules(), parts)
		if o.Kind != search.Conflict {
			return about.Refusal(report.ProseUncompared, o.Kind, p.Budgets)
		}
		return describeConflict(p, about)
	})
	return append(findings, described...), more
}

// undecidedFirst keeps decided conflicts, which have the same code, from using up the places of the others.
func undecidedFirst(outcomes []search.Outcome) []search.Outcome {
	var undecided, decided []search.Outcome
	for _, o := range outcomes {
		if o.Verdict == intentions.Adjudicated {
			decided = append(decided, o)
		} else {
			undecided = append(undecided, o)
		}
	}
	return append(undecided, decided...)
}

// caseOf puts rules in the report's order, by feature and id. It sorts the slice that it is given.
func caseOf(p *problem.Problem, rules []*search.Rule, parts *search.Decomposition) describe.Case {
	slices.SortStableFunc(rules, func(r, s *search.Rule) int {
		a, b := p.Rules[r.Rank].Subject(), p.Rules[s.Rank].Subject()
		return cmp.Or(cmp.Compare(a.Feature, b.Feature), cmp.Compare(a.Requirement, b.Requirement))
	})
	about := describe.Case{Twins: make([]int, len(rules)), Component: parts.ComponentOf(rules[0])}
	for _, rule := range rules {
		about.Rules = append(about.Rules, p.Rules[rule.Rank])
	}
	return about
}

// describeConflict says what seems to clash, and how each sentence was read.
func describeConflict(p *problem.Problem, about describe.Case) report.Finding {
	evidence, instead := about.Witness(describe.LeastState(&p.Search), p.Search.World, report.ProseUncompared, p.Budgets)
	if evidence == nil {
		return instead
	}
	detail, verdict := about.Judge(p.Demands, p.Precedence)
	names := about.Names()
	var identities []string
	var sentences, entries []report.Related
	for i, rule := range about.Rules {
		reading := rule.Reading()
		detail.Readings = append(detail.Readings, reading)
		// A reading may change with the grammar, so the sentence is what identifies it.
		identities = append(identities, report.Fingerprint(rule.Subject().Feature, rule.Subject().Sentence))
		sentences = append(sentences, describe.Sentence(rule, names[i]))
		if reading.Basis != report.FromProse {
			entries = append(entries, describe.Entry(rule, names[i]))
		}
	}
	slices.Sort(identities)
	fingerprint := report.Fingerprint(append(identities, "prose")...)
	message := fmt.Sprintf("%s seems to contradict %s: `%.80s` against `%.80s`",
		names[0], strings.Join(names[1:], " and "), about.Rules[0].Effect(), about.Rules[1].Effect())

	finding := about.Finding(report.ProseConflict, sentences[0].Location, message, fingerprint)
	finding.Detail.Evidence, finding.Detail.Conflict = evidence, detail
	finding.Related = slices.Concat(sentences[1:], entries)
	switch {
	case detail.Overriding != nil:
		finding.Severity = report.Advisory
		finding.Message += "; " + verdict
	case detail.Winner != "":
		finding.Severity = report.Advisory
		finding.Message += fmt.Sprintf("; `%.80s` wins", detail.Winner)
	}
	return finding
}
