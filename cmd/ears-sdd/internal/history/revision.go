package history

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/conflict/analysis"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// FromRevision analyses the project as a git revision has it. current returns the project as it is now.
func FromRevision(revision string, scope spec.Options, check conflict.Options, current func() *spec.Project) (*Earlier, error) {
	tree, err := openRevision(scope.Root, revision)
	if err != nil {
		return nil, fmt.Errorf("--since %s: %w", revision, err)
	}
	project := spec.Load(tree, scope)
	if err := cmp.Or(tree.close(), tree.requireFiles(project)); err != nil {
		return nil, fmt.Errorf("--since %s: %w", revision, err)
	}
	remodelled := sync.OnceValue(func() map[report.Subject]bool {
		return changedEntries(sentencesOf(project), sentencesOf(current()))
	})
	// The cap is on what is shown. A finding that it cut from the earlier run would seem new.
	check.MaxFindings = max(check.MaxFindings, analysis.DefaultMaxFindings)
	// So would one of a code that was switched off then.
	check.Untuned = true
	overrides := sync.OnceValues(func() (before, now map[string]string) {
		return overridesOf(project), overridesOf(current())
	})
	return &Earlier{
		Report: conflict.Check(project, check), source: report.SinceRevision, value: revision, project: project,
		remodelled: func(side report.Related) bool {
			return remodelled()[report.Subject{Feature: side.Feature, Requirement: side.Requirement}]
		},
		keptOverrides: func(side report.Related) bool {
			before, now := overrides()
			was, wasModelled := before[wording(side)]
			return wasModelled && was == now[wording(side)]
		},
	}, nil
}

// overridesOf spells out the `overrides` of each sentence that has an exact rule.
func overridesOf(project *spec.Project) map[string]string {
	overrides := map[string]string{}
	for _, product := range project.Products() {
		for _, rule := range product.Rules() {
			overrides[wording(report.Related{Subject: rule.Subject()})] = fmt.Sprint(rule.Overrides())
		}
	}
	return overrides
}

// changedEntries returns the requirements whose sentence had no such model entry before.
func changedEntries(before, now []report.Requirement) map[report.Subject]bool {
	describe := func(r report.Requirement) string {
		if !r.Modelled {
			r.Readings = nil
		}
		return fmt.Sprintf("%q %q %v", r.Feature, r.Text, r.Readings)
	}
	known, changed := map[string]bool{}, map[report.Subject]bool{}
	for _, r := range before {
		known[describe(r)] = true
	}
	for _, r := range now {
		changed[report.Subject{Feature: r.Feature, Requirement: r.ID}] = !known[describe(r)]
	}
	return changed
}

func sentencesOf(project *spec.Project) []report.Requirement {
	return append(project.Requirements(), project.Statements()...)
}
