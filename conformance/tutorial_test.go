package conformance

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	tutorialBlock = regexp.MustCompile("(?s)```(sh|markdown)\n(.*?)```\n")
	tutorialFile  = regexp.MustCompile(`^<!-- (\S+) -->`)
)

// TestTutorialWorksAsWritten saves each of its documents and runs each of its commands, outside the checkout.
func TestTutorialWorksAsWritten(t *testing.T) {
	page, err := os.ReadFile("../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	project, bin := t.TempDir(), t.TempDir()
	if err := errors.Join(os.Mkdir(filepath.Join(project, "docs"), 0o755), os.Symlink(*binary, filepath.Join(bin, "ears-sdd"))); err != nil {
		t.Fatal(err)
	}
	var statuses []string
	for _, block := range tutorialBlock.FindAllStringSubmatch(string(page), -1) {
		if name := tutorialFile.FindStringSubmatch(block[2]); name != nil {
			if err := os.WriteFile(filepath.Join(project, name[1]), []byte(block[2]), 0o644); err != nil {
				t.Fatal(err)
			}
			continue
		}
		shell := exec.CommandContext(t.Context(), "sh", "-ec", block[2])
		shell.Dir, shell.Env = project, append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		output, err := shell.CombinedOutput()
		if failed, shouldFail := err != nil, strings.Contains(block[2], "# exits 1"); failed != shouldFail {
			t.Fatalf("%s: %v\n%s", block[2], err, output)
		}
		for _, status := range regexp.MustCompile(`(?m)^Status: (\w+)`).FindAllSubmatch(output, -1) {
			statuses = append(statuses, string(status[1]))
		}
	}
	if want := []string{"partial", "fail", "pass"}; !slices.Equal(statuses, want) {
		t.Errorf("the statuses are %q, want %q", statuses, want)
	}
}
