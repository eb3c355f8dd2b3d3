package conformance

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// describeTree holds enough of each file to show any write, even one of the same bytes.
func describeTree(t *testing.T, root string) map[string]string {
	t.Helper()
	tree := map[string]string{}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			tree[name] = fmt.Sprint(info.Mode(), info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestOnlyCommandsThatSaySoWrite(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	root := t.TempDir()
	project := filepath.Join(root, "project")
	if err := os.CopyFS(project, os.DirFS("../docs/examples")); err != nil {
		t.Fatal(err)
	}
	run := func(program, arguments string) string {
		command := exec.CommandContext(t.Context(), program, strings.Fields(arguments)...)
		// Whatever a program would leave in its usual places is left under the root too.
		command.Dir, command.Env = project, append(os.Environ(), "HOME="+root, "TMPDIR="+root, "XDG_CACHE_HOME="+root, "XDG_CONFIG_HOME="+root)
		output, err := command.CombinedOutput()
		if command.ProcessState == nil || command.ProcessState.ExitCode() > 1 && arguments != "prove" {
			t.Fatalf("%s: %v\n%s", arguments, err, output)
		}
		return string(output)
	}
	run("git", "init -q")
	run("git", "add .")
	run("git", "-c user.name=test -c user.email=test@example.com commit -q -m examples")
	if err := os.WriteFile(filepath.Join(project, "terms.ttl"), []byte(run(*binary, "vocab-export --project door")), 0o644); err != nil {
		t.Fatal(err)
	}

	var tried []string
	for _, step := range []struct {
		arguments string
		writes    bool
	}{
		{"lint --all --project pump --json --output saved.json", true},
		{"lint --all --project pump --report html=page.html", true},
		{"lint --all --project pump --phase final --certify", false},
		{"lint --all --project pump --since HEAD --format html", false},
		{"lint --all --project pump --baseline saved.json", false},
		{"list --all --project shop", false},
		{"model draft --all --project shop", false},
		{"explain", false},
		{"doctor --project door", false},
		{"validate --project door", false},
		{"status --project door --json", false},
		{"vocab-init --project door", false},
		{"vocab-export --project door", false},
		{"vocab-import terms.ttl", false},
		{"check lift.smv", false},
		{"export smv --project pump", false},
		{"prove", false},
		{"schema model", false},
		{"completion bash", false},
		{"dismiss preferences:1.1 shipping:1.1 --reason Misread. --project shop", true},
		{"model draft --all --write --project shop", true},
		{"model stamp shipping --project shop", true},
		{"init --project shop", true},
	} {
		before := describeTree(t, root)
		run(*binary, step.arguments)
		if wrote := !maps.Equal(before, describeTree(t, root)); wrote != step.writes {
			t.Errorf("%s: wrote is %v", step.arguments, wrote)
		}
		tried = append(tried, strings.Fields(step.arguments)[0])
	}
	for _, listed := range regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z][a-z]`).FindAllStringSubmatch(run(*binary, "--help"), -1) {
		if !slices.Contains(tried, listed[1]) {
			t.Errorf("%s was not tried", listed[1])
		}
	}
}
