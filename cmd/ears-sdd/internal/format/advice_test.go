package format

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

func example(t *testing.T, name string) map[string]string {
	t.Helper()
	tree, files := os.DirFS("../../../../docs/examples/"+name), map[string]string{}
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(tree, path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var (
	printedAnswer = regexp.MustCompile(`(?m)^  - .*\n(?:    .*\n)*`)
	printedPaste  = regexp.MustCompile(`(Add to|Put first in the .overrides. of) ` +
		`(?:entry (\S+) \((\S+):(\d+)\)|(\S+intentions.toml)).*:\n((?:      .*\n)+)`)
	printedRemoval = regexp.MustCompile(`Take (\S+) of (\S+) out of the .overrides. of entry \S+ \((\S+):(\d+)\)`)
	printedWinner  = regexp.MustCompile(`^  - (\S+) of (\S+) wins, so`)
	printedValue   = regexp.MustCompile("^  - `(.*)` wins, so")
	printedOld     = regexp.MustCompile(`replaces (\S+) of (\S+), which`)
	printedShare   = regexp.MustCompile(`That settles (\d+) of`)
)

// follow makes the edits that a printed answer asks for, from its words alone.
func follow(original map[string]string, printed string) map[string]string {
	files := maps.Clone(original)
	for _, match := range printedRemoval.FindAllStringSubmatch(printed, -1) {
		number, _ := strconv.Atoi(match[4])
		lines := strings.SplitN(files[match[3]], "\n", number)
		lines[number-1] = strings.Replace(lines[number-1], `"`+match[2]+":"+match[1]+`"`, "", 1)
		files[match[3]] = strings.Join(lines, "\n")
	}
	// Edits stay within their line until all are made, so that the printed line numbers hold.
	const newLine = "\x00"
	for _, match := range printedPaste.FindAllStringSubmatch(printed, -1) {
		verb, model, intentions, paste := match[1], match[3], match[5], match[6]
		if intentions != "" {
			files[intentions] += "\n" + paste
			continue
		}
		lines := strings.Split(files[model], "\n")
		number, _ := strconv.Atoi(match[4])
		at, paste := number-1, strings.TrimSpace(paste)
		switch {
		case verb != "Add to":
			at += slices.IndexFunc(lines[at:], func(line string) bool { return strings.Contains(line, "overrides = [") })
			lines[at] = strings.Replace(lines[at], "overrides = [", "overrides = ["+paste, 1)
		case strings.Contains(lines[at], " = { "):
			lines[at] = strings.Replace(lines[at], " = { ", " = { "+paste+", ", 1)
		default:
			lines[at] += newLine + paste
		}
		files[model] = strings.Join(lines, "\n")
	}
	for name, text := range files {
		files[name] = strings.ReplaceAll(text, newLine, "\n")
	}
	return files
}

// identityOf tells apart conflicts whose entries read alike, whose fingerprints shift when one of them goes.
func identityOf(finding *report.Finding) string {
	if finding.Detail.Conflict == nil {
		return finding.Fingerprint
	}
	return fmt.Sprint(finding.Detail.Requirements, finding.Detail.Effects)
}

func findingsOf(result *report.Report) map[string]*report.Finding {
	all := map[string]*report.Finding{}
	for i, finding := range result.Findings {
		all[identityOf(&finding)] = &result.Findings[i]
	}
	return all
}

// expectSettled holds the run after an answer to what the answer said.
func expectSettled(t *testing.T, conflicts item, printed string, before, after *report.Report) {
	t.Helper()
	old, now := findingsOf(before), findingsOf(after)
	for identity, finding := range now {
		was := old[identity]
		if finding.Severity == report.Error && (was == nil || was.Severity != report.Error) {
			t.Errorf("%s\nbrings %s: %s", printed, finding.Code, finding.Message)
		}
	}
	want, settled := len(conflicts), 0
	if match := printedShare.FindStringSubmatch(printed); match != nil {
		want, _ = strconv.Atoi(match[1])
	}
	for _, conflict := range conflicts {
		finding := now[identityOf(conflict)]
		if finding != nil && isOpen(finding) {
			continue
		}
		settled++
		if match := printedOld.FindStringSubmatch(printed); match != nil {
			isOld := func(name string) bool { return strings.HasPrefix(name, match[2]+":"+match[1]) }
			if finding != nil || !slices.ContainsFunc(conflict.Detail.Requirements, isOld) {
				t.Errorf("%s\ndoes not retire a side of %s", printed, conflict.Message)
			}
			continue
		}
		if finding == nil {
			t.Fatalf("%s\nloses %s", printed, conflict.Message)
		}
		for i, own := range partiesOf(finding) {
			winner, value := printedWinner.FindStringSubmatch(printed), printedValue.FindStringSubmatch(printed)
			shouldWin := winner != nil && own.name == winner[2]+":"+winner[1] || value != nil && demandOf(conflict, i) == value[1]
			if own.wins != shouldWin {
				t.Errorf("%s\ngives %s", printed, finding.Message)
			}
		}
	}
	if settled != want {
		t.Errorf("%s\nsettles %d, want %d", printed, settled, want)
	}
}

// oneFeature has a sentence for each model entry, and the intentions a, b and c if there is any precedence.
func oneFeature(precedence string, entries ...string) map[string]string {
	files := map[string]string{"specs/a/model.toml": "infer = true\n"}
	for i, entry := range entries {
		files["specs/a/spec.md"] += fmt.Sprintf("- R-%d: The page shall take shape %d.\n", i, i)
		files["specs/a/model.toml"] += fmt.Sprintf("requirements.R-%d = { %s }\n", i, entry)
	}
	if precedence != "" {
		for _, name := range []string{"a", "b", "c"} {
			files[".specify/intentions.toml"] += "intentions." + name + ` = { statement = "", rationale = "" }` + "\n"
		}
		files[".specify/intentions.toml"] += precedence
	}
	return files
}

func TestEveryAnswerSettlesWhatItSays(t *testing.T) {
	const unranked = "\n"
	withConstitution := oneFeature("", `then = "sound"`)
	withConstitution[".specify/memory/constitution.md"] = "# Constitution\n\n## Core Principles\n\n- C-1: The page shall stay silent.\n"
	withConstitution[".specify/memory/model.toml"] = "infer = true\nrequirements.C-1 = { then = \"not sound\" }\n"
	withScenario := map[string]string{
		"openspec/specs/a/spec.md": `## Requirements

### Requirement: Chime
The page SHALL glow and chime.

#### Scenario: Opened
- **WHEN** it opens
- **THEN** it chimes

### Requirement: Hush
The page SHALL stay silent.
`,
		"openspec/specs/a/model.toml": `infer = true
[requirements.chime]
then = "glow"
[[requirements.chime.also]]
when = "awake"
then = "sound"
[requirements."chime.opened"]
when = "opened"
then = "sound"
[requirements.hush]
then = "not sound"
`,
	}
	for name, test := range map[string]struct {
		files   map[string]string
		answers int
	}{
		"overrides":                        {example(t, "bikes"), 6},
		"intentions, and three ways":       {example(t, "pump"), 7},
		"wording":                          {example(t, "shop"), 1},
		"a group":                          {shop(), 3},
		"a further clause, and a scenario": {withScenario, 3},
		"a constitution":                   {withConstitution, 3},
		"three unranked": {oneFeature(unranked,
			`then = "x or y", intent = "a"`, `then = "not x", intent = "b"`, `then = "not y", intent = "c"`), 4},
		"intents with no intentions file": {oneFeature("",
			`then = "x", intent = "a"`, `then = "not x", intent = "b"`), 3},
		"overrides that name nothing": {oneFeature("",
			`then = "x", overrides = []`, `then = "not x", overrides = ["y*"]`), 3},
		"a ranking that would oppose an override": {oneFeature(unranked, `when = "hot", then = "x", intent = "a"`,
			`then = "not x", intent = "b"`, `when = "cold", then = "x", intent = "a", overrides = ["x"]`), 3},
		"an effect that only the replaced one demands": {
			oneFeature("", `then = "x and y"`, `then = "not x"`, `then = "z", overrides = ["y"]`), 3},
		"a ranking that would decide more of a group": {oneFeature(unranked,
			`then = "n == 1", intent = "a"`, `then = "n == 2", intent = "b"`, `then = "n > 1", intent = "b"`), 4},
		"one intention": {oneFeature(unranked, `then = "x", intent = "a"`, `then = "not x", intent = "a"`), 3},
		"a ranking on one of the effects": {oneFeature("[[precedence]]\nover = \"a\"\nunder = \"b\"\neffects = [\"x\"]\n",
			`then = "x and y", intent = "a"`, `then = "not x", intent = "b"`), 3},
		"an entry that has overrides": {oneFeature("", `then = "x and y", overrides = ["y"]`, `then = "not x"`), 3},
		"each names the other": {oneFeature("",
			`then = "x", overrides = ["specs/a:R-1"]`, `then = "not x", overrides = ["specs/a:R-0"]`), 3},
		"three values with intentions": {oneFeature(unranked,
			`then = "n == 1", intent = "a"`, `then = "n == 2", intent = "b"`, `then = "n == 3", intent = "c"`), 4},
	} {
		t.Run(name, func(t *testing.T) {
			if followed := followEveryAnswer(t, test.files); followed != test.answers {
				t.Errorf("%d answers were followed, want %d, in\n%s",
					followed, test.answers, render(t, Text, lintFiles(test.files)))
			}
		})
	}
}

// followEveryAnswer tries each printed answer by itself, and counts them.
func followEveryAnswer(t *testing.T, files map[string]string) (followed int) {
	t.Helper()
	before := lintFiles(files)
	findings, _ := withoutQuiet(before, Options{})
	for _, conflicts := range itemsOf(findings) {
		alone := *before
		alone.Findings = nil
		for _, finding := range conflicts {
			alone.Findings = append(alone.Findings, *finding)
		}
		for _, printed := range printedAnswer.FindAllString(render(t, Text, &alone), -1) {
			if printedPaste.MatchString(printed) || printedRemoval.MatchString(printed) {
				expectSettled(t, conflicts, printed, before, lintFiles(follow(files, printed)))
				followed++
			}
		}
	}
	return followed
}

func TestAnswersSettleRandomModels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	oneOf := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	followed := 0
	for range 500 {
		entries := make([]string, 2+random.IntN(3))
		for i := range entries {
			other := fmt.Sprintf(`, overrides = ["specs/a:R-%d"]`, (i+1+random.IntN(len(entries)-1))%len(entries))
			then := oneOf("x", "not x", "not y", "x or y", "x and y", "n == 1", "n == 2", "n > 1")
			ownEffect := `, overrides = ["` + strings.TrimPrefix(then, "not ")[:1] + `"]`
			entries[i] = `then = "` + then + `"` +
				oneOf("", `, intent = "a"`, `, intent = "a"`, `, intent = "b"`, `, intent = "b"`, `, intent = "c"`) +
				oneOf("", "", "", "", ", overrides = []", ownEffect, other)
		}
		ranked := "[[precedence]]\nover = \"a\"\nunder = \"b\"\n" + oneOf("", "effects = [\"x\"]\n")
		files := oneFeature(oneOf("", "\n", ranked), entries...)
		followed += followEveryAnswer(t, files)
		if t.Failed() {
			t.Fatalf("in\n%s%s", files["specs/a/model.toml"], files[".specify/intentions.toml"])
		}
	}
	if followed < 300 {
		t.Errorf("only %d answers were followed", followed)
	}
}

func TestDroppingEitherOfTwoOpposedDecisionsSettlesIt(t *testing.T) {
	const override, precedence = `, overrides = ["x"]`, "[[precedence]]\nover = \"b\"\nunder = \"a\"\n"
	files := func(override, precedence string) map[string]string {
		return oneFeature("\n"+precedence, `then = "x", intent = "a"`+override, `then = "not x", intent = "b"`)
	}
	before := lintFiles(files(override, precedence))
	answers := printedAnswer.FindAllString(render(t, Text, before), 2)
	conflict := item{firstOf(before.Findings, isOpen)}
	for i, test := range []struct {
		words string
		after map[string]string
	}{
		{"Drop the precedence in .specify/intentions.toml that puts `b` over `a`", files(override, "")},
		{"Drop the override that opposes it from entry R-0", files("", precedence)},
	} {
		expectCounts(t, Text, answers[i], map[string]int{test.words: 1})
		expectSettled(t, conflict, answers[i], before, lintFiles(test.after))
	}
}

func TestUnlessSettlesAWordingConflict(t *testing.T) {
	const shipping, preferences = ".kiro/specs/shipping/requirements.md", ".kiro/specs/preferences/requirements.md"
	for loser, edit := range map[string][2]string{
		shipping:    {"send a tracking email", " unless notifications are disabled"},
		preferences: {"send any email", " unless an order ships"},
	} {
		files := example(t, "shop")
		expectCounts(t, Text, render(t, Text, lintFiles(files)), map[string]int{"its condition to the sentence at " + loser: 1})
		files[loser] = strings.Replace(files[loser], edit[0], edit[0]+edit[1], 1)
		expectCounts(t, Text, render(t, Text, lintFiles(files)), map[string]int{"PROSE_CONFLICT": 0})
	}
}

func TestTheWitnessLeadsWithWhatTheGuardsName(t *testing.T) {
	result := lintFiles(example(t, "pump"))
	text := render(t, Text, result)
	expectCounts(t, Text, text, map[string]int{
		"  witness: battery = 'critical', mode = 'infusing'\n     with: clear-pressed = false,": 1,
		"applies when `mode == 'infusing'`":                                                     1, "applies when `battery == 'critical'`": 1,
		"pressure-mmhg = [0, 899],": 4,
	})
	for _, line := range regexp.MustCompile(`(?m)^(  witness:|     with:|          ) .* = .*`).FindAllString(text, -1) {
		if len(line) > 80 {
			t.Errorf("a terminal would break %q", line)
		}
	}
	expectCounts(t, Markdown, render(t, Markdown, result), map[string]int{
		"Witness: `battery = 'critical'`, `mode = 'infusing'`\n    - with `clear-pressed = false`": 1,
		"applies when `battery == 'critical'`":                                                     1,
	})
}

func TestAModelWithoutIntentionsHearsOfNone(t *testing.T) {
	text := strings.ReplaceAll(render(t, Text, lintFiles(example(t, "bikes"))), "intentions.toml", "")
	expectCounts(t, Text, text, map[string]int{"intent": 0, "nothing says which wins": 2, "A sentence is wrong": 2})
}
