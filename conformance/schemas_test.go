package conformance

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/conformance/internal/runner"
	"github.com/ears-sdd/ears-sdd/schemas"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

type object = map[string]runner.Document

const sampleTerms = `
[terms]
a = { label = "A", definition = "d", domain = { kind = "bool" }, broader = ["b"], alt_labels = ["x"], deprecated = true, replaced_by = "b" }
b = { label = "B", definition = "d", domain = { kind = "enum", values = ["x", "y"] } }
c = { label = "C", definition = "d", domain = { kind = "int", min = -1, max = 99 } }
d = { label = "D", definition = "d", domain = { kind = "entity" } }
`

// inputs holds, for each input schema, a file that uses every key, and the codes that reject one.
var inputs = map[schemas.Name]struct {
	path, sample string
	rejections   []report.Code
}{
	schemas.Config: {".specify/ears-sdd.toml", `schema_version = "1.2"
require_model = true
severity = { PROSE_CONFLICT = "error" }
id_column = "Key"
text_column = ["Requirement", "Text"]
spec_glob = ["specs/*/spec.md"]
traceability_file = "trace.toml"
state_space_budget = 5
step_budget = 5
budget_scope = "component"
require_test_files = true
test_command = "make test"
production_roots = ["src"]
test_roots = ["tests"]
source_extensions = [".go"]
separation_exempt = ["x"]
checks = { traceability = true, vocabulary = true, constraints = true, tasks = false, separation = false }
`, []report.Code{report.ConfigInvalid, report.ConfigUnknownKey}},
	schemas.Vocabulary: {".specify/vocabulary.toml", `schema_version = "1.0"` + sampleTerms, []report.Code{report.VocabInvalid}},
	schemas.Intentions: {".specify/intentions.toml", `schema_version = "1.0"
intentions.a = { statement = "s", rationale = "r" }
precedence = [{ over = "a", under = "b", reason = "r", effects = ["e"] }]
dismiss = [{ between = ["f:1", "f:2"], sentences = ["0", "1"], reason = "r" }]
supersede = [{ old = "f:1", by = "f:2", reason = "r" }]
`, []report.Code{report.IntentInvalid}},
	schemas.Model: {"specs/f/model.toml", `schema_version = "1.2"
infer = true
effects.e = { conflicts_with = ["e"] }
effects.f = { domain = { kind = "enum", values = ["x", "y"] } }
effects.g = { domain = { kind = "int", min = -1, max = 99 } }
effects.h = { domain = { kind = "bool" } }
requirements.REQ-001 = { when = "a", then = "e", intent = "i", draft = true, sentence = "0", also = [{ when = "a", then = "e" }] }
requirements.REQ-002 = { holds = "AG a", intent = "i", sentence = "0", unclear = "q" }
requirements.REQ-003 = { then = "f == 'x'", overrides = ["f"], unclear = "q" }
requirements.REQ-004 = { skip = "r", intent = "i", sentence = "0" }
requirements.REQ-005 = { skip = "r", unclear = "q" }
assume = [{ that = "a", reason = "r" }]
cover = [{ when = "a", effects = ["e"] }]
behavior = { initial = "a", justice = ["a"], transitions = [{ name = "t", when = "a", set = { a = true } }] }
` + sampleTerms, []report.Code{report.ModelInvalid, report.VocabInvalid}},
	schemas.Traceability: {"specs/f/traceability.toml", `schema_version = "1.0"
requirements.REQ-001 = { verification = "manual", tests = ["t"], rationale = "r", tags = ["a"], intent = "i" }
`, []report.Code{report.TraceInvalid}},
	schemas.Feature: {".specify/feature.json", `feature_directory = "specs/f"`, []report.Code{report.FeaturePointerInvalid}},
}

// mutate calls visit once for each small change to a document, and undoes the change afterwards.
func mutate(node runner.Document, visit func()) {
	replacements := []runner.Document{"text", "1.2", "1.3", "event", "", 7, 1.5, true, []runner.Document{}, []runner.Document{"x", "x"}, []runner.Document{7}, object{}}
	switch node := node.(type) {
	case object:
		node["surplus"] = 7
		visit()
		delete(node, "surplus")
		for _, key := range slices.Sorted(maps.Keys(node)) {
			original := node[key]
			delete(node, key)
			visit()
			for _, node[key] = range replacements {
				visit()
			}
			node[key] = original
			mutate(original, visit)
		}
	case []runner.Document:
		for _, item := range node {
			mutate(item, visit)
		}
	}
}

func TestInputSchemasAndDecodersAgree(t *testing.T) {
	for name, input := range inputs {
		t.Run(string(name), func(t *testing.T) {
			text, _ := schemas.Text(name)
			schema := jsonschema.MustCompileString(string(name)+".json", text)
			var document object
			if _, err := toml.Decode(input.sample, &document); err != nil {
				t.Fatal(err)
			}
			for _, key := range propertyNames(t, text) {
				if !strings.Contains(input.sample, key) {
					t.Errorf("the sample does not use %s", key)
				}
			}
			verdicts := map[bool]int{}
			compare := func() {
				asJSON, asFile := encode(t, document, input.path)
				project := spec.Load(asTree(map[string]string{"specs/f/spec.md": "REQ-001: It shall work.", input.path: asFile}), spec.Options{})
				rejections := slices.DeleteFunc(project.Findings(), func(f report.Finding) bool { return !slices.Contains(input.rejections, f.Code) })
				err := schema.Validate(asJSON)
				if verdicts[err == nil]++; (err == nil) != (len(rejections) == 0) {
					t.Errorf("the schema says %v, and the decoder %v, of\n%s", err, rejections, asFile)
				}
				for _, key := range expectedKeys(rejections) {
					if !slices.Contains(propertyNames(t, text), key) {
						t.Errorf("the decoder knows %s, and the schema does not", key)
					}
				}
			}
			compare()
			mutate(document, compare)
			if verdicts[true] == 0 || verdicts[false] == 0 {
				t.Errorf("the changes should give both verdicts, and gave %v", verdicts)
			}
		})
	}
}

func encode(t *testing.T, document object, path string) (asJSON runner.Document, asFile string) {
	t.Helper()
	data, err := json.Marshal(document)
	if err == nil {
		asJSON, err = runner.Decode(data)
	}
	if err == nil && strings.HasSuffix(path, ".toml") {
		data, err = toml.Marshal(document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return asJSON, string(data)
}

// expectedKeys returns the keys that the decoder offers in place of an unknown one.
func expectedKeys(findings []report.Finding) (keys []string) {
	for _, finding := range findings {
		_, offered, _ := strings.Cut(finding.Message, "; expected ")
		keys = append(keys, regexp.MustCompile(`\w+`).FindAllString(offered, -1)...)
	}
	return keys
}

// keysOf returns the keys of every object in a document or, given a key, only of the objects under it.
func keysOf(node runner.Document, under, parent string) (keys []string) {
	switch node := node.(type) {
	case object:
		for key, value := range node {
			if under == "" || parent == under {
				keys = append(keys, key)
			}
			if key != "assignment" && key != "state" || under != "" { // their keys are the user's terms
				keys = append(keys, keysOf(value, under, key)...)
			}
		}
	case []runner.Document:
		for _, item := range node {
			keys = append(keys, keysOf(item, under, parent)...)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func propertyNames(t *testing.T, schema string) []string {
	t.Helper()
	document, err := runner.Decode([]byte(schema))
	if err != nil {
		t.Fatal(err)
	}
	return keysOf(document, "properties", "")
}

// valuedProject has what only format 1.2 can say: a decimal, an override, a skipped sentence,
// a superseded one and statements.
var valuedProject = map[string]string{
	"specs/f/spec.md": `REQ-001: The page shall be a grid.
REQ-002: While the zoom is above 1.5, the page shall be a list.
REQ-003: The team shall meet.
REQ-004: The page shall be a table.
`,
	".specify/intentions.toml":        `supersede = [{ old = "f:REQ-004", by = "f:REQ-001", reason = "r" }]`,
	".specify/memory/constitution.md": "- P-1: The page shall load.",
	"openspec/specs/g/spec.md":        "### Requirement: Go\nIt SHALL go.\n#### Scenario: Now\n- WHEN asked\n- THEN it goes",
	"openspec/specs/g/model.toml":     `requirements."go.now" = { skip = "It repeats its requirement." }`,
	"specs/f/model.toml": `infer = true
requirements.REQ-001 = { then = "layout == 'grid'" }
requirements.REQ-002 = { when = "zoom > 1.5", then = "layout == 'list'", overrides = ["layout"], unclear = "Whose zoom?" }
requirements.REQ-003 = { skip = "A remark on process." }
`,
}

func expectValid(t *testing.T, name schemas.Name, document runner.Document) {
	t.Helper()
	text, _ := schemas.Text(name)
	if err := jsonschema.MustCompileString(string(name)+".json", text).Validate(document); err != nil {
		t.Error(err)
	}
}

func TestSchemasAdmitWhatAValuedModelGives(t *testing.T) {
	project := spec.Load(asTree(valuedProject), spec.Options{All: true})
	list, _ := encode(t, object{
		"requirements": project.Requirements(), "statements": project.Statements(), "retired": project.Retired(),
	}, "")
	expectValid(t, schemas.List, list)
	text, _ := schemas.Text(schemas.List)
	if written, described := keysOf(list, "", ""), propertyNames(t, text); !slices.Equal(written, described) {
		t.Errorf("the list holds\n%v\nand the schema describes\n%v", written, described)
	}
	levels := map[report.Code]report.Level{report.ReqUnclear: "error", report.ModelGap: report.Off}
	tuned := conflict.Check(spec.Load(asTree(valuedProject), spec.Options{All: true, Levels: levels}), conflict.Options{})
	tuned.Comparison = &report.Comparison{Source: report.SinceRevision, Value: "HEAD", Decisions: &[]report.Decision{{
		Kind: report.BySupersession, Location: project.Supersessions()[0].At,
		Requirements: []string{"specs/f:REQ-004"}, By: []string{"specs/f:REQ-001"}, Reason: "r",
	}}}
	result, _ := encode(t, object{"report": tuned}, "")
	expectValid(t, schemas.Report, result.(object)["report"])
}

func TestReportSchemaDescribesExactlyTheFieldsWritten(t *testing.T) {
	trees := []fs.FS{asTree(valuedProject), asTree(map[string]string{"app/.kiro/specs/f/requirements.md": "R-1: It shall go."})}
	for _, folder := range caseFolders(t) {
		trees = append(trees, os.DirFS(folder+"/project"))
	}
	var reports []runner.Document
	for _, tree := range trees {
		options := spec.Options{All: true, Levels: map[report.Code]report.Level{report.ProseConflict: "error"}}
		result := conflict.Check(spec.Load(tree, options), conflict.Options{MaxFindings: 1})
		result.Certification, result.Gates = &report.Certification{}, &report.Gates{}
		result.Comparison = &report.Comparison{Truncated: true, Decisions: &[]report.Decision{{By: []string{"f"}, Reason: "r"}}}
		document, _ := encode(t, object{"schema_version": result}, "")
		reports = append(reports, document)
	}
	text, _ := schemas.Text(schemas.Report)
	if written, described := keysOf(reports, "", ""), propertyNames(t, text); !slices.Equal(written, described) {
		t.Errorf("reports hold\n%v\nand the schema describes\n%v", written, described)
	}
}
