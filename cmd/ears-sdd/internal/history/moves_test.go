package history

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// modelled is a sentence with its entry.
type modelled struct{ feature, id, sentence, entry string }

func original() []modelled {
	return []modelled{
		{"a", "R-1", "The page shall show tiles.", `when = "role != 'guest' and zoom > 1", then = "layout == 'grid'"`},
		{"a", "R-2", "The page shall keep tiles.", `when = "role != 'guest' and zoom > 1", then = "layout == 'grid'"`},
		{"a", "R-3", "The page shall use tiles.", `when = "role != 'guest' and zoom > 1", then = "layout == 'grid'"`},
		{"a", "R-4", "The logo shall spin.", `then = "logo-animated"`},
		{"a", "R-5", "The page shall chime.", `then = "sound-played"`},
		{"b", "R-1", "The page shall show rows.", `when = "role in ['admin', 'owner']", then = "layout == 'list'"`},
		{"b", "R-2", "The page shall stay still.", `when = "calm", then = "not *-animated"`},
		{"b", "R-3", "The page shall stay silent.", `when = "muted", then = "not sound-played", overrides = ["sound-played"]`},
		{"c", "R-1", "The page shall load.", `then = "loaded"`},
	}
}

func filesOf(requirements []modelled) fstest.MapFS {
	files := fstest.MapFS{}
	add := func(name, start, line string) {
		if files[name] == nil {
			files[name] = &fstest.MapFile{Data: []byte(start)}
		}
		files[name].Data = append(files[name].Data, line+"\n"...)
	}
	for _, r := range requirements {
		add("specs/"+r.feature+"/spec.md", "", fmt.Sprintf("- %s: %s", r.id, r.sentence))
		add("specs/"+r.feature+"/model.toml", "infer = true\n", fmt.Sprintf("requirements.%s = { %s }", r.id, r.entry))
	}
	return files
}

func lint(requirements []modelled) *report.Report {
	return conflict.Check(spec.Load(filesOf(requirements), spec.Options{All: true}), conflict.Options{})
}

func sinceOriginal(t *testing.T, now *report.Report) *report.Report {
	t.Helper()
	data, err := json.Marshal(lint(original()))
	if err != nil {
		t.Fatal(err)
	}
	saved, err := parseBaseline(data)
	if err != nil {
		t.Fatal(err)
	}
	FromBaseline(saved, "saved.json").Subtract(now)
	return now
}

func TestOnlyANewDisagreementIsNew(t *testing.T) {
	type change func([]modelled) []modelled
	move := func(i int, feature string) change {
		return func(all []modelled) []modelled {
			all[i].feature, all[i].id = feature, "R-9"
			return all
		}
	}
	add := func(feature, sentence, entry string) change {
		return func(all []modelled) []modelled { return append(all, modelled{feature, "R-8", sentence, entry}) }
	}
	edit := func(i int, old, replacement string) change {
		return func(all []modelled) []modelled {
			all[i].entry = strings.Replace(all[i].entry, old, replacement, 1)
			return all
		}
	}
	first := original()[0]
	for name, test := range map[string]struct {
		changes []change
		want    []string
		fixed   int
	}{
		"renumbered":            {changes: []change{move(0, "a"), move(5, "b")}},
		"moved":                 {changes: []change{move(5, "c")}},
		"moved to its opponent": {changes: []change{move(5, "a")}},
		"a twin moved":          {changes: []change{move(1, "c")}},
		"both sides moved":      {changes: []change{move(3, "b"), move(6, "c")}},
		"a decided one moved":   {changes: []change{move(7, "c")}},
		"a twin removed":        {changes: []change{func(all []modelled) []modelled { return slices.Delete(all, 1, 2) }}, fixed: 1},
		"unrelated values":      {changes: []change{add("c", "It shall log.", `when = "role == 'aide' and zoom > 0.5", then = "logged"`)}},
		"a value of the effect": {changes: []change{add("c", "It shall fold.", `when = "role == 'guest'", then = "layout == 'fan'"`)}},
		"under the pattern":     {changes: []change{add("c", "It shall slide.", `when = "not calm", then = "bar-animated"`)}},

		"a new pair in an old group": {
			changes: []change{add("c", "It shall tile.", `then = "layout == 'grid'"`)}, want: []string{"specs/c:R-8 specs/b:R-1"},
		},
		"copied":            {changes: []change{add("c", first.sentence, first.entry)}, want: []string{"specs/c:R-8 specs/b:R-1"}},
		"a guard changed":   {changes: []change{edit(6, "calm", "calm or slow")}, want: []string{"specs/a:R-4 specs/b:R-2"}},
		"no longer decided": {changes: []change{edit(7, `"sound-played"]`, "]")}, want: []string{"specs/a:R-5 specs/b:R-3"}},
		"moved and no longer decided": {
			changes: []change{move(7, "c"), edit(7, `"sound-played"]`, "]")}, want: []string{"specs/c:R-9 specs/a:R-5"},
		},
		"copied, and the original settled": {
			changes: []change{add("c", original()[6].sentence, original()[6].entry), edit(6, "not *-animated", "still")},
			want:    []string{"specs/c:R-8 specs/a:R-4"}, fixed: 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			requirements := original()
			for _, apply := range test.changes {
				requirements = apply(requirements)
			}
			result := sinceOriginal(t, lint(requirements))
			var got []string
			for _, finding := range result.Findings {
				if c := finding.Detail.Conflict; c != nil {
					got = append(got, strings.Join(c.Requirements, " "))
					if c.Clash == nil || !strings.Contains(c.Effects[0], strings.ReplaceAll(c.Clash.Demands[0], "not logo", "not *")) {
						t.Errorf("the clash %+v is not in the order of %q", c.Clash, c.Effects)
					}
				}
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("the new conflicts are %q, want %q", got, test.want)
			}
			if fixed := conflictsFixed(t, lint(requirements)); fixed != test.fixed {
				t.Errorf("%d conflicts are fixed, want %d", fixed, test.fixed)
			}
		})
	}
}

// conflictsFixed leaves out the twins' findings of subsumption.
func conflictsFixed(t *testing.T, now *report.Report) int {
	t.Helper()
	saved := lint(original())
	saved.Findings = slices.DeleteFunc(saved.Findings, func(f report.Finding) bool { return f.Detail.Conflict == nil })
	FromBaseline(saved, "saved.json").Subtract(now)
	return now.Comparison.Fixed
}
