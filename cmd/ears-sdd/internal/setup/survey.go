// Package setup gives a project its configuration and gates, and says which of them it has.
package setup

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

const (
	settingsFolder = ".specify"
	configPath     = settingsFolder + "/ears-sdd.toml"
	workflowFolder = ".github/workflows"
	workflowPath   = workflowFolder + "/ears-sdd.yml"
	preCommitPath  = ".pre-commit-config.yaml"
)

// Site is where a project lies.
type Site struct {
	// Root is an absolute path with no link in it.
	Root string
	// InRepository is the path to Root from the top of its git repository, with "/", or ".".
	InRepository string
}

// repository is the only folder in which CI services and git look for their files.
func (s Site) repository() string {
	return filepath.Clean(strings.TrimSuffix(s.Root, filepath.FromSlash("/"+s.InRepository)))
}

func (s Site) isNested() bool { return s.InRepository != "." }

func (s Site) has(name string) bool {
	_, err := os.Stat(filepath.Join(s.Root, name))
	return err == nil
}

// usesSpecKit looks for what `specify init` leaves, since the folder alone may be ours.
func (s Site) usesSpecKit() bool {
	return slices.ContainsFunc([]string{"init-options.json", "templates", "scripts", "memory"}, func(name string) bool {
		return s.has(settingsFolder + "/" + name)
	})
}

type layout string

const (
	specKit    layout = "Spec Kit"
	kiro       layout = "Kiro"
	openSpec   layout = "OpenSpec"
	plain      layout = "plain Markdown"
	configured layout = "spec_glob"
)

// layoutOf knows a layout's globs by how they end, since a product's start with its folder.
func layoutOf(glob string) layout {
	endsIn := func(ends ...string) bool {
		return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix("/"+glob, "/"+end) })
	}
	switch {
	case endsIn("openspec/specs/**/spec.md", "openspec/changes/*/specs/**/spec.md"):
		return openSpec
	case endsIn("specs/*/spec.md", "specs/*/**/spec.md"):
		return specKit
	case strings.Contains(glob, ".kiro/specs/*/"):
		return kiro
	case endsIn("**/*.md"):
		return plain
	}
	return configured
}

// gate is the command that suits a project's requirements.
type gate string

const (
	lintGate     gate = "lint"
	validateGate gate = "validate"
)

// survey is what a project holds.
type survey struct {
	project *spec.Project
	totals  report.Summary
	// globs and layouts are empty when there is no specification.
	globs   []string
	layouts []string
	gate    gate
}

func (s Site) survey() survey {
	project := spec.Load(os.DirFS(s.Root), spec.Options{All: true, Root: s.Root})
	coverage := report.Report{Features: project.Features()}
	coverage.Conclude()
	found := survey{project: project, totals: coverage.Summary, gate: lintGate}
	if found.totals.Features == 0 {
		return found
	}
	found.globs = strings.Split(project.Scope().Value, ", ")
	for _, glob := range found.globs {
		name := layoutOf(glob)
		if !slices.Contains(found.layouts, string(name)) {
			found.layouts = append(found.layouts, string(name))
		}
	}
	if found.suitsValidate() {
		found.gate = validateGate
	}
	return found
}

// suitsValidate reports whether validate would find every specification and read every id.
func (s survey) suitsValidate() bool {
	if len(s.globs) != 1 || s.project.Folder() != "" || s.layouts[0] != string(specKit) && s.layouts[0] != string(configured) {
		return false
	}
	numbered := regexp.MustCompile(`^REQ-[0-9]{3,}$`)
	return s.totals.Requirements > 0 &&
		!slices.ContainsFunc(s.project.Requirements(), func(r report.Requirement) bool { return !numbered.MatchString(r.ID) })
}

func (s survey) String() string {
	return format.Counted(s.totals.Requirements, "requirement", "requirements") + " in " +
		format.Counted(s.totals.Features, "specification", "specifications") + " (" + strings.Join(s.layouts, ", ") + ")"
}
