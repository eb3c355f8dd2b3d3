package format

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

func TestACommentLeadsWithTheChange(t *testing.T) {
	result := lintFiles(shop())
	at := report.StartOf("a.toml")
	result.Comparison = &report.Comparison{Value: "main", Decisions: &[]report.Decision{
		{Kind: report.ByOverride, Location: at, Requirements: []string{"a:1", "b:2"}, By: []string{"b:2"}},
		{Kind: report.ByDismissal, Location: at, Requirements: []string{"a:3", "b:4"}, Reason: "Ask @everyone <b>"},
		{Kind: report.BySupersession, Location: at, Requirements: []string{"a:5"}, By: []string{"b"}, Reason: "Old."},
	}}
	rest := readBy(t, Markdown, result, Options{})
	for _, part := range []string{
		"This change introduces 4 conflicts in 1 group", "3 decisions.", "override at a.toml:1: b:2 wins over a:1",
		"a:3 and b:4 are said not to conflict", `b replaces a:5: "Old."`,
		"4 requirements disagree", "Which should hold?", "overrides = [", "Compared:", "Checked:",
	} {
		_, after, found := strings.Cut(rest, part)
		if !found {
			t.Fatalf("%q does not come in\n%s", part, rest)
		}
		rest = after
	}
	expectCounts(t, Markdown, render(t, Markdown, result), map[string]int{"@everyone": 0, "<b>": 0})
}

func TestACommentStaysSmallAndCountsTheRest(t *testing.T) {
	const conflicts = 69
	var entries []string
	for i := range conflicts {
		entries = append(entries, fmt.Sprintf(`when = "hot", then = "fan-%d"`, i), fmt.Sprintf(`then = "not fan-%d"`, i))
	}
	result := lintFiles(oneFeature("", entries...))
	comment := render(t, Markdown, result)
	notice := regexp.MustCompile(`Left out to keep this short:\*\* (\d+) errors`).FindStringSubmatch(comment)
	if len(comment) > 15_000 || notice == nil || !strings.Contains(comment, "Which should hold?") {
		t.Fatalf("a comment of %d bytes:\n%s", len(comment), comment)
	}
	left, _ := strconv.Atoi(notice[1])
	if shown := strings.Count(comment, "\n- **error**"); shown+left != conflicts {
		t.Errorf("%d are shown and %d left out, of %d", shown, left, conflicts)
	}
	expectCounts(t, Markdown, readBy(t, Markdown, result, Options{Verbose: true}), map[string]int{"nothing says which wins": conflicts})
}
