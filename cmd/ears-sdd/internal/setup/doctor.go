package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Diagnose checks what the project has set up. It writes nothing and starts no program but git.
func Diagnose(site Site) Diagnosis {
	diagnosis := Diagnosis{root: site.Root}
	found := site.survey()
	project := checkProject(site, found)
	if project.verdict == failed {
		diagnosis.checks = []check{project}
		return diagnosis
	}
	diagnosis.checks = []check{project, checkConfig(site, found), checkSpecifications(found), checkSkill(site)}
	if found.totals.Requirements > 0 {
		diagnosis.checks = append(diagnosis.checks, checkModels(site, found))
	}
	if site.usesSpecKit() {
		diagnosis.checks = append(diagnosis.checks, checkExtension(site))
	}
	diagnosis.checks = append(diagnosis.checks, checkEnforcement(site))
	return diagnosis
}

// firstFault describes the first finding that has one of the codes, or is "".
func (s survey) firstFault(codes ...report.Code) string {
	isOther := func(f report.Finding) bool { return !slices.Contains(codes, f.Code) }
	faults := slices.DeleteFunc(slices.Clone(s.project.Findings()), isOther)
	if len(faults) == 0 {
		return ""
	}
	text := fmt.Sprintf("%s:%d: %s", faults[0].Path, faults[0].Line, faults[0].Message)
	if len(faults) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(faults)-1)
	}
	return text
}

const mendAndLint = "edit that file; `ears-sdd lint --all` shows each fault"

func checkProject(site Site, found survey) check {
	const name = "Project"
	if info, err := os.Stat(filepath.Join(site.Root, settingsFolder)); err == nil && info.IsDir() {
		return check{passed, name, ".specify/ exists", ""}
	}
	if found.totals.Requirements > 0 {
		return check{passed, name, "lint works here with no setup", ""}
	}
	return check{failed, name, "no requirement was found, and there is no .specify/ folder",
		"name the project's folder with --project, or run `ears-sdd init` and set spec_glob"}
}

func checkConfig(site Site, found survey) check {
	const name = "Configuration"
	fault := found.firstFault(report.ConfigUnreadable, report.ConfigInvalid, report.ConfigUnknownKey,
		report.CheckDependency)
	if fault != "" {
		return check{warned, name, fault, mendAndLint}
	}
	switch {
	case site.has(configPath):
		return check{passed, name, configPath + " is valid", ""}
	case found.gate == validateGate:
		return check{warned, name, "there is no " + configPath + ", which validate needs and lint does not", "ears-sdd init"}
	}
	return check{passed, name, "none, so the defaults apply", ""}
}

func checkSpecifications(found survey) check {
	const name = "Specifications"
	if fault := found.firstFault(report.SpecUnreadable, report.ReqNone); fault != "" {
		return check{warned, name, fault, mendAndLint}
	}
	if found.totals.Features == 0 {
		return check{warned, name, "none was found",
			"write one, such as specs/001-first/spec.md, or set spec_glob in " + configPath}
	}
	return check{passed, name, found.String(), ""}
}

func checkEnforcement(site Site) check {
	const name = "Automated enforcement"
	if runner := site.gateRunner(); runner != "" {
		return check{passed, name, runner + " runs the gate", ""}
	}
	fix := "ears-sdd init --ci, or ears-sdd init --pre-commit"
	if site.isNested() {
		fix += "; then move or merge that file into the top of the repository"
	} else if site.has(workflowPath) {
		fix = "add a step that runs `ears-sdd lint --all` to " + workflowPath
	}
	return check{warned, name, "no hook or CI file runs the gate", fix}
}
