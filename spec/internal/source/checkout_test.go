package source_test

import (
	"cmp"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// sandbox is a folder in which git knows nothing of this machine.
type sandbox struct {
	*testing.T
	top string
}

func newSandbox(t *testing.T) sandbox {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // so that it is restored
			if err := os.Unsetenv(name); err != nil {
				t.Fatal(err)
			}
		}
	}
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("HOME", top)
	t.Setenv("XDG_CONFIG_HOME", top)
	return sandbox{t, top}
}

func (s sandbox) git(folder, arguments string) string {
	s.Helper()
	command := exec.Command("git", strings.Fields("-c user.name=t -c user.email=t@example.com "+arguments)...)
	command.Dir = filepath.Join(s.top, folder)
	output, err := command.Output()
	if err != nil {
		s.Fatalf("git %s: %v", arguments, err)
	}
	return string(output)
}

func (s sandbox) write(name, text string) {
	s.Helper()
	name = filepath.Join(s.top, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		s.Fatal(err)
	}
}

func (s sandbox) tree(project string) source.Tree {
	root := filepath.Join(s.top, project)
	return source.Tree{FS: os.DirFS(root), Root: root}
}

func isMarkdown(name string) bool { return strings.HasSuffix(name, ".md") }

// listedByGit returns the documents on the disk that git does not ignore.
func (s sandbox) listedByGit(project string) []string {
	listing := s.git(project, "-c core.excludesFile= -c core.ignoreCase=false ls-files -z -co --exclude-standard")
	names := slices.DeleteFunc(strings.Split(listing, "\x00"), func(name string) bool {
		_, err := os.Lstat(filepath.Join(s.top, project, name))
		return err != nil || !isMarkdown(name)
	})
	slices.Sort(names)
	return names
}

func (s sandbox) expect(what string, got []string, faults []*source.Fault, want []string) {
	s.Helper()
	if slices.Sort(got); !slices.Equal(got, want) || faults != nil {
		s.Errorf("%s: got %q and %v, want %q", what, got, faults, want)
	}
}

// commitProject makes the repository "main", with tracked files that its rules match.
func (s sandbox) commitProject(initFlags string) {
	s.write("main/.gitignore", "out/\n/app/above.md\n*.gen.md\n!kept.gen.md\n")
	for _, name := range []string{"app/out/tracked.md", "app/out/dropped.md", "app/a.gen.md", "far/away.md"} {
		s.write("main/"+name, "")
	}
	s.git("main", "init "+initFlags)
	s.git("main", "add --force .")
	s.git("main", "commit -m first")
}

func TestSearchesAgreeWithGit(t *testing.T) {
	for name, c := range map[string]struct {
		initFlags string
		steps     []string
		// checkout and common default to "main" and "main/.git".
		checkout, common string
		isNamed          bool
	}{
		"plain":           {},
		"index 4":         {steps: []string{"update-index --index-version 4"}},
		"split index":     {steps: []string{"update-index --split-index"}},
		"once split":      {steps: []string{"update-index --split-index", "update-index --no-split-index"}},
		"sparse":          {steps: []string{"sparse-checkout set app"}},
		"sparse index":    {steps: []string{"sparse-checkout set --sparse-index app"}},
		"SHA-256":         {initFlags: "--object-format=sha256"},
		"gitdir file":     {initFlags: "--separate-git-dir=../store", common: "store"},
		"linked worktree": {steps: []string{"worktree add ../linked"}, checkout: "linked"},
		"GIT_DIR":         {initFlags: "--separate-git-dir=../store", common: "store", isNamed: true},
		"submodule": {
			steps:    []string{"-c protocol.file.allow=always submodule add ./ inner"},
			checkout: "main/inner", common: "main/.git/modules/inner",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSandbox(t)
			s.commitProject(c.initFlags)
			for _, step := range c.steps {
				s.git("main", step)
			}
			checkout := cmp.Or(c.checkout, "main")
			s.git(checkout, "-c splitIndex.maxPercentChange=100 rm --cached app/out/dropped.md")
			s.git(checkout, "worktree add --detach app/copy")
			s.write(cmp.Or(c.common, "main/.git")+"/info/exclude", "private.md\n")
			s.write("git/ignore", "new.md\n") // the user's own, which must not count
			for name := range strings.FieldsSeq("new.md above.md private.md out/built.md b.gen.md kept.gen.md") {
				s.write(checkout+"/app/"+name, "")
			}
			if c.isNamed {
				if err := os.Remove(filepath.Join(s.top, "main/.git")); err != nil {
					t.Fatal(err)
				}
				t.Setenv("GIT_DIR", filepath.Join(s.top, "store"))
				t.Setenv("GIT_WORK_TREE", filepath.Join(s.top, "main"))
			}
			if got := s.listedByGit(checkout + "/app"); len(got) != 4 {
				t.Fatalf("git has %q", got)
			}
			for _, project := range []string{checkout, checkout + "/app"} {
				want := s.listedByGit(project)
				got, faults := unignored(s.tree(project), isMarkdown)
				s.expect("the survey of "+project, got, faults, want)
				got, faults = s.tree(project).Sources(".", isMarkdown)
				if project == checkout && strings.HasPrefix(name, "sparse") {
					if len(faults) != 1 || faults[0].At.Path != "far/away.md" {
						t.Errorf("the scan tells of %v, and not of the file left out", faults)
					}
					faults = nil
				}
				s.expect("the scan of "+project, got, faults, want)
			}
		})
	}
}

func TestOnlyUnusualIndexesNeedGit(t *testing.T) {
	for flags, wantFaults := range map[string]int{"": 0, "--object-format=sha256": 1} {
		t.Run(flags, func(t *testing.T) {
			s := newSandbox(t)
			s.commitProject(flags)
			t.Setenv("PATH", "")
			got, faults := unignored(s.tree("main"), isMarkdown)
			if len(faults) != wantFaults || wantFaults == 0 && len(got) != 4 {
				t.Errorf("got %q and %v", got, faults)
			}
		})
	}
}

func TestOtherCheckoutsInsideTheProject(t *testing.T) {
	s := newSandbox(t)
	s.commitProject("")
	s.git("main", "worktree add trees/copy")
	s.git("main", "-c protocol.file.allow=always submodule add ./ inner")
	got, faults := unignored(s.tree("main"), func(name string) bool { return strings.HasSuffix(name, "away.md") })
	s.expect("the survey", got, faults, []string{"far/away.md"})
	for glob, want := range map[source.Pattern][]string{
		"**/away.md":            {"far/away.md", "inner/far/away.md"},
		"trees/**/away.md":      nil,
		"trees/copy/**/away.md": {"trees/copy/far/away.md"},
	} {
		found := s.tree("main").Glob([]source.Pattern{glob}, source.WithinFolder)
		s.expect(string(glob), found.Names, found.Faults, want)
	}
}

func TestLinkedIgnoreFilesCountAsInGit(t *testing.T) {
	s := newSandbox(t)
	s.git(".", "init --template= main")
	for _, name := range []string{"main/app/a.md", "main/app/b.md", "main/.git/info/other"} {
		s.write(name, "")
	}
	s.write("main/rules", "a.md\n")
	s.write("shared", "b.md\n")
	links := map[string]string{"main/.gitignore": "rules", "main/.git/info/exclude": "../../../shared"}
	for link, target := range links {
		if err := os.Symlink(target, filepath.Join(s.top, link)); err != nil {
			t.Skip(err)
		}
	}
	got, faults := unignored(s.tree("main/app"), isMarkdown)
	s.expect("the survey", got, faults, s.listedByGit("main/app"))
}

func TestRandomRulesAgreeWithGit(t *testing.T) {
	s := newSandbox(t)
	s.git(".", "init main")
	for _, folder := range []string{"", "a/", "a/a/", "a/b/", "b/", "b/a/b/", "ab/"} {
		for _, base := range []string{"a", "b", "ab", "A", "1", "a b", "[a]", "-", "!a", "{a}", "é"} {
			s.write("main/"+folder+base+".md", "")
		}
	}
	pieces := []string{
		"a", "b", "a", "/", "/", "/", "*", "*", "**", "**", "***", "?", "??", ".md", ".md", "*.md", "[ab]", "[!a]",
		"[^b]", "[a-b]", "[]a]", "[a-]", "[[:digit:]]", "[[:space:]]", "[[:punct:]]", "[![:upper:]]", "[", `\[a]`,
		`\!`, `\`, " ", "{a}", "é",
	}
	random := rand.New(rand.NewPCG(1, 2))
	rules := func() string {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			text.WriteString([]string{"", "", "!"}[random.IntN(3)])
			for range 1 + random.IntN(4) {
				text.WriteString(pieces[random.IntN(len(pieces))])
			}
			text.WriteString("\n")
		}
		return text.String()
	}
	for range 200 {
		top, inner := rules(), rules()
		s.write("main/.gitignore", top)
		s.write("main/a/.gitignore", inner)
		got, _ := unignored(s.tree("main"), isMarkdown)
		want := s.listedByGit("main")
		differing := slices.DeleteFunc(slices.Concat(got, want), func(name string) bool {
			return slices.Contains(got, name) == slices.Contains(want, name)
		})
		if len(differing) > 0 {
			t.Errorf("%q with %q in a/ differs on %q", top, inner, differing[0])
		}
	}
}
