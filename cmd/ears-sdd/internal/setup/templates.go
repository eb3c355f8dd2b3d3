package setup

import (
	_ "embed" // for the templates
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var (
	//go:embed templates/ears-sdd.toml
	configTemplate string
	//go:embed templates/traceability.toml.sample
	traceabilitySample string
	//go:embed templates/vocabulary.toml.sample
	vocabularySample string
	//go:embed templates/intentions.toml.sample
	intentionsSample string
	//go:embed templates/workflow.yml
	workflowTemplate string
	//go:embed templates/pre-commit-entry.yml
	preCommitTemplate string
	//go:embed templates/extension.yml
	manifestTemplate string
	//go:embed templates/command.md
	commandTemplate string
	//go:embed templates/model-step.md
	modelStep string
)

// settingsFiles leaves every key commented out: the defaults of lint and validate differ, so any value would change one.
func settingsFiles(found survey) []file {
	globs := `"docs/requirements/*.md"`
	// A glob over all Markdown would take in the files that discovery passes over.
	if len(found.globs) > 0 && found.layouts[0] != string(plain) {
		globs = `"` + strings.Join(found.globs, `", "`) + `"`
		if len(found.globs) > 1 {
			globs = "[" + globs + "]"
		}
	}
	return []file{
		{path: configPath, content: strings.ReplaceAll(configTemplate, "@GLOBS@", globs)},
		{path: settingsFolder + "/traceability.toml.sample", content: traceabilitySample},
		{path: settingsFolder + "/vocabulary.toml.sample", content: vocabularySample},
		{path: settingsFolder + "/intentions.toml.sample", content: intentionsSample},
	}
}

func workflowFile(site Site, chosen gate) file {
	// GitHub evaluates an expression even inside a quoted string.
	folder := strconv.Quote(strings.ReplaceAll(site.InRepository, "${{", "${{ '${{' }}"))
	content := strings.ReplaceAll(workflowTemplate, "@PROJECT@", folder)
	if chosen == validateGate {
		phase := site.gatesInUse().phaseAfter(report.FinalPhase, chosen)
		content += `
      # init chose the latest of the phases spec, plan, tasks and final whose gates the project used.
      - name: Check the form, and run the gates
        run: ears-sdd validate --project "$PROJECT" --phase ` + string(phase) + " --all\n"
	}
	return file{path: workflowPath, content: content}
}

func preCommitEntry(site Site) string {
	// Even at the top the project is named, or a developer's SPECIFY_INIT_DIR would narrow the gate.
	return preCommitTemplate + "        args: [" + strconv.Quote("--project="+site.InRepository) + "]\n"
}

// extensionFiles has a command for each step, because a hook passes no arguments.
func extensionFiles(chosen gate, used usage) []file {
	manifest := strings.ReplaceAll(manifestTemplate, "@VERSION@", report.ValidatorVersion)
	files := []file{{path: manifestName, content: manifest}}
	for _, step := range steps {
		before, phase := "", used.phaseAfter(step, chosen)
		if step == report.SpecPhase {
			before = modelStep
		}
		content := strings.NewReplacer(
			"@BEFORE@", before, "@WHERE@", whereToRun, "@STEP@", string(step), "@CHOICE@", choiceNote(phase),
			"@GATE@", string(chosen), "@PHASE@", string(phase),
		).Replace(commandTemplate)
		files = append(files, file{path: sourceOf(step), content: content})
	}
	return files
}
