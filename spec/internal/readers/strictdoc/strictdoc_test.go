package strictdoc

import (
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record/recordtest"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const head = "[DOCUMENT]\nTITLE: Pump\n\n"

var documents = map[string]struct{ text, want string }{
	"newer": {head + `[GRAMMAR]
ELEMENTS:
- TAG: SAFETY_GOAL
  FIELDS:
  - TITLE: STATEMENT

[[SECTION]]
TITLE: Flow

[REQUIREMENT]
UID: P-1
STATEMENT: >>>
The pump **shall** log, as in [LINK: P-2]:

- ` + "``flow``" + `
- heat
<<<
RATIONALE: >>>
[REQUIREMENT]
UID: P-9
<<<
RELATIONS:
- TYPE: Parent
  VALUE: P-8

[[/SECTION]]

[SAFETY_GOAL]
MID: abc
CONTENT: It shall stop.

[TEST_CASE]
UID: T-1
STATEMENT: Press the button.

[REQUIREMENT]
UID: P-3
STATUS: Deprecated
STATEMENT: It shall hum.
`, "P-1: The pump shall log, as in P-2: `flow`; heat\nabc: It shall stop.\nretired P-3"},
	"older": {head + `[FREETEXT]
Free words.
[/FREETEXT]

[SECTION]
TITLE: Flow

[COMPOSITE_REQUIREMENT]
UID: P-1
REFS:
- TYPE: Parent
  VALUE: P-8
STATEMENT: It shall run.

[REQUIREMENT]
TITLE: Dry run
STATEMENT: It shall stop.

[/COMPOSITE_REQUIREMENT]

[/SECTION]
`, "P-1: It shall run.\ndry-run: It shall stop."},
	"obliging text": {head + "[TEXT]\nSTATEMENT: It shall hum.\n", "this obligation is not read: it is in a `TEXT` node"},
	"links and code": {
		head + "[REQUIREMENT]\nUID: P-1\nSTATEMENT: >>>\nIt shall obey `the rule`_ and law_.\n\n.. _law: a.html\n\n" +
			".. code-block:: c\n\n    stop();\n\nExcept at night.\n<<<\n",
		"P-1: It shall obey the rule and law. Except at night.",
	},
	"nesting document": {
		"[[DOCUMENT]]\n[REQUIREMENT]\nUID: P-1\nSTATEMENT: It shall run.\n[[/DOCUMENT]]\n", "P-1: It shall run.",
	},
	"no statement": {head + "[REQUIREMENT]\nUID: P-1\n", "P-1 is not read: it has no text"},
	"open text": {
		head + "[REQUIREMENT]\nSTATEMENT: >>>\na\n\n[REQUIREMENT]\nSTATEMENT: >>>\nb\n<<<\n", "t.sdoc:5:1: this text is never closed…",
	},
	"open section": {head + "[[SECTION]]\nTITLE: A\n", "t.sdoc:4:1: this `SECTION` is never closed"},
	"wrapped":      {head + "[REQUIREMENT]\nSTATEMENT: It shall hum\n  at night.\n", "t.sdoc:6:1: this is neither…"},
	"lost tag":     {head + "[REQUIREMENT]\nUID: A\n\nUID: B\n", "t.sdoc:7:1: this node already has…"},
	"deep":         {head + strings.Repeat("[SECTION]\n", 201), "t.sdoc:204:1: this is nested past…"},
}

func TestDocuments(t *testing.T) {
	for name, d := range documents {
		t.Run(name, func(t *testing.T) { recordtest.Expect(t, Read(&source.File{Path: "t.sdoc", Text: d.text}), d.want) })
	}
}

func TestSectionsEnd(t *testing.T) {
	doc := Read(&source.File{Text: documents["newer"].text})
	for i, want := range [][]string{{"Pump", "Flow"}, {"Pump"}} {
		if got, _ := doc.Outline.Above(doc.Requirements[i].Start); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, d := range documents {
		f.Add([]byte(d.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, _ := source.Decode("t.sdoc", data); file != nil {
			recordtest.Sound(t, Read(file))
		}
	})
}
