package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// recipes returns a page's fenced blocks in one language.
func recipes(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../docs", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, block[1])
	}
	return blocks
}

type editorTask struct {
	Args           []string
	ProblemMatcher struct {
		Pattern struct {
			Regexp                                      string
			File, Line, Column, Severity, Code, Message int
		}
	}
}

func (task editorTask) run(t *testing.T, project string, more ...string) []byte {
	t.Helper()
	arguments := slices.Concat(task.Args, more)
	for i := range arguments {
		arguments[i] = strings.ReplaceAll(arguments[i], "${workspaceFolder}", project)
	}
	output, err := exec.CommandContext(t.Context(), *binary, arguments...).Output()
	if len(output) == 0 {
		t.Fatalf("%q gave no report: %v", arguments, err)
	}
	return output
}

func TestManualsProblemMatcherFindsEachFinding(t *testing.T) {
	var file struct{ Tasks []editorTask }
	if err := json.Unmarshal([]byte(recipes(t, "editors.md", "json")[0]), &file); err != nil {
		t.Fatal(err)
	}
	task := file.Tasks[0]
	pattern := task.ProblemMatcher.Pattern
	expression, severities := regexp.MustCompile(pattern.Regexp), map[report.Severity]bool{}
	for _, project := range []string{"../docs/examples/door", "../docs/examples/shop", "../docs/examples/pump"} {
		var result report.Report
		if err := json.Unmarshal(task.run(t, project, "--json"), &result); err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for _, f := range result.Findings {
			want = append(want, fmt.Sprintf("%s|%d|%d|%s|%s|%s", f.Path, f.Line, f.Column, f.Severity, f.Code, f.Message))
			severities[f.Severity] = true
		}
		for line := range strings.SplitSeq(string(task.run(t, project, "--verbose")), "\n") {
			if m := expression.FindStringSubmatch(line); m != nil {
				got = append(got, strings.Join([]string{
					m[pattern.File], m[pattern.Line], m[pattern.Column], m[pattern.Severity], m[pattern.Code], m[pattern.Message],
				}, "|"))
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s: the editor would show\n%q\nwant\n%q", project, got, want)
		}
	}
	if len(severities) != 3 {
		t.Errorf("the examples have only the severities %v", severities)
	}
}

// pre-commit warns about a rev that has no full stop and is not hexadecimal.
func TestManualsHooksHaveNoMutableRev(t *testing.T) {
	pinned, repositories := regexp.MustCompile(`\.|^[0-9a-fA-F]+$`), 0
	for _, block := range recipes(t, "ci.md", "yaml") {
		if !strings.HasPrefix(block, "repos:") {
			continue
		}
		var config struct{ Repos []struct{ Repo, Rev string } }
		if err := yaml.Unmarshal([]byte(block), &config); err != nil {
			t.Fatal(err)
		}
		for _, entry := range config.Repos {
			repositories++
			if entry.Repo != "local" && !pinned.MatchString(entry.Rev) {
				t.Errorf("pre-commit would warn about the rev %q", entry.Rev)
			}
		}
	}
	if repositories == 0 {
		t.Error("no pre-commit recipe was found")
	}
}
