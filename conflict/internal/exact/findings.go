package exact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// pairCodes holds each class's code within a feature, and across features.
var pairCodes = map[search.Class][2]report.Code{
	{Kind: search.Dead}:          {report.ModelDeadGuard, report.ModelDeadGuard},
	{Kind: search.TooManyStates}: {report.ModelBudgetExceeded, report.ModelBudgetExceeded},
	{Kind: search.Unreachable}:   {report.ModelConflictUnreachable, report.ModelConflictUnreachable},
	{Kind: search.NeverApplies}:  {report.ModelGuardUnreachable, report.ModelGuardUnreachable},
	{Kind: search.Subsumed}:      {report.ModelSubsumed, report.MergeShadow},

	{Kind: search.Conflict, Verdict: intentions.Unclassified}:  {report.ModelConflict, report.MergeConflict},
	{Kind: search.Conflict, Verdict: intentions.Defect}:        {report.ModelConflictDefect, report.MergeConflictDefect},
	{Kind: search.Conflict, Verdict: intentions.Unadjudicated}: {report.ModelConflictUnadjudicated, report.MergeConflictUnadjudicated},
	{Kind: search.Conflict, Verdict: intentions.Adjudicated}:   {report.ModelConflictAdjudicated, report.MergeConflictAdjudicated},
}

// toleratedBy returns the classes that have a code whose chosen level is below an error.
func toleratedBy(tunings []report.Tuning) map[search.Class]bool {
	tolerated := map[search.Class]bool{}
	for class, codes := range pairCodes {
		tolerated[class] = slices.ContainsFunc(tunings, func(t report.Tuning) bool {
			return t.Level != report.Level(report.Error) && slices.Contains(codes[:], t.Code)
		})
	}
	return tolerated
}

func crossFeatures(rules []*search.Rule) bool { return rules[0].Feature != rules[len(rules)-1].Feature }

func codeOf(o search.Outcome) report.Code {
	if crossFeatures(o.Rules()) {
		return pairCodes[o.Class()][1]
	}
	return pairCodes[o.Class()][0]
}

func (c *check) describe(o search.Outcome) report.Finding {
	within := c.features[o.First.Feature]
	if crossFeatures(o.Rules()) {
		within = c.merge
	}
	about, code := c.caseOf(o.Rules(), within), codeOf(o)
	id := about.Rules[0].Subject().Requirement
	switch o.Kind {
	case search.Dead:
		return about.OnEntry(code, code, "the guard of "+id+" can never hold")
	case search.NeverApplies:
		return about.OnEntry(code, code, "no reachable state satisfies the guard of "+id)
	case search.Conflict, search.Unreachable:
		return c.describeConflict(about, code, o.Kind == search.Conflict)
	case search.Subsumed:
		return about.Subsumed(code)
	default:
		return about.Refusal(code, o.Kind, c.Budgets)
	}
}

func (c *check) describeConflict(about describe.Case, code report.Code, reachable bool) report.Finding {
	find := describe.LeastState(&c.settings)
	if reachable && c.behavior != nil {
		find = c.behavior.NearestState
	}
	evidence, instead := about.Witness(find, c.settings.World, report.ModelBudgetExceeded, c.Budgets)
	if evidence == nil {
		return instead
	}
	var detail *report.Conflict
	var verdict string
	if reachable {
		detail, verdict = about.Judge(c.Demands, c.Precedence)
		detail.Clash = c.Demands.Clash(about.Rules)
	} else {
		detail, verdict = about.Clash(), "no reachable state shows it"
	}
	names := about.Names()
	demands := make([]string, len(names))
	sentences, entries := make([]report.Related, len(names)), make([]report.Related, len(names))
	for i, name := range names {
		rule := about.Rules[i]
		demanded := string(rule.Effect())
		if detail.Clash != nil && c.Demands.ShowsParts {
			demanded = detail.Clash.Demands[i]
		}
		demands[i] = fmt.Sprintf("%s demands `%.80s`", name, demanded)
		sentences[i], entries[i] = describe.Sentence(rule, name), describe.Entry(rule, name)
	}
	message := demands[0] + " where " + strings.Join(demands[1:], " and ") + "; " + verdict
	// A conflict's verdict, and so its code, can change while the rules stay the same.
	finding := about.Finding(code, sentences[0].Location, message, about.Fingerprint("conflict"))
	finding.Detail.Evidence, finding.Detail.Conflict = evidence, detail
	finding.Related = slices.Concat(sentences[1:], entries)
	return finding
}

func (c *check) caseOf(rules []*search.Rule, within *scope) describe.Case {
	about := describe.Case{Rules: make([]*spec.Rule, len(rules)), Twins: make([]int, len(rules))}
	about.Component = within.ComponentOf(rules[0])
	for i, rule := range rules {
		about.Rules[i] = c.Rules[rule.Rank]
		about.Twins[i] = c.twins[rule.Feature]()[rule.Rank-rule.Feature.First]
	}
	return about
}

// lazyTwins numbers a feature's twins only when a finding needs them.
func lazyTwins(rules []*spec.Rule, features [][]*search.Rule) map[search.Ranks]func() []int {
	twins := make(map[search.Ranks]func() []int, len(features))
	for _, own := range features {
		ranks := own[0].Feature
		twins[ranks] = sync.OnceValue(func() []int { return numberTwins(rules[ranks.First : ranks.Last+1]) })
	}
	return twins
}

// numberTwins tells apart the rules of a feature that have the same guard and
// effect. It numbers them by sentence, which renumbering leaves alone.
func numberTwins(rules []*spec.Rule) []int {
	type meaning struct {
		guard  string
		effect intentions.Effect
	}
	twins := make(map[meaning][]int, len(rules))
	for rank, rule := range rules {
		key := meaning{rule.Guard().String(), rule.Effect()}
		twins[key] = append(twins[key], rank)
	}
	numbers := make([]int, len(rules))
	for _, ranks := range twins {
		slices.SortStableFunc(ranks, func(a, b int) int {
			return cmp.Compare(rules[a].Subject().Sentence, rules[b].Subject().Sentence)
		})
		for number, rank := range ranks {
			numbers[rank] = number
		}
	}
	return numbers
}
