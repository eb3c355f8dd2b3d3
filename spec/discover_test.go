package spec

import (
	"io/fs"
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
)

// countingFS counts how often each file is opened.
type countingFS struct {
	fstest.MapFS
	lock   sync.Mutex
	opened map[string]int
}

func (c *countingFS) Open(name string) (fs.File, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.opened[name]++
	return c.MapFS.Open(name)
}

func TestDiscovery(t *testing.T) {
	const pay = "- PAY-01: The till shall add up.\n"
	const criterion = "### Requirement 1\n\n1. THE till SHALL add up\n"
	ordinary := map[string]string{
		"README.md":    "# Till\n\nIt must be fast (PAY-01). UTF-8 SHALL do.\n\n```\n" + pay + "```\n",
		"CHANGELOG.md": "- TILL-12: Totals must now round.\n",
		"plan.md":      "- FR-001: done in till.go\n- FR-001: and tested\n\nThe till MUST round (PAY-01).\n",
		"tasks.md":     "- [ ] TASK-1: The build must pass\n- [ ] T002 Cover PAY-01\n",
		"trace.md":     "| Id | Text | Test |\n|-|-|-|\n| PAY-01 | The till shall add up. | TestSum |\n",
		"template.md":  "- FR-001: System MUST [capability]\n",
		"latin.md":     "caf\xe9\n",
	}
	with := func(more map[string]string) map[string]string {
		maps.Copy(more, ordinary)
		return more
	}
	for name, test := range map[string]struct {
		files   map[string]string
		options Options
		want    string
	}{
		"plain":   {files: with(map[string]string{"docs/pay.md": pay, "out/pay.md": pay, ".gitignore": "out/"}), want: "**/*.md = docs/pay"},
		"layouts": {files: map[string]string{"docs/pay.md": pay, "specs/a/spec.md": pay, ".kiro/specs/b/requirements.md": criterion}, want: "specs/*/spec.md, .kiro/specs/*/requirements.md = .kiro/specs/b specs/a"},
		"glob":    {files: map[string]string{"a.md": pay, "b.md": pay, "specs/a/spec.md": pay, settings.Path: `spec_glob = ["a.md", "b.md"]`}, want: "a.md, b.md = a b"},
		"folder":  {files: map[string]string{"docs/pay/requirements.md": criterion}, options: Options{Feature: "docs/pay"}, want: "docs/pay = docs/pay SPEC_SCOPE"},
		"none":    {files: map[string]string{"README.md": "The till shall add up."}, want: "**/*.md = SPEC_NONE"},
		"latin-1": {files: map[string]string{"pay.md": pay + "caf\xe9"}, want: "**/*.md = pay SPEC_UNREADABLE"},
		"fence":   {files: map[string]string{"pay.md": pay, "more.md": "```\n" + pay}, want: "**/*.md = pay REQ_UNREAD"},
	} {
		files := &countingFS{MapFS: fstest.MapFS{}, opened: map[string]int{}}
		for path, text := range test.files {
			files.MapFS[path] = &fstest.MapFile{Data: []byte(text)}
		}
		project := Load(files, test.options)
		got := []string{project.scope.Value, "="}
		for _, f := range project.Features() {
			got = append(got, f.Feature)
		}
		for _, finding := range project.findings {
			if finding.Code != "MERGE_UNMERGED" {
				got = append(got, string(finding.Code))
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
		for path, times := range files.opened {
			if times > 1 {
				t.Errorf("%s: %s was read %d times", name, path, times)
			}
		}
	}
}
