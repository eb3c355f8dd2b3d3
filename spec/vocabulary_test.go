package spec

import (
	"bytes"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// writtenVocabulary is encoded and decoded by the TOML library alone, apart from the code under test.
type writtenVocabulary struct {
	Terms map[string]writtenTerm `toml:"terms"`
}

type writtenTerm struct {
	Label      string        `toml:"label"`
	Definition string        `toml:"definition"`
	AltLabels  []string      `toml:"alt_labels,omitempty"`
	Broader    []string      `toml:"broader,omitempty"`
	Deprecated bool          `toml:"deprecated"`
	ReplacedBy string        `toml:"replaced_by,omitempty"`
	Domain     writtenDomain `toml:"domain"`
}

type writtenDomain struct {
	Kind   string   `toml:"kind"`
	Values []string `toml:"values,omitempty"`
	Min    *int64   `toml:"min"`
	Max    *int64   `toml:"max"`
}

func awkwardText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		"a", "b", "B", "-", ".", "_", " ", "%20", "é", "İ", "#", "/", ">", `"`, "'''", `\`, `\u0041`,
		"\n", "\r", "\x00", "\x1b", "\u0085", "\u202e", "\ufeff", "\ufffd", "##[", "\n::", "😀",
	})
	return rapid.OneOf(rapid.StringN(0, 4, -1), rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(s []string) string { return strings.Join(s, "") }))
}

func drawVocabulary(t *rapid.T) writtenVocabulary {
	text := awkwardText()
	ids := rapid.SliceOfN(text, 1, 5).Draw(t, "ids")
	target := rapid.OneOf(rapid.SampledFrom(ids), text)
	written := writtenVocabulary{map[string]writtenTerm{}}
	for _, id := range ids {
		domain := writtenDomain{Kind: rapid.SampledFrom([]string{"entity", "bool", "event", "enum", "int"}).Draw(t, "kind")}
		switch domain.Kind {
		case "enum":
			domain.Values = rapid.SliceOfNDistinct(text, 1, 4, rapid.ID).Draw(t, "values")
		case "int":
			domain.Min = new(rapid.Int64().Draw(t, "min"))
			domain.Max = new(rapid.Int64Min(*domain.Min).Draw(t, "max"))
		}
		written.Terms[id] = writtenTerm{
			Label: text.Draw(t, "label"), Definition: text.Draw(t, "definition"), Domain: domain,
			AltLabels:  append([]string(nil), rapid.SliceOfN(text, 0, 3).Draw(t, "alt labels")...),
			Broader:    append([]string(nil), rapid.SliceOfN(target, 0, 3).Draw(t, "broader")...),
			Deprecated: rapid.Bool().Draw(t, "deprecated"), ReplacedBy: target.Draw(t, "replaced by"),
		}
	}
	return written
}

func checkPrintedVocabulary(t *testing.T, vocabulary string) {
	t.Helper()
	checkPrintedText(t, vocabulary)
	files := fstest.MapFS{modelfile.VocabularyPath: {Data: []byte(vocabulary)}}
	if _, faults := Load(files, Options{}).vocabulary.Declared(); len(faults) > 0 {
		t.Fatalf("%s\nhas the fault %s", vocabulary, faults[0].Message)
	}
}

var activeText = regexp.MustCompile(`(?m)[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}]|##\[|^\s*::`)

func checkPrintedText(t *testing.T, text string) {
	t.Helper()
	if found := activeText.FindString(text); found != "" {
		t.Fatalf("%q holds %q", text, found)
	}
}

func TestVocabularySurvivesTurtle(t *testing.T) {
	vocabularies := rapid.Custom(drawVocabulary)
	for seed := range 500 {
		want := vocabularies.Example(seed)
		var written bytes.Buffer
		if err := toml.NewEncoder(&written).Encode(want); err != nil {
			t.Fatal(err)
		}
		project := Load(fstest.MapFS{modelfile.VocabularyPath: {Data: written.Bytes()}}, Options{})
		exported, faults, err := project.ExportVocabulary("https://example.org/v")
		if err != nil || len(faults) > 0 {
			t.Fatalf("seed %d: %v %v", seed, err, faults)
		}
		checkPrintedText(t, exported)
		imported, notes, err := ImportVocabulary("v.ttl", []byte(exported))
		if err != nil || len(notes) > 0 {
			t.Fatalf("seed %d: %v %q\n%s", seed, err, notes, exported)
		}
		checkPrintedVocabulary(t, imported)
		var got writtenVocabulary
		if _, err := toml.Decode(imported, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %v\n%s\nbecame\n%s", seed, err, &written, imported)
		}
	}
}

func TestDraftedVocabularyLoads(t *testing.T) {
	texts := rapid.SliceOfN(awkwardText(), 3, 3)
	for seed := range 200 {
		parts := texts.Example(seed)
		sentence := "REQ-001: When door " + parts[0] + ", the " + parts[1] + " pump shall set `mode" + parts[2] + "`.\n"
		drafted, _ := Load(fstest.MapFS{"specs/a/spec.md": {Data: []byte(sentence)}}, Options{}).DraftVocabulary()
		checkPrintedVocabulary(t, drafted)
	}
}

func TestImportReadsEveryEncoding(t *testing.T) {
	const text = "\ufeff<x:/Door> a\r\n<http://www.w3.org/2004/02/skos/core#Concept> .\r\n"
	var little, big []byte
	for _, r := range text {
		little, big = append(little, byte(r), byte(r>>8)), append(big, byte(r>>8), byte(r))
	}
	for _, data := range [][]byte{[]byte(text), little, big} {
		if got, _, err := ImportVocabulary("v.ttl", data); err != nil || !strings.Contains(got, "[terms.door]") {
			t.Errorf("%q gives %q, %v", data, got, err)
		}
	}
}
