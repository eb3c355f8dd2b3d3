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
		"layouts": {files: map[string]string{"docs/pay.md": pay, "specs/a/spec.md": pay, ".kiro/specs/b/requirements.md": criterion}, want: "specs/*/spec.md, .kiro/specs/*/requirements.md = .kiro/specs/b specs/a SPEC_ELSEWHERE"},
		"glob":    {files: map[string]string{"a.md": pay, "b.md": pay, "specs/a/spec.md": pay, settings.Path: `spec_glob = ["a.md", "b.md"]`}, want: "a.md, b.md = a b"},
		"folder":  {files: map[string]string{"docs/pay/requirements.md": criterion}, options: Options{Feature: "docs/pay"}, want: "docs/pay = docs/pay SPEC_SCOPE"},
		"none":    {files: map[string]string{"README.md": "The till shall add up."}, want: "**/*.md = SPEC_NONE"},
		"latin-1": {files: map[string]string{"pay.md": pay + "caf\xe9"}, want: "**/*.md = pay SPEC_UNREADABLE"},
		"fence":   {files: map[string]string{"pay.md": pay, "more.md": "```\n" + pay}, want: "**/*.md = pay REQ_UNREAD"},
		"nested": {
			files: map[string]string{
				"specs/a/spec.md": pay, "specs/team/b/spec.md": pay, "web/specs/c/spec.md": pay,
			},
			want: "specs/*/spec.md, **/specs/*/**/spec.md = specs/a specs/team/b web/specs/c",
		},
		"no specifications": {
			files: map[string]string{
				"specs/templates/spec.md": pay, "test/fixtures/specs/a/spec.md": pay, "specs/templates/plan.md": pay,
				"node_modules/x/specs/a/spec.md": pay, "clone/.git": "", "clone/specs/a/spec.md": pay,
			},
			want: "specs/*/spec.md = specs/templates",
		},
		"ignored in the usual place": {
			files: map[string]string{
				"specs/a/spec.md": pay, "specs/b/c/spec.md": pay, ".gitignore": "specs/",
			},
			want: "specs/*/spec.md = specs/a",
		},
		"workbook": {
			files: map[string]string{
				"specs/a/spec.md": pay, "SRS.xlsx": "PK",
			},
			want: "specs/*/spec.md = specs/a SPEC_ELSEWHERE",
		},
		"plain text": {
			files: map[string]string{"specs/a/spec.md": pay, "SRS.txt": pay},
			want:  "specs/*/spec.md = specs/a SPEC_ELSEWHERE",
		},
		"in the settings folder": {
			files: map[string]string{
				"specs/a/spec.md": pay, ".specify/specs/b/spec.md": pay, ".specify/x/specs/c/spec.md": pay,
			},
			want: "specs/*/spec.md, **/specs/*/**/spec.md = .specify/specs/b specs/a",
		},
		"more ids beside a specification": {
			files: map[string]string{"specs/a/spec.md": pay, "specs/a/tax.md": "- TAX-01: The till shall add tax."},
			want:  "specs/*/spec.md = specs/a SPEC_ELSEWHERE",
		},
		"companions": {
			files: map[string]string{
				"specs/a/spec.md": pay, "specs/a/review.md": pay, "specs/a/design.md": "- D-01: It shall be Go.",
				"specs/ROADMAP.md": "It MUST ship in May.", "specs/a/analysis.md": "- A-001: The plan MUST name a store.",
				"requirements.txt": "flask # it MUST stay", "specs/README.md": "Each one MUST have an owner.",
			},
			want: "specs/*/spec.md = specs/a",
		},
		"a folder of requirements": {
			files: map[string]string{"requirements/a.md": "It shall go.", "requirements/b.csv": "ID,Text\nB-1,It shall stop."},
			want:  "**/*.md, **/*.csv = requirements/a requirements/b",
		},
		"a folder of requirements beside ids": {
			files: map[string]string{"requirements/a.md": "It shall go.", "requirements/pay.md": pay},
			want:  "**/*.md = requirements/pay SPEC_ELSEWHERE",
		},
		"a section of requirements": {
			files: map[string]string{"pay.md": pay, "README.md": "## Requirements\n\nThe till shall add tax."},
			want:  "**/*.md = pay SPEC_ELSEWHERE",
		},
		"model elsewhere": {
			files: map[string]string{
				"specs/a/spec.md": pay, "docs/tax.md": "- TAX-01: The till shall add tax.", "docs/tax.model.toml": "",
			},
			want: "specs/*/spec.md = specs/a SPEC_ELSEWHERE MODEL_WITHOUT_SPEC",
		},
		"only exclusions": {
			files: map[string]string{
				"specs/a/spec.md": pay, "specs/b/spec.md": pay, "docs/srs.md": pay, "old/.kiro/specs/c/requirements.md": criterion,
				settings.Path: `spec_glob = ["!specs/b", "!docs/**", "!old"]`,
			},
			want: "specs/*/spec.md = specs/a",
		},
		"unmatched": {
			files: map[string]string{
				"a.md": pay, settings.Path: `spec_glob = ["a.md", "dcos/*.md"]`,
			},
			want: "a.md, dcos/*.md = a SPEC_GLOB_UNMATCHED",
		},
		"changes": {
			files: map[string]string{
				"openspec/specs/a/spec.md": pay, "openspec/specs/.b/spec.md": pay, "openspec/changes/archive/c/specs/a/spec.md": pay,
			},
			want: "openspec/specs/**/spec.md = openspec/specs/a",
		},
		"bug fix": {
			files: map[string]string{
				".kiro/specs/a/requirements.md": criterion, ".kiro/specs/a/bugfix.md": pay,
			},
			want: ".kiro/specs/*/requirements.md, .kiro/specs/*/bugfix.md = .kiro/specs/a .kiro/specs/a/bugfix",
		},
		"a product with globs": {
			files: map[string]string{
				"specs/a/spec.md": pay, "app/x.md": pay, "app/" + settings.Path: `spec_glob = "*.md"`,
			},
			want: "specs/*/spec.md, app/*.md = app/x specs/a",
		},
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
		for _, finding := range project.Findings() {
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

func TestArchivedModelsAreReadUnderAnyFolderName(t *testing.T) {
	requirement := &fstest.MapFile{Data: []byte("### Requirement: Run\nThe pump SHALL run.\n")}
	for _, folder := range []string{"a", "[a]", "a{b}"} {
		archived := folder + "/openspec/changes/archive/2026-01-01-c/specs/pump/"
		files := fstest.MapFS{
			folder + "/openspec/specs/pump/spec.md": requirement,
			archived + "spec.md":                    requirement,
			archived + "model.toml":                 {Data: []byte("infer = true\n[requirements.run]\nthen = 'run'\n")},
		}
		if rules := Load(files, Options{All: true}).Rules(); len(rules) != 1 {
			t.Errorf("under %s there are %d rules", folder, len(rules))
		}
	}
}
