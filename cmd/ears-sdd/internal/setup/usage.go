package setup

import (
	"os"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// steps are those of Spec Kit that have a hook, each named by the phase that would gate it in full.
var steps = []report.Phase{report.SpecPhase, report.PlanPhase, report.TasksPhase, report.FinalPhase}

// usage says which gates ask for nothing new of a project: it has what they read, or has switched them off.
// Spec Kit's own templates give it none of these.
type usage struct {
	traceability, taskCitations, testCommand bool
}

func (s Site) gatesInUse() usage {
	// Only the tasks phase reports a missing list, and only the final one a missing command.
	tasks, final := s.loadAt(report.TasksPhase), s.loadAt(report.FinalPhase)
	type subject struct {
		feature string
		code    report.Code
	}
	findings, requirements := map[subject]int{}, map[string]int{}
	for _, f := range tasks.Findings() {
		findings[subject{f.Feature, f.Code}]++
	}
	for _, r := range tasks.Requirements() {
		requirements[r.Feature]++
	}
	lacksCommand := func(f report.Finding) bool { return f.Code == report.TestCommand }
	used := usage{
		traceability:  slices.Contains(tasks.Disabled(), report.Traceability),
		taskCitations: slices.Contains(tasks.Disabled(), report.Tasks),
		testCommand:   !slices.ContainsFunc(final.Findings(), lacksCommand),
	}
	for feature, count := range requirements {
		used.traceability = used.traceability || findings[subject{feature, report.TraceMissing}] == 0
		// A list that cites user stories may still mention a requirement or two.
		hasList := findings[subject{feature, report.TaskListMissing}] == 0
		cites := hasList && 2*findings[subject{feature, report.TaskUncovered}] < count
		used.taskCitations = used.taskCitations || cites
	}
	return used
}

// loadAt returns the product that the project's own hooks gate.
func (s Site) loadAt(phase report.Phase) *spec.Project {
	project := spec.Load(os.DirFS(s.Root), spec.Options{All: true, Root: s.Root, Phase: phase})
	for _, product := range project.Products() {
		if product.Folder() == "" {
			return product
		}
	}
	return project
}

// phaseAfter returns the latest phase, up to the step's own, all of whose gates are in use.
func (u usage) phaseAfter(step report.Phase, chosen gate) report.Phase {
	switch {
	case step == report.SpecPhase || !u.traceability:
		return report.SpecPhase
	// The final phase of validate reads no task list.
	case step == report.FinalPhase && u.testCommand && (u.taskCitations || chosen == validateGate):
		return report.FinalPhase
	case step != report.PlanPhase && u.taskCitations:
		return report.TasksPhase
	}
	return report.PlanPhase
}

// optIns says what the project would have to add for each gate that it does not use.
func (u usage) optIns() (lines []string) {
	if !u.traceability {
		lines = append(lines,
			"  --phase plan and later   a traceability.toml beside a specification, or `traceability = false` under [checks]")
	}
	if !u.taskCitations {
		lines = append(lines,
			"  --phase tasks and later  a tasks.md that names its requirements' ids, or `tasks = false` under [checks]")
	}
	if !u.testCommand {
		lines = append(lines, "  --phase final            test_command in "+configPath)
	}
	return lines
}
