package guess

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// drafted returns a project with a draft for each demand, all of which always apply.
func drafted(demands ...string) *spec.Project {
	var sentences, model strings.Builder
	model.WriteString("schema_version = '1.1'\n[effects]\ngrant.conflicts_with = ['deny']\ndeny = {}\na = {}\nb = {}\n[requirements]\n")
	for i, then := range demands {
		fmt.Fprintf(&sentences, "- REQ-%03d: It shall take decision %d.\n", i, i)
		fmt.Fprintf(&model, "REQ-%03d = { then = %q, draft = true }\n", i, then)
	}
	return spec.Load(fstest.MapFS{
		"specs/f/spec.md":    {Data: []byte(sentences.String())},
		"specs/f/model.toml": {Data: []byte(model.String())},
	}, spec.Options{})
}

// conflicts returns the requirements of each finding, when a pair is excused unless it has the given one.
func conflicts(project *spec.Project, limit int, unexcused string) (between []string, cut []report.Code) {
	p, _ := problem.New(project, search.Settings{
		Cap: limit, NewSolver: func(c *circuit.Circuit) circuit.Solver { return solve.New(c) },
	})
	group := project.Guesses()[0]
	group.Excused = func(a, b *spec.Rule) bool {
		return a.Subject().Requirement != unexcused && b.Subject().Requirement != unexcused
	}
	findings, cut := Find(p, []spec.Guesses{group}, nil)
	for _, finding := range findings {
		between = append(between, strings.ReplaceAll(strings.Join(finding.Detail.Requirements, " "), "specs/f:", ""))
	}
	return between, cut
}

func TestExcusedPairsTakeNoPlaceUnderTheCap(t *testing.T) {
	project := drafted("grant", "deny", "deny", "deny", "grant", "deny", "deny")
	got, cut := conflicts(project, 2, "REQ-006")
	if want := []string{"REQ-000 REQ-006", "REQ-004 REQ-006"}; !slices.Equal(got, want) || cut != nil {
		t.Errorf("got %q with %v cut, want %q", got, cut, want)
	}
	if got, cut := conflicts(project, 1, "REQ-006"); len(got) != 1 || cut == nil {
		t.Errorf("got %q with %v cut, want one and a cut", got, cut)
	}
}

func TestSetIsExcusedOnlyWhenAllItsPairsAre(t *testing.T) {
	project := drafted("a or b", "not a", "not b")
	for unexcused, want := range map[string][]string{"": nil, "REQ-002": {"REQ-000 REQ-001 REQ-002"}} {
		if got, _ := conflicts(project, 10, unexcused); !slices.Equal(got, want) {
			t.Errorf("with %q unexcused: got %q, want %q", unexcused, got, want)
		}
	}
}
