package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// overview is what a run says of itself to people. A part that does not apply is "".
// It has not yet passed through Plain, and has commands between backticks.
type overview struct {
	checked, notChecked string
	// grouped explains why there are fewer blocks than conflicts.
	grouped string
	// tuned names the levels that were chosen for codes.
	tuned   string
	failing string
	next    string
}

// overviewLine is one part of an overview, with its label.
type overviewLine struct{ Label, Text string }

func newOverview(result *report.Report, options Options) overview {
	state := stateOf(result)
	return overview{
		checked:    describeChecked(state),
		notChecked: describeNotChecked(state),
		grouped:    describeGrouped(state.undecided),
		tuned:      describeTunings(result.Provenance.Severities),
		failing:    describeFailing(state),
		next:       nextStep(state, options.HasSkill),
	}
}

// lines returns the parts that apply, with the next step last.
func (o overview) lines() []overviewLine {
	all := []overviewLine{
		{"Checked", o.checked}, {"Not checked", o.notChecked},
		{"Conflicts", o.grouped}, {"Severities", o.tuned}, {"Failing", o.failing}, {"Next", o.next},
	}
	return slices.DeleteFunc(all, func(line overviewLine) bool { return line.Text == "" })
}

func countedRequirements(count int) string { return Counted(count, "requirement", "requirements") }

func describeChecked(s runState) string {
	all := countedRequirements(s.Summary.Requirements)
	switch {
	case s.Summary.Requirements == 0:
		return "no requirement"
	case s.searchIsOff():
		return all + " for form only"
	case s.exact() == 0:
		return all + " for form, and for conflicts by wording alone, which is a guess"
	case s.exact() == s.Summary.Requirements:
		return all + " for form, and for conflicts exactly, by the model"
	}
	return fmt.Sprintf("%s for form; for conflicts, %d exactly, by the model, and %d by wording alone, which is a guess",
		all, s.exact(), s.Summary.Requirements-s.exact())
}

func describeNotChecked(s runState) string {
	var parts []string
	if s.isNarrowed() {
		parts = append(parts, "specifications outside the scope")
	}
	switch {
	case s.searchIsOff():
		parts = append(parts, "conflicts, since the constraints check is off")
	case s.inexact() > 0:
		parts = append(parts,
			"conflicts that wording does not show, in "+countedRequirements(s.inexact())+" with no exact model")
	case s.counts[report.ModelMissing] > 0 && s.counts[report.ModelStale] == 0:
		parts = append(parts, "sentences with no current model entry")
	}
	if stale := s.counts[report.ModelStale]; stale > 0 {
		parts = append(parts, "the new wording of "+Counted(stale, "sentence", "sentences")+" with a stale entry")
	}
	if s.Summary.Skipped > 0 {
		parts = append(parts, "the meaning of "+countedRequirements(s.Summary.Skipped)+" that the model skips")
	}
	if len(s.leftOut) > 0 {
		parts = append(parts, "what was left out ("+countByCode(s.leftOut)+")")
	}
	return strings.Join(append(parts, s.switchedOff()...), "; ")
}

// describeGrouped is "" when each conflict is shown by itself.
func describeGrouped(conflicts []*report.Finding) string {
	groups := len(itemsOf(conflicts))
	if groups == len(conflicts) {
		return ""
	}
	unit := "pair"
	if slices.ContainsFunc(conflicts, func(f *report.Finding) bool { return len(f.Detail.Requirements) > 2 }) {
		unit = "set"
	}
	sets := countSets(conflicts)
	said := Counted(sets, unit+" of requirements contradicts", unit+"s of requirements contradict")
	if sets < len(conflicts) {
		said, unit = fmt.Sprintf("%s, in %d conflicts of their clauses", said, len(conflicts)), "conflict"
	}
	return fmt.Sprintf("%s, shown as %s by what they disagree on; the totals count each %s",
		said, Counted(groups, "group", "groups"), unit)
}

// countSets counts a set of requirements once, however many of their clauses are in conflict.
func countSets(conflicts []*report.Finding) int {
	sets := map[string]bool{}
	for _, f := range conflicts {
		sets[strings.Join(slices.Sorted(slices.Values(f.Detail.Requirements)), "\n")] = true
	}
	return len(sets)
}

func describeFailing(s runState) string {
	if len(s.failing) == 0 {
		return ""
	}
	text := countByCode(s.failing)
	if s.Provenance.FailOn != report.Error {
		text += fmt.Sprintf(", under `--fail-on %s`", s.Provenance.FailOn)
	}
	return text
}

// countByCode gives "3 A, 1 B", the commonest code first.
func countByCode(findings []*report.Finding) string {
	counts := map[report.Code]int{}
	for _, finding := range findings {
		counts[finding.Code]++
	}
	codes := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(codes, func(a, b report.Code) int { return counts[b] - counts[a] })
	parts := make([]string, len(codes))
	for i, code := range codes {
		parts[i] = fmt.Sprintf("%d %s", counts[code], code)
	}
	return strings.Join(parts, ", ")
}
