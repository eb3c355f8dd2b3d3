package modeledit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// run is the check of a project on one side of a revision.
type run struct {
	revision *spec.Revision
	findings []report.Finding
	// rules holds them by FEATURE:ID.
	rules map[string][]*spec.Rule
}

func newRun(revision *spec.Revision, project *spec.Project, result *report.Report) run {
	r := run{revision, result.Findings, map[string][]*spec.Rule{}}
	for _, rule := range project.Rules() {
		id := rule.Subject().Feature + ":" + rule.Subject().Requirement
		r.rules[id] = append(r.rules[id], rule)
	}
	return r
}

// stale returns the requirements, as FEATURE:ID, whose entries were stamped with other wording.
func (r run) stale() map[string]bool {
	ids := map[string]bool{}
	for _, f := range r.findings {
		if f.Code == report.ModelStale {
			ids[f.Feature+":"+f.Requirement] = true
		}
	}
	return ids
}

// conflictKey is the same for a conflict whose entries were written again.
type conflictKey struct {
	requirements, effect string
	decided              bool
}

func isConflict(f report.Finding) bool {
	return f.Detail.Conflict != nil && f.Code != report.ModelConflictUnreachable
}

func keyOf(f report.Finding, renamed map[string]string) conflictKey {
	effects := strings.Split(format.EffectOf(&f), ", ")
	for i, effect := range effects {
		effects[i] = cmp.Or(renamed[effect], effect)
	}
	slices.Sort(effects)
	return conflictKey{strings.Join(f.Detail.Requirements, "\n"), strings.Join(effects, ", "), format.IsDecided(&f)}
}

// otherCodes are the findings besides conflicts that the writer of a model must hear of.
var otherCodes = []report.Code{
	report.ModelBudgetExceeded, report.ModelPropertyViolated, report.ModelGuardUnreachable, report.ModelGap,
	report.ModelInternal, report.TermDeprecated,
}

// compare fills in how the findings differ.
func (a *Answer) compare(before, after run, renamed map[string]string) {
	// A clash that another side now wins is newly decided.
	had, fingerprints := map[conflictKey][]string{}, map[string]bool{}
	winners := func(f report.Finding) string { return strings.Join(f.Detail.Overriding, "\n") }
	// So is one of an entry that was for other wording, since nobody has read it against this sentence.
	wasStale, isStale := before.stale(), after.stale()
	renewed := func(id string) bool { return wasStale[id] && !isStale[id] }
	for _, f := range before.findings {
		fingerprints[f.Fingerprint] = true
		if isConflict(f) && !slices.ContainsFunc(f.Detail.Requirements, renewed) {
			had[keyOf(f, renamed)] = append(had[keyOf(f, renamed)], winners(f))
		}
	}
	var open, decided []report.Finding
	var similar []string
	stillClash := map[string]bool{}
	for _, f := range after.findings {
		switch {
		case isConflict(f):
			key := keyOf(f, nil)
			stillClash[key.requirements] = true
			if isNew := !slices.Contains(had[key], winners(f)); isNew && key.decided {
				decided = append(decided, f)
			} else if isNew {
				open = append(open, f)
			}
		case f.Code == report.FindingsTruncated:
			isOfConflicts := func(c report.Code) bool { return strings.Contains(string(c), "CONFLICT") }
			if slices.ContainsFunc(f.Detail.Truncated, isOfConflicts) {
				a.Findings = append(a.Findings, f.Message+", so this answer may be incomplete")
			}
		case fingerprints[f.Fingerprint]:
		case f.Code == report.ModelNameSimilar:
			similar = append(similar, strings.TrimSuffix(f.Message, "; if they mean the same, use one"))
		case slices.Contains(otherCodes, f.Code):
			a.Findings = append(a.Findings, fmt.Sprintf("%s:%d: %s: %s", f.Path, f.Line, f.Code, f.Message))
		}
	}
	a.Conflicts, a.Decided, a.Alike = after.groups(open), after.groups(decided), append(similar, a.Alike...)
	for _, f := range before.findings {
		if !isConflict(f) {
			continue
		}
		if key := keyOf(f, renamed); !key.decided && !stillClash[key.requirements] {
			stillClash[key.requirements] = true
			a.Gone = append(a.Gone, Gone{format.EffectOf(&f), f.Detail.Requirements})
		}
	}
}

func (r run) groups(conflicts []report.Finding) (groups []Group) {
	index := map[string]int{}
	for _, f := range conflicts {
		name := cmp.Or(f.Detail.Group, f.Fingerprint)
		if _, known := index[name]; !known {
			index[name], groups = len(groups), append(groups, Group{Effect: format.EffectOf(&f)})
		}
		group := &groups[index[name]]
		for i := range f.Detail.Requirements {
			group.Sides = append(group.Sides, r.side(f, i))
		}
		clash := Clash{Requirements: f.Detail.Requirements, Overriding: f.Detail.Overriding, Winner: f.Detail.Winner}
		if f.Detail.Evidence != nil {
			clash.Witness = f.Detail.Witness
		}
		group.Clashes = append(group.Clashes, clash)
	}
	for i := range groups {
		slices.SortFunc(groups[i].Sides, func(a, b Side) int {
			return cmp.Or(cmp.Compare(a.Demand, b.Demand), cmp.Compare(a.ID, b.ID), cmp.Compare(a.When, b.When))
		})
		groups[i].Sides = slices.Compact(groups[i].Sides)
	}
	return groups
}

// side finds the clause that a conflict has at an index, among those of its requirement.
func (r run) side(f report.Finding, index int) Side {
	side := Side{ID: f.Detail.Requirements[index], Demand: f.Detail.Effects[index]}
	for _, rule := range r.rules[side.ID] {
		side.Text = r.revision.Sentence(rule.Subject())
		isCited := func(related report.Related) bool { return related.Location == rule.EntryAt() }
		if string(rule.Effect()) == side.Demand && slices.ContainsFunc(f.Related, isCited) {
			side.When = rule.Guard().String()
		}
	}
	if f.Detail.Clash != nil {
		side.Demand = f.Detail.Clash.Demands[index]
	}
	return side
}
