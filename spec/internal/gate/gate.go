// Package gate checks what must hold by a phase: that requirements have tests and tasks,
// and stay out of production code.
package gate

import (
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

const taskListName = "tasks.md"

// gates is one run of them.
type gates struct {
	finding.List
	tree   source.Tree
	config settings.Gates
	seen   *report.Gates
	// tests holds each test file that was asked for, so that it is read once.
	tests map[string]*testFile
	// oneLayout knows only Spec Kit's place for a task list.
	oneLayout bool
}

// Run returns what the gates of the phase looked at, or nil when no phase was asked for, and their findings.
func Run(tree source.Tree, c *corpus.Corpus) (*report.Gates, finding.List) {
	config, phase := c.Config, c.Config.Phase
	if phase == "" {
		return nil, nil
	}
	g := gates{tree: tree, config: config.Gates, seen: &report.Gates{Phase: phase}, tests: map[string]*testFile{}}
	g.oneLayout = config.OneLayout
	withTasks := phase == report.TasksPhase || phase == report.FinalPhase && !config.TasksOnce
	var requirements []*corpus.Requirement
	for _, f := range c.Features {
		if f.Constitution || f.Archived || f.Abandoned {
			continue
		}
		requirements = append(requirements, f.Requirements...)
		if !f.IsInForce() {
			continue
		}
		if f.Read && config.Tracing() {
			g.checkTrace(f)
		}
		if f.Read && withTasks && config.Enabled(report.Tasks) {
			g.checkTasks(f)
		}
	}
	if phase != report.FinalPhase {
		return g.seen, g.List
	}
	if command := g.config.TestCommand; strings.TrimSpace(command.Text) == "" {
		g.Add(report.TestCommand, g.placeInConfig(command), "`test_command` must say how the project's tests are run")
	}
	if config.Enabled(report.Separation) && len(requirements) > 0 {
		g.checkSeparation(requirements)
	}
	return g.seen, g.List
}

// placeInConfig falls back on the file for a value that is a default.
func (g *gates) placeInConfig(value tomlfile.String) report.Location {
	if value.Place == nil {
		return report.StartOf(g.tree.Product.FromTop(settings.Path))
	}
	return value.Place.At()
}

// taskList returns where a feature's tasks are. OpenSpec keeps one list for a whole change,
// and none for a current specification, whose work is done.
func (g *gates) taskList(f *corpus.Feature) (name string, needed bool) {
	beside := f.Companion(g.tree, taskListName)
	switch {
	case g.oneLayout:
		return beside, true
	case f.Change() == "":
		return beside, !strings.Contains("/"+f.SpecPath, "/openspec/specs/")
	}
	inChange := path.Join(f.Change(), taskListName)
	if !g.tree.Exists(inChange) && g.tree.Exists(beside) {
		return beside, true
	}
	return inChange, true
}

func (g *gates) checkTasks(f *corpus.Feature) {
	name, needed := g.taskList(f)
	file, fault := g.tree.Read(name)
	switch {
	case fault != nil:
		g.Add(report.TaskListMissing, fault.At, fault.Message).Feature = f.Name
	case file == nil && needed && g.seen.Phase == report.TasksPhase:
		g.Add(report.TaskListMissing, report.StartOf(name), f.Name+" has no task list").Feature = f.Name
	}
	if file == nil {
		return
	}
	var ids []string
	for _, r := range slices.Concat(f.Requirements, f.Retired) {
		ids = append(ids, r.Requirement)
	}
	tasks := ReadTasks(file.Text, ids)
	backwards, more := finding.Listed(tasks.Backwards)
	for _, span := range backwards {
		g.Add(report.TaskSpan, file.Locate(span.Start, span.End),
			"the span "+finding.Quote(span.Text)+" runs backwards, so it covers only its ends", span.Text).Feature = f.Name
	}
	g.NoteMore(more)
	unknowns, more := finding.Listed(tasks.Unknown)
	for _, unknown := range unknowns {
		if f.ByID[unknown.Text] == nil { // a task may cite a statement
			f.Lacks(&g.List, report.TaskUnknownRef, file.Locate(unknown.Start, unknown.End), unknown.Text, unknown.Text)
		}
	}
	g.NoteMore(more)
	for _, r := range f.Requirements {
		if tasks.Covered[r.Requirement] {
			g.seen.TasksCovered++
			continue
		}
		added := g.AddAbout(r.Subject, report.TaskUncovered, r.At(), "no task refers to "+r.Requirement)
		added.Related = []report.Related{{Location: report.StartOf(name), Message: "the task list"}}
	}
}
