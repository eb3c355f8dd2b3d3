package format

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

const (
	awkwardWords  = "</script> ::error::x ##[error]y @everyone a|b `c` ``d` ]]> \x1b[31m {0} [z](1) 100% www.example.com #12 *e* <b>"
	awkwardFolder = "::error::a,b %20 é\n##[x] @team"
)

func lintFiles(texts map[string]string) *report.Report {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return conflict.Check(spec.Load(files, spec.Options{All: true}), conflict.Options{})
}

// awkwardReport has a conflict, and then a fault in a guard, each after text that is not ASCII.
func awkwardReport() *report.Report {
	result := lintFiles(map[string]string{
		".specify/ears-sdd.toml":   `spec_glob = "*/spec.md"`,
		awkwardFolder + "/spec.md": "| é😀 | ID | Text |\n|---|---|---|\n| é😀 | REQ-001 | The unit shall hum. |\n\n- REQ-002: The unit shall rest.\n- REQ-003: The unit shall wait.\n",
		awkwardFolder + "/model.toml": "effects = { hum = { conflicts_with = [\"rest\"] }, rest = {} }\nrequirements.REQ-001.then = \"hum\"\n" +
			"requirements.REQ-002.then = \"rest\"\nrequirements.REQ-003 = { intent = \"é😀\", when = \"nope\", then = \"hum\", x = 1 }\n",
	})
	result.Findings[0].Sentence += awkwardWords
	result.Findings[0].Message += awkwardWords
	return result
}

func render(t *testing.T, name Name, result *report.Report) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, name, result, Options{FromRepository: func(name string) string { return "sub/" + name }}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func decoded[Document any](t *testing.T, name Name, result *report.Report) (document Document) {
	t.Helper()
	if err := json.Unmarshal([]byte(render(t, name, result)), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func TestSARIFAndRDJSONMatchTheirSchemas(t *testing.T) {
	for name, file := range map[Name]string{SARIF: "sarif-schema-2.1.0.json", RDJSON: "rdjson-DiagnosticResult.json"} {
		data, err := os.ReadFile(filepath.Join("../../../../../shared/data/schemas", file))
		if err != nil {
			t.Skipf("shared/data/schemas/%s is absent", file)
		}
		schema, err := jsonschema.CompileString(file, string(data))
		if err != nil {
			t.Fatal(err)
		}
		reports := []*report.Report{awkwardReport()}
		projects, _ := filepath.Glob("../../../../conformance/cases/*/project")
		for _, project := range projects {
			reports = append(reports, conflict.Check(spec.Load(os.DirFS(project), spec.Options{All: true}), conflict.Options{}))
		}
		for i, result := range reports {
			if err := schema.Validate(decoded[map[string]any](t, name, result)); err != nil {
				t.Errorf("%s of report %d: %#v", name, i, err)
			}
		}
	}
}

// In `requirements.REQ-003 = { intent = "é😀", when = "nope"`, 48 code points stand before the term.
func TestEachFormatCountsColumnsItsOwnWay(t *testing.T) {
	result := awkwardReport()
	result.Findings = result.Findings[len(result.Findings)-2:][:1]
	if f := result.Findings[0]; f.Code != report.TermUndeclared || f.Column != 49 || f.EndColumn != 53 {
		t.Fatalf("got %+v", f)
	}
	if got := decoded[sarifLog](t, SARIF, result).Runs[0].Results[0].Locations[0].Physical.Region; got != (sarifRegion{4, 50, 4, 54}) {
		t.Errorf("SARIF has %+v", got)
	}
	if got := decoded[rdResult](t, RDJSON, result).Diagnostics[0].Location.Range; got.Start != (rdPosition{4, 53}) || got.End != (rdPosition{4, 57}) {
		t.Errorf("rdjson has %+v", got)
	}
	if got := render(t, GitHub, result); !strings.Contains(got, "/model.toml,line=4,endLine=4,col=49,endColumn=53,title=TERM_UNDECLARED::") {
		t.Errorf("GitHub gets %s", got)
	}
}

// The names are spelt out here, so that a wrong tag cannot agree with itself.
func TestConsumersGetTheirFields(t *testing.T) {
	result := awkwardReport()
	for name, wanted := range map[Name][]string{
		SARIF: {
			`"version": "2.1.0"`, `"columnKind": "utf16CodeUnits"`, `"name": "ears-sdd"`, `"shortDescription"`, `"fullDescription"`, `"help"`,
			`"ruleId": "MODEL_CONFLICT"`, `"level": "error"`, `"earsSdd/v1": "` + result.Findings[0].Fingerprint, `"startColumn"`, `"relatedLocations"`,
			`"uri": "sub/%3A%3Aerror%3A%3Aa%2Cb%20%2520%20%C3%A9%0A%23%23%5Bx%5D%20@team/spec.md"`, `[the sentence of REQ-002](1)`, `{{0}} \\[z\\](1)`,
			`"executionSuccessful": false`,
		},
		GitLab: {`"description"`, `"check_name": "MODEL_CONFLICT"`, `"severity": "major"`, `"fingerprint": "` + result.Findings[0].Fingerprint, `"path": "sub/::`, `"begin": 3`},
		RDJSON: {`"diagnostics"`, `"severity": "ERROR"`, `"value": "MODEL_CONFLICT"`, `"related_locations"`, `"range"`, `"start"`, `"path": "sub/::`},
		JUnit:  {`<testsuites`, `<testcase classname=`, `file="sub/::`, `time="0"`, `<failure message=`, `]]&gt;`},
		GitHub: {`::error file=sub/%3A%3Aerror%3A%3Aa%2Cb %2520 é`, `100%25`, `%0AWitness: any state`},
	} {
		text := render(t, name, result)
		for _, field := range wanted {
			if !strings.Contains(text, field) {
				t.Errorf("%s lacks %s", name, field)
			}
		}
	}
	for _, rule := range decoded[sarifLog](t, SARIF, result).Runs[0].Tool.Driver.Rules {
		if rule.Short.Text == "" || rule.Full.Text == "" || len(rule.Full.Text) > 1024 || rule.Help.Text == "" {
			t.Errorf("GitHub would refuse %+v", rule)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	result := awkwardReport()
	for _, name := range Names {
		text, commands := render(t, name, result), 0
		if strings.Contains(text, "##[") || strings.Contains(text, "\x1b") {
			t.Errorf("%s holds a log command or an escape code", name)
		}
		for line := range strings.Lines(text) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") {
				commands++
			}
		}
		if name == GitHub && commands != len(result.Findings) || name != GitHub && commands > 0 {
			t.Errorf("%s has %d workflow commands", name, commands)
		}
	}
	var suites junitSuites
	if err := xml.Unmarshal([]byte(render(t, JUnit, result)), &suites); err != nil || suites.Failures != len(result.Findings) {
		t.Errorf("got %+v, %v", suites, err)
	}
	var page strings.Builder
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := renderer.Convert([]byte(render(t, Markdown, result)), &page); err != nil {
		t.Fatal(err)
	}
	ours := regexp.MustCompile(`</?(h2|p|ul|li|strong|code|pre)( class="language-toml")?>`)
	if rest := ours.ReplaceAllString(page.String(), ""); strings.Contains(rest, "<") || strings.Contains(rest, "@e") || strings.Contains(rest, "#1") || !strings.Contains(rest, "*e* &lt;b&gt;") {
		t.Errorf("the comment renders as %s", page.String())
	}
}

func TestNoFormatShowsAPartialRunAsClean(t *testing.T) {
	result := lintFiles(map[string]string{"specs/a/spec.md": "- REQ-001: The unit shall hum.\n"})
	if len(result.Findings) > 0 {
		t.Fatal(result.Findings)
	}
	for _, name := range Names {
		if text := render(t, name, result); !strings.Contains(text, "RUN_INCOMPLETE") && !strings.Contains(text, `"partial"`) && !strings.Contains(strings.ToLower(text), "not everything was checked") {
			t.Errorf("%s shows %s", name, text)
		}
	}
	if got := decoded[[]codeQualityIssue](t, GitLab, result); len(got) != 1 || got[0].Location.Path != "sub/specs/a/spec.md" {
		t.Errorf("got %+v", got)
	}
}

func TestFormatsSayWhatDoesNotFit(t *testing.T) {
	const count = 26_000
	result := lintFiles(map[string]string{"specs/a/spec.md": "- REQ-001: The unit shall hum.\n"})
	for i := range count {
		result.Findings = append(result.Findings, report.NewFinding(report.ReqUnread, report.StartOf("a.md"), strings.Repeat("é", 100), fmt.Sprint(i)))
	}
	result.Findings[count-1].Severity = report.Error
	result.Conclude()

	comment := render(t, Markdown, result)
	notice := fmt.Sprintf("0 errors, %d warnings", count-strings.Count(comment, "\n- "))
	if len(comment) > 65_536 || !strings.Contains(comment, "**error**") || !strings.Contains(comment, notice) {
		t.Errorf("a comment of %d bytes ends in %s", len(comment), comment[len(comment)-200:])
	}
	if log := render(t, GitHub, result); strings.Count(log, "::warning ") != 10 || !strings.Contains(log, "::25990 more findings") {
		t.Errorf("the log starts %.3000s", log)
	}
	if got := decoded[sarifLog](t, SARIF, result).Runs[0].Results; len(got) != 25_000 || !strings.HasPrefix(got[0].Message.Text, "1001 more findings") {
		t.Errorf("%d results, first %+v", len(got), got[0])
	}
	if text := render(t, JUnit, result); len(text) > 30_000_000 || !strings.Contains(text, "more findings do not fit") {
		t.Errorf("JUnit has %d bytes", len(text))
	}
}
