package command

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const (
	ownSpec, ownModel = "specs/own/spec.md", "specs/own/model.toml"
	configuration     = ".specify/ears-sdd.toml"
	newSentence       = "- R-9: The gate shall stay shut.\n"
	newEntry          = "requirements.R-9 = { when = 'alarm', then = 'not open' }\n"
)

// oldFault is what an earlier run had wrong, and a change that contradicts `open` by way of it. Both add to files.
type oldFault struct {
	code         report.Code
	base, change texts
}

func ownEntry(fields string) texts {
	return texts{ownSpec: newSentence, ownModel: "requirements.R-9 = { " + fields + " }\n"}
}

func oldFaults() []oldFault {
	plain := texts{ownSpec: newSentence, ownModel: newEntry}
	usesLevel := ownEntry("when = 'level > 1', then = 'not open'")
	const level = "terms.level.domain = { kind = 'int', min = 0, max = 9 }\n"
	const otherLevel = "terms.level.domain.kind = 'bool'\n"
	const vocabulary = "[terms.level]\nlabel = 'Level'\ndefinition = 'How full it is.'\n"
	const first, stub = "specs/first/model.toml", "specs/stub/spec.md"
	// An entry that is there already, whose faulty clause takes a new one down with it.
	clause := func(code report.Code, fields string) oldFault {
		base := texts{ownSpec: newSentence, ownModel: "[requirements.R-9]\n" + fields + "\n"}
		return oldFault{code, base, texts{ownModel: "[[requirements.R-9.also]]\nthen = 'not open'\n"}}
	}
	return []oldFault{
		{report.TermCollision, texts{first: otherLevel, ownModel: level}, usesLevel},
		{
			report.TermCollision, texts{".specify/vocabulary.toml": vocabulary + "domain.kind = 'bool'\n", ownModel: level},
			usesLevel,
		},
		{report.TermCollision, texts{first: otherLevel, ownModel: level}, texts{
			ownSpec:  "\n## Success Criteria\n\n- SC-1: Gates stay shut.\n",
			ownModel: "requirements.SC-1 = { when = 'level > 1', then = 'not open' }\n",
		}},
		{
			report.VocabInvalid, texts{".specify/vocabulary.toml": vocabulary + "domain = { kind = 'int', min = 9, max = 0 }\n"},
			usesLevel,
		},
		{report.VocabInvalid, texts{".specify/vocabulary.toml": vocabulary + "domain = {\n"}, usesLevel},
		{
			report.ConfigUnknownKey, texts{configuration: "spec_globs = ['specs/*/spec.md', 'more/*.txt']\n"},
			texts{"more/a.txt": newSentence},
		},
		{report.ConfigInvalid, texts{configuration: "spec_glob = 1\n"}, texts{"more/a.txt": newSentence}},
		{
			report.SpecGlobUnmatched, texts{configuration: "spec_glob = ['specs/*/spec.md', 'mor/*.md']\n"},
			texts{"more/a.md": newSentence},
		},
		{report.CheckDependency, texts{configuration: "require_model = true\nchecks.constraints = false\n"}, plain},
		{report.ReqNone, texts{stub: "# Stub\n"}, texts{stub: "\nThe door never opens.\n"}},
		{report.ProseConflict, texts{stub: "# Stub\n"}, texts{stub: "\nthe door must not open\n"}},
		{report.ReqUnread, texts{ownSpec: "\n```\n- R-8: The fan shall spin.\n"}, plain},
		{report.SpecUnreadable, texts{ownSpec: "\x00\xff\xfe\n"}, plain},
		{
			report.ReqDuplicate, texts{ownSpec: "- R-9: The fan shall spin.\n" + newSentence},
			texts{ownModel: "requirements.R-9.then = 'spun'\neffects.spun = {}\n"},
		},
		{report.ModelInvalid, texts{ownModel: "= broken\n"}, plain},
		{
			report.ModelWithoutSpec, texts{"specs/lost/model.toml": "# no sentences\n"},
			texts{"specs/lost/model.toml": newEntry},
		},
		{
			report.ModelUnknownReq, texts{ownModel: "[requirements.R-9]\nthen = 'open'\n"},
			texts{ownModel: "also = [{ then = 'not open' }]\n"},
		},
		{report.IntentInvalid, texts{".specify/intentions.toml": "= broken\n"}, plain},
		{report.TraceInvalid, texts{"specs/own/traceability.toml": "= broken\n"}, plain},
		{
			report.ModelAssumptionsUnsatisfiable, texts{ownModel: "assume = [{ that = 'alarm and not alarm', reason = 'None.' }]\n"},
			plain,
		},
		{report.ModelBehaviorVacuous, texts{first: "behavior.initial = 'alarm and not alarm'\n"}, plain},
		{report.ModelBudgetExceeded, texts{configuration: "state_space_budget = 1\n"}, plain},
		clause(report.ModelGuardInvalid, "when = 'alarm and'\nthen = 'open'"),
		clause(report.ModelTypeMismatch, "when = 'alarm > 1'\nthen = 'open'"),
		clause(report.TermUndeclared, "when = 'depth > 1'\nthen = 'open'"),
		clause(report.ModelEffectUndeclared, "then = 'spun'"),
		clause(report.ModelEffectUnsatisfiable, "then = 'open and not open'"),
		clause(report.ModelInvalid, "then = 'open'\nwen = 'alarm'"),
	}
}

// soundProject is modelled in full, and has some old findings on style that are no reason to fail.
func soundProject(random *rand.Rand) texts {
	files := texts{
		"specs/first/spec.md": "- R-1: The door shall open.\n",
		"specs/first/model.toml": "terms.alarm.domain.kind = 'bool'\neffects.open = {}\n" +
			"requirements.R-1 = { when = 'alarm', then = 'open' }\n",
		ownSpec:  "- R-1: The lamp should light.\n",
		ownModel: "effects.lit = {}\nrequirements.R-1.then = 'lit'\n",
	}
	for i := range random.IntN(4) {
		folder := fmt.Sprintf("specs/%c%d/", 'a'+random.IntN(26), i)
		files[folder+"model.toml"] = fmt.Sprintf("terms.unused%d.domain.kind = 'bool'\n", i)
		for j := range 1 + random.IntN(12) {
			modal := []string{"shall", "should", "may"}[random.IntN(3)]
			files[folder+"spec.md"] += fmt.Sprintf("- R-%d: The bell %s play tune %d%[1]d.\n", j, modal, i)
			files[folder+"model.toml"] += fmt.Sprintf(
				"effects.e%d_%d = {}\nrequirements.R-%[2]d.then = 'e%[1]d_%[2]d'\n", i, j)
		}
	}
	return files
}

func (files texts) with(added texts) texts {
	all := maps.Clone(files)
	for name, text := range added {
		all[name] += text
	}
	return all
}

// change saves a project, keeps it as a baseline and a commit, and changes it. It returns each way to compare.
func change(t *testing.T, root string, base, added texts) (comparisons [][]string) {
	t.Helper()
	base.saveIn(t, root)
	saved := filepath.Join(t.TempDir(), "baseline.json")
	runWith("", "lint", "--all", "--project", root, "--json", "--output", saved)
	comparisons = append(comparisons, []string{"--baseline", saved})
	if _, err := exec.LookPath("git"); err == nil {
		const commit = "-c user.name=t -c user.email=t@example.com commit -q --no-gpg-sign -m base"
		for _, line := range []string{"init -q", "add .", commit} {
			git := exec.Command("git", strings.Fields(line)...)
			git.Dir = root
			if out, err := git.CombinedOutput(); err != nil {
				t.Fatalf("git %s: %s", line, out)
			}
		}
		comparisons = append(comparisons, []string{"--since", "HEAD"})
	}
	base.with(added).saveIn(t, root)
	return comparisons
}

func lintReport(t *testing.T, root string, flags ...string) (result report.Report, exit Exit) {
	t.Helper()
	got := runWith("", append([]string{"lint", "--all", "--json", "--project", root}, flags...)...)
	if err := json.Unmarshal([]byte(got.out), &result); err != nil {
		t.Fatal(err, got.err)
	}
	return result, got.exit
}

func TestAComparisonNeverHidesWhatKeepsAChangeFromBeingChecked(t *testing.T) {
	for i, fault := range oldFaults() {
		t.Run(string(fault.code), func(t *testing.T) {
			t.Parallel()
			random, root := rand.New(rand.NewPCG(uint64(i), 0)), t.TempDir()
			comparisons := change(t, root, soundProject(random).with(fault.base), fault.change)
			for _, limit := range []string{"--max-findings=1", "--max-findings=10000"} {
				checkComparisons(t, root, fault.code, limit, comparisons)
			}
			for _, level := range []string{"advisory", "off"} {
				checkFormats(t, root, fault.code, level, comparisons[random.IntN(len(comparisons))])
			}
		})
	}
}

func checkComparisons(t *testing.T, root string, code report.Code, limit string, comparisons [][]string) {
	t.Helper()
	isFault := func(f report.Finding) bool { return f.Code == code }
	whole, _ := lintReport(t, root, limit)
	at := slices.IndexFunc(whole.Findings, isFault)
	if at < 0 {
		t.Fatalf("the project lacks the fault, and has %v", whole.Findings)
	}
	for _, comparison := range comparisons {
		compared, exit := lintReport(t, root, append(comparison, limit)...)
		if !slices.ContainsFunc(compared.Findings, isFault) || compared.Status == report.Pass {
			t.Errorf("%s hides the fault: %s", comparison[0], compared.Status)
		}
		if whole.Findings[at].Severity == report.Error && exit != exitFindings {
			t.Errorf("%s: exit %d", comparison[0], exit)
		}
		if !slices.Equal(compared.Shortfalls(), whole.Shortfalls()) {
			t.Errorf("%s turns %q into %q", comparison[0], whole.Shortfalls(), compared.Shortfalls())
		}
	}
}

// checkFormats wants the code named in every format, even at the levels that stop it failing.
func checkFormats(t *testing.T, root string, code report.Code, level string, comparison []string) {
	t.Helper()
	folder, flags := t.TempDir(), append(slices.Clone(comparison), "--severity", string(code)+"="+level)
	for _, name := range format.Names {
		flags = append(flags, fmt.Sprintf("--report=%s=%s/%[1]s", name, folder))
	}
	if result, _ := lintReport(t, root, flags...); result.Status == report.Pass {
		t.Errorf("passes at the level %s", level)
	}
	for _, name := range format.Names {
		written, err := os.ReadFile(filepath.Join(folder, string(name)))
		if err != nil {
			t.Fatal(err)
		}
		text := string(written)
		if name == format.SARIF {
			_, text, _ = strings.Cut(text, `"results"`) // every code is described before them
		}
		if !strings.Contains(strings.ReplaceAll(text, `\`, ""), string(code)) {
			t.Errorf("%s does not name it at the level %s", name, level)
		}
	}
}

func TestOldFindingsOnStyleLetATeamAdoptAComparison(t *testing.T) {
	for seed := range uint64(4) {
		project := soundProject(rand.New(rand.NewPCG(seed, 0)))
		for then, want := range map[string]report.Status{"shut": report.Pass, "shut and not open": report.Fail} {
			root, added := t.TempDir(), ownEntry("then = '"+then+"'").with(texts{ownModel: "effects.shut = {}\n"})
			for _, comparison := range change(t, root, project, added) {
				result, _ := lintReport(t, root, append(comparison, "--fail-on=advisory")...)
				if result.Status != want || result.Comparison.Hidden == 0 {
					t.Errorf("seed %d, %s: want %s, got %v", seed, comparison[0], want, result.Findings)
				}
			}
		}
	}
}

func TestOldFaultsThatKeepNothingFromAnalysisAreHidden(t *testing.T) {
	const repeated = "- R-1: The fan shall spin.\n- R-1: The fan shall hum.\n"
	for want, fault := range map[report.Status]texts{
		report.Pass:    {configuration: "team = 'doors'\n"},
		report.Partial: {"specs/plain/spec.md": repeated},
	} {
		root, added := t.TempDir(), ownEntry("then = 'shut'").with(texts{ownModel: "effects.shut = {}\n"})
		for _, comparison := range change(t, root, soundProject(rand.New(rand.NewPCG(0, 0))).with(fault), added) {
			if result, _ := lintReport(t, root, append(comparison, "--fail-on=warning")...); result.Status != want {
				t.Errorf("%s: want %s, got %s with %v", comparison[0], want, result.Status, result.Findings)
			}
		}
	}
}
