package source_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func TestSurveyAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	top := t.TempDir()
	git := func(folder string, arguments ...string) string {
		t.Helper()
		command := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, arguments...)...)
		command.Dir, command.Env = filepath.Join(top, folder), []string{"GIT_CONFIG_NOSYSTEM=1", "HOME=" + top}
		output, err := command.Output()
		if err != nil {
			t.Fatalf("git %v: %v", arguments, err)
		}
		return string(output)
	}
	write := func(name, text string) {
		t.Helper()
		name = filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("main/.gitignore", "out/\n/app/above.md\n")
	write("main/app/out/tracked.md", "")
	git("main", "init")
	git("main", "add", "--force", ".")
	git("main", "commit", "-m", "first")
	git("main", "worktree", "add", "../linked")
	git("linked", "update-index", "--index-version", "4")
	write("main/.git/info/exclude", "private.md\n")

	for _, checkout := range []string{"main", "linked"} {
		for _, name := range []string{"new.md", "above.md", "private.md", "out/built.md", "clone/other.md"} {
			write(checkout+"/app/"+name, "")
		}
		git(checkout+"/app/clone", "init")
		for _, project := range []string{checkout, checkout + "/app"} {
			isMarkdown := func(name string) bool { return strings.HasSuffix(name, ".md") }
			want := strings.Fields(git(project, "ls-files", "--cached", "--others", "--exclude-standard", "*.md"))
			want = slices.DeleteFunc(want, func(name string) bool { return !isMarkdown(name) })
			slices.Sort(want)
			root := filepath.Join(top, project)
			got, faults := unignored(source.Tree{FS: os.DirFS(root), Root: root}, isMarkdown)
			if len(want) != 2 || !slices.Equal(got, want) || faults != nil {
				t.Errorf("%s: got %q and %v, and git has %q", project, got, faults, want)
			}
		}
	}
}
