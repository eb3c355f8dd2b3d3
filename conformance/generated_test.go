package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const (
	specFile       = "specs/a/spec.md"
	modelFile      = "specs/a/model.toml"
	configFile     = ".specify/ears-sdd.toml"
	intentionsFile = ".specify/intentions.toml"

	oneRequirement = "- REQ-001: When the door opens, the system shall send an email.\n"
	onAndOff       = "[effects]\non = { conflicts_with = [\"off\"] }\noff = {}\n"
)

// files maps paths to their content.
type files map[string]string

// write makes a project of the files, with one requirement unless they say otherwise.
func (f files) write(t *testing.T) (root string) {
	t.Helper()
	root = t.TempDir()
	for _, layer := range []files{{specFile: oneRequirement, configFile: ""}, f} {
		for name, content := range layer {
			name = filepath.Join(root, name)
			must(t, os.MkdirAll(filepath.Dir(name), 0o777))
			must(t, os.WriteFile(name, []byte(content), 0o666))
		}
	}
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// numbered joins the texts for the numbers from 1 to count.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func commandIn(t *testing.T, root, arguments string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), *binary, strings.Fields(arguments)...)
	command.Dir, command.Env = root, append(os.Environ(), "SPECIFY_FEATURE_DIRECTORY=", "SPECIFY_INIT_DIR=")
	return command
}

// answer returns a run's findings, each as "CODE LINE:COLUMN message", or else all that it printed.
func answer(t *testing.T, root, arguments string) string {
	t.Helper()
	output, _ := commandIn(t, root, arguments).CombinedOutput() // the output says more than the exit code
	var result struct{ Findings []report.Finding }
	if json.Unmarshal(output, &result) != nil || result.Findings == nil {
		return string(output)
	}
	var text strings.Builder
	for _, f := range result.Findings {
		fmt.Fprintf(&text, "%s %d:%d %s\n", f.Code, f.Line, f.Column, f.Message)
	}
	return text.String()
}

// trial is a project, and what a run on it must say.
type trial struct {
	files files
	// arguments is "lint --all --json" if empty.
	arguments string
	// says is part of the answer. If it is empty, so is the answer.
	says string
}

func runTrials(t *testing.T, trials map[string]trial) {
	for name, trial := range trials {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if trial.arguments == "" {
				trial.arguments = "lint --all --json"
			}
			if got := answer(t, trial.files.write(t), trial.arguments); !strings.Contains(got, trial.says) || trial.says == "" && got != "" {
				t.Errorf("want %q, got\n%.2000s", trial.says, got)
			}
		})
	}
}
