package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/ears-sdd/ears-sdd/schemas"
	"github.com/ears-sdd/ears-sdd/spec"
)

func inventoryOf(t *testing.T, files map[string]string) *spec.Inventory {
	t.Helper()
	tree := fstest.MapFS{}
	for path, text := range files {
		tree[path] = &fstest.MapFile{Data: []byte(text)}
	}
	inventories, err := spec.TakeInventories(tree, "")
	if err != nil {
		t.Fatal(err)
	}
	return inventories[0]
}

func batchOf(t *testing.T, files map[string]string) *Batch {
	t.Helper()
	batch, err := Next(inventoryOf(t, files), nil, DefaultLimit)
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

// grown has some modelled requirements with an effect each, and 40 new ones that share a word with the last of those.
func grown(modelled int) map[string]string {
	var old, model, added strings.Builder
	model.WriteString("infer = true\n")
	for i := range modelled {
		fmt.Fprintf(&old, "- REQ-%05d: The page shall show w%d beside v%d, as the settings of the account say.\n", i, i, i%97)
		fmt.Fprintf(&model, "requirements.REQ-%05d = { then = \"thing-%d-of-the-page-layout == 'grid'\" }\n", i, i)
	}
	for i := range DefaultLimit {
		fmt.Fprintf(&added, "- REQ-%03d: The page shall hide w%d and v%d.\n", i, modelled-1-i, i)
	}
	return map[string]string{"specs/old/spec.md": old.String(), "specs/old/model.toml": model.String(), "specs/new/spec.md": added.String()}
}

func TestPagesAreShortAndLoseNothing(t *testing.T) {
	const modelled = 600
	batch := batchOf(t, grown(modelled))
	pages := batch.Pages("next")
	shown := map[string]bool{}
	for i, page := range pages {
		if len(page) >= 30_000 {
			t.Errorf("page %d has %d bytes", i+1, len(page))
		}
		if points := strings.Contains(page, fmt.Sprintf("Continued: `next --page %d`", i+2)); points != (i+1 < len(pages)) {
			t.Errorf("page %d of %d points onward: %v", i+1, len(pages), points)
		}
		for text := range strings.Lines(page) {
			shown[text] = true
		}
	}
	for text := range strings.Lines(batch.Text()) {
		if !shown[text] {
			t.Errorf("no page has %q", text)
		}
	}
	for i := range DefaultLimit {
		if id := fmt.Sprintf(`{"id":"old:REQ-%05d"`, modelled-1-i); !strings.Contains(pages[0], id) || strings.Count(batch.Text(), id) != 1 {
			t.Errorf("%s is not shown once, on the first page", id)
		}
	}
	if len(pages) < 3 || len(batch.effects.full) != modelled {
		t.Errorf("%d pages have %d effects in full", len(pages), len(batch.effects.full))
	}
}

func TestThousandsOfNamesAreBoundedAndCounted(t *testing.T) {
	const modelled = 4000
	batch := batchOf(t, grown(modelled))
	effects, text := batch.effects, batch.Text()
	if len(effects.full)+len(effects.bare)+effects.leftOut != modelled || effects.bare == nil || len(text) > 300_000 {
		t.Errorf("%d in full, %d bare and %d left out take %d bytes", len(effects.full), len(effects.bare), effects.leftOut, len(text))
	}
	if !strings.Contains(text, fmt.Sprintf("(%d more are left out", effects.leftOut)) {
		t.Error("the text does not say what it left out")
	}
	for _, it := range slices.Concat(batch.closest, batch.further) {
		if !slices.ContainsFunc(effects.full, func(n shownName) bool { return n.example == it }) {
			t.Errorf("the effect of %s is not in full", it.ID)
		}
	}
}

func TestARareWordInAnyFormOutranksCommonOnes(t *testing.T) {
	for sentence, want := range map[string]string{
		"The app shall show the page after encrypting it.": "REQ-004",
		"The app shall show the page from local storage.":  "REQ-005",
		"The app shall show the page in a drawer.":         "REQ-006",
		"The app shall 显示购物车.":                             "REQ-007",
	} {
		batch := batchOf(t, map[string]string{
			"specs/new/spec.md": "- REQ-001: " + sentence,
			"specs/old/spec.md": `- REQ-001: The app shall show the first page.
- REQ-002: The app shall show the second page.
- REQ-003: The app shall show the third page.
- REQ-004: Notes shall be encrypted.
- REQ-005: Notes shall be in localStorage.
- REQ-006: Panels shall slide.
- REQ-007: It shall 隐藏购物车.
- REQ-008: The app shall show the fourth page.
- REQ-009: The app shall show the fifth page.
- REQ-010: The app shall show the last page.
`,
			"specs/old/model.toml": `infer = true
[requirements]
REQ-001.then = "a"
REQ-002.then = "a"
REQ-003.then = "a"
REQ-004.then = "a"
REQ-005.then = "a"
REQ-006.then = "drawer-animated"
REQ-007.then = "a"
`,
		})
		if got := batch.closest[0].ShortID; got != "old:"+want {
			t.Errorf("nearest to %q is %s, not %s", sentence, got, want)
		}
	}
}

// everyField makes each field of both outputs appear.
var everyField = map[string]string{
	"openspec/specs/fan/spec.md": "### Requirement: Fan\nThe fan SHALL turn.\n#### Scenario: Heat\n- WHEN it is hot\n- THEN it turns\n",
	"specs/f/spec.md": `# Lamp
## Glossary
- **Lamp**: the light
## Use
As a guest, I want light.

- REQ-001: The lamp shall glow.
- REQ-002: The lamp shall stay still.
- REQ-003: The lamp team shall meet.
- REQ-004: The lamp shall go out at last.
- REQ-005: The lamp shall blink.
`,
	"specs/f/model.toml": `infer = true
terms.hour = { label = "Hour", definition = "Local time.", domain = { kind = "int", min = 0, max = 23 } }
effects.lit = { conflicts_with = ["dark"] }
assume = [{ that = "hour > 1", reason = "Closed before." }]
[requirements]
REQ-001 = { when = "hour > 20", then = "lit and glow-animated", overrides = ["lit"], unclear = "How bright?" }
REQ-002 = { then = "not *-animated" }
REQ-003 = { skip = "Process.", sentence = "0000000000000000" }
REQ-004 = { holds = "AF hour == 3" }
REQ-005 = { when = "hour == 'late'", then = "lit" }
`,
}

func TestSchemasDescribeExactlyTheFieldsWritten(t *testing.T) {
	for schema, output := range map[schemas.Name]string{
		"model-next":  batchOf(t, everyField).JSON(),
		"model-names": FindNames(inventoryOf(t, everyField), []string{"*"}).JSON(),
	} {
		text, _ := schemas.Text(schema)
		closed := strings.ReplaceAll(text, `"properties": {`, `"additionalProperties": false, "properties": {`)
		compiled := jsonschema.MustCompileString("schema.json", closed)
		var document any
		if err := json.Unmarshal([]byte(output), &document); err != nil {
			t.Fatal(err)
		}
		if err := compiled.Validate(document); err != nil {
			t.Errorf("%s: %v", schema, err)
		}
		for _, field := range fieldsOf(compiled) {
			if !strings.Contains(output, `"`+field+`": `) {
				t.Errorf("%s describes %s, which is not written", schema, field)
			}
		}
	}
}

func fieldsOf(schema *jsonschema.Schema) (fields []string) {
	if schema.Ref != nil {
		return fieldsOf(schema.Ref)
	}
	if items, isList := schema.Items.(*jsonschema.Schema); isList {
		return fieldsOf(items)
	}
	for field, property := range schema.Properties {
		fields = append(append(fields, field), fieldsOf(property)...)
	}
	return fields
}
