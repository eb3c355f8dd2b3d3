package spec

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// accept writes a revision into the files. It sees the faults of loading, and none of analysis.
func accept(t *testing.T, files fstest.MapFS) func(*Revision, error) *Revision {
	t.Helper()
	return func(revision *Revision, err error) *Revision {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		before, after := revision.Projects()
		if faults := revision.Faults(before.Findings(), after.Findings()); faults != nil {
			t.Fatalf("refused: %v", faults)
		}
		for _, edit := range revision.Edits() {
			files[edit.Path] = &fstest.MapFile{Data: edit.Content}
		}
		return revision
	}
}

func TestAddKeepsOtherBytesInEverySpelling(t *testing.T) {
	const (
		lines = `{"id": "a:REQ-002", "when": "lid-open", "then": "fan == 'off'"}
{"id": "a:REQ-002", "when": "not lid-open", "then": "fan == 'on'"}
{"assume": "lid-open or shut", "reason": "It is a lid."}`
		tables = "infer = true\n# Café\n[requirements.REQ-001]\n  then='beep' # loud\n\n# mine\n" +
			"[ requirements . 'REQ-002' ] # head\nthen = '''\nold'''\n# inner\n[[requirements.REQ-002.also]]\nthen = 'old'"
	)
	windows := strings.ReplaceAll(tables, "\n", "\r\n")
	for name, test := range map[string]struct {
		model []byte
		kept  []string
	}{
		"tables":  {[]byte(tables), []string{"# Café\n[requirements.REQ-001]\n  then='beep' # loud\n", "# mine", "# head", "# inner"}},
		"Windows": {[]byte("\xef\xbb\xbf" + windows), []string{"\xef\xbb\xbfinfer = true\r\n", "fan == 'on'\"\r\n"}},
		"UTF-16":  {asUTF16(windows), []string{string(asUTF16("infer = true\r\n# Café\r\n"))}},
		"dotted": {
			[]byte("infer = true\nrequirements.REQ-002.when = 'old' # why\nrequirements.REQ-001.then='beep'\nrequirements.REQ-002.then = 'old'\n"),
			[]string{"\nrequirements.REQ-001.then='beep'\n", "# why"},
		},
		"inline entries": {
			[]byte("infer = true\nassume = []\n[requirements]\nREQ-002 = { then = 'old' }\nREQ-001 = {then='beep'} # loud"),
			[]string{"\nREQ-001 = {then='beep'} # loud\n"},
		},
		"all inline": {
			[]byte("requirements = { REQ-002 = { then = 'old' }, REQ-001 = {then='beep'} } # all\ninfer = true\nassume = [{ that = 'a or b' }]\n"),
			[]string{"REQ-001 = {then='beep'} # all\n", "{ that = 'a or b' }]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := projectWith(test.model)
			accept(t, files)(AddEntries(files, "", []byte(lines)))
			requireExact(t, files)
			written := files["specs/a/model.toml"].Data
			for _, kept := range test.kept {
				if !bytes.Contains(written, []byte(kept)) {
					t.Errorf("%q is not in\n%s", kept, written)
				}
			}
			var demands []string
			for _, rule := range Load(files, Options{All: true}).Rules() {
				demands = append(demands, string(rule.Effect()))
			}
			if want := []string{"beep", "fan == 'off'", "fan == 'on'"}; !slices.Equal(demands, want) {
				t.Errorf("the demands are %q in\n%s", demands, written)
			}
			again := accept(t, files)(AddEntries(files, "", asUTF16(strings.ReplaceAll(lines, "\n", "\r\n\r\n"))))
			if again.Edits() != nil {
				t.Errorf("the same lines gave\n%s", again.Edits()[0].Content)
			}
		})
	}
}

func TestAddRefusesAFileOverTheLimit(t *testing.T) {
	files := projectWith([]byte("infer = true\n#" + strings.Repeat("x", 16<<20-20) + "\n"))
	revision, err := AddEntries(files, "", []byte(`{"id": "a:REQ-001", "then": "beep"}`))
	if err != nil {
		t.Fatal(err)
	}
	if faults := revision.Faults(nil, nil); len(faults) != 1 || !strings.Contains(faults[0].Message, "16 MiB") {
		t.Errorf("got %v", faults)
	}
}

// TestEntriesStayWithTheirSentences shuffles numbered sentences among features.
// Sentence n demands effect-n, and overrides sentence 0.
func TestEntriesStayWithTheirSentences(t *testing.T) {
	const sentences, features = 8, 3
	for seed := range uint64(100) {
		random, files, ids := rand.New(rand.NewPCG(seed, 0)), fstest.MapFS{}, map[int]string{}
		shuffle := func() {
			texts := make([]string, features)
			for _, n := range random.Perm(sentences) {
				f := random.IntN(features)
				id := fmt.Sprintf("FR-%03d", strings.Count(texts[f], "\n")+1)
				texts[f] += fmt.Sprintf("- %s: The unit shall play tune %d.\n", id, n)
				ids[n] = fmt.Sprintf("specs/f%d:%s", f, id)
			}
			for f, text := range texts {
				files[fmt.Sprintf("specs/f%d/spec.md", f)] = &fstest.MapFile{Data: []byte(text)}
			}
		}
		modelled := map[int]bool{}
		for range 4 {
			shuffle()
			var lines strings.Builder
			for _, n := range random.Perm(sentences)[:3] {
				overrides := ""
				if n > 0 && modelled[0] {
					overrides = `"` + ids[0] + `"`
				} else {
					n = 0
				}
				fmt.Fprintf(&lines, `{"id": %q, "then": "effect-%d", "overrides": [%s]}`+"\n", ids[n], n, overrides)
				modelled[n] = true
			}
			accept(t, files)(AddEntries(files, "", []byte(lines.String())))
			if random.IntN(2) == 0 {
				accept(t, files)(SyncEntries(files, ""))
				if again := accept(t, files)(SyncEntries(files, "")); again.Edits() != nil {
					t.Fatalf("seed %d: a second sync changed %s", seed, again.Edits()[0].Path)
				}
			}
			requireBound(t, seed, Load(files, Options{All: true}), ids, len(modelled))
		}
	}
}

func requireBound(t *testing.T, seed uint64, project *Project, ids map[int]string, entries int) {
	t.Helper()
	if len(project.Rules()) != entries {
		t.Fatalf("seed %d: %d entries of %d are left", seed, len(project.Rules()), entries)
	}
	for _, rule := range project.Rules() {
		tune := strings.TrimPrefix(string(rule.Effect()), "effect-")
		if !strings.HasSuffix(rule.Subject().Sentence, " "+tune+".") {
			t.Fatalf("seed %d: %q demands %s", seed, rule.Subject().Sentence, rule.Effect())
		}
		if tune != "0" && !slices.Equal(rule.Overrides().Requirements, []string{ids[0]}) {
			t.Fatalf("seed %d: tune %s overrides %v, not %s", seed, tune, rule.Overrides().Requirements, ids[0])
		}
	}
	for _, found := range project.Findings() {
		if found.Code == report.ModelStale || found.Code == report.ModelUnknownReq {
			t.Fatalf("seed %d: %s", seed, found.Message)
		}
	}
}

func TestALostFenceInTheConstitutionIsReportedAndCostsNoEntry(t *testing.T) {
	const name, principles = ".specify/memory/constitution.md", "## Safety\n\n- The unit MUST be quiet.\n"
	files := projectWith([]byte("infer = true\n"))
	files[name] = &fstest.MapFile{Data: []byte(principles)}
	accept(t, files)(AddEntries(files, "", []byte(`{"id": "constitution:safety.1", "then": "quiet"}`)))

	files[name].Data = []byte("```\n" + principles)
	isUnread := func(f report.Finding) bool { return f.Code == report.ReqUnread && f.Path == name }
	if findings := Load(files, Options{All: true}).Findings(); !slices.ContainsFunc(findings, isUnread) {
		t.Errorf("the fence is not reported: %v", findings)
	}
	if edits := accept(t, files)(SyncEntries(files, "")).Edits(); edits != nil {
		t.Errorf("sync rewrites %s", edits[0].Path)
	}
}

func TestAModelLeftBehindIsNoFeatureToName(t *testing.T) {
	files := projectWith([]byte("infer = true\n[[assume]]\nthat = 'hot or cold'\n"))
	accept(t, files)(AddEntries(files, "", []byte(`{"id": "a:REQ-001", "then": "beep"}`)))
	files["specs/b/spec.md"] = files["specs/a/spec.md"]
	delete(files, "specs/a/spec.md")

	const want = "specs/a/spec.md holds no requirement `REQ-001`"
	revision, err := AddEntries(files, "", []byte(`{"id": "specs/a:REQ-001", "then": "hum"}`))
	if err != nil {
		t.Fatal(err)
	}
	if faults := revision.Faults(nil, nil); len(faults) != 1 || faults[0].Message != want {
		t.Errorf("add: %v", faults)
	}
	if _, _, err := Dismiss(files, "", []string{"specs/a:REQ-001", "b:REQ-002"}, "Misread."); fmt.Sprint(err) != want {
		t.Errorf("dismiss: %v", err)
	}
}
