package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// markdownChange opens the comment of a run that was held against an earlier one. A new decision makes
// a finding go away, so nothing else would bring it before a reviewer.
func markdownChange(c *report.Comparison, fresh []item, older int) string {
	const mostDecisions = 20
	decisions := c.Decided()
	var text strings.Builder
	fmt.Fprintf(&text, "\n**This change introduces %s.**\n", introduced(fresh, len(decisions)))
	if older > 0 {
		fmt.Fprintf(&text, "\nListed last: %s that the change did not introduce. What leaves something unchecked "+
			"is never hidden.\n", Counted(older, "older finding", "older findings"))
	}
	if len(decisions) == 0 {
		return text.String()
	}
	text.WriteString("\nDecisions to review:\n\n")
	for _, d := range decisions[:min(len(decisions), mostDecisions)] {
		place := shorten(fmt.Sprintf("%s:%d", d.Path, d.Line), longestBrief)
		fmt.Fprintf(&text, "- **%s** at %s: %s\n", d.Kind, markdownLine(place), markdownLine(describeDecision(d)))
	}
	if extra := len(decisions) - mostDecisions; extra > 0 {
		fmt.Fprintf(&text, "- and %d more%s\n", extra, inTheJSON)
	}
	if len(fresh)+older > 0 {
		text.WriteString("\nFindings:\n")
	}
	return text.String()
}

func splitByAge(items []item, isOlder map[string]bool) (fresh, older []item) {
	for _, it := range items {
		if isOlder[it.lead().Fingerprint] {
			older = append(older, it)
		} else {
			fresh = append(fresh, it)
		}
	}
	return fresh, older
}

func introduced(items []item, decisions int) string {
	var conflicts, groups, others int
	for _, it := range items {
		if isOpen(it.lead()) {
			conflicts, groups = conflicts+len(it), groups+1
		} else {
			others += len(it)
		}
	}
	parts := []string{"no open conflict"}
	if conflicts > 0 {
		parts[0] = Counted(conflicts, "conflict", "conflicts")
	}
	if groups < conflicts {
		parts[0] += " in " + Counted(groups, "group", "groups")
	}
	if others > 0 {
		parts = append(parts, Counted(others, "other finding", "other findings"))
	}
	if decisions > 0 {
		parts = append(parts, Counted(decisions, "decision", "decisions"))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return joinWithAnd(parts)
}

func describeDecision(d report.Decision) string {
	var others []string
	for _, name := range d.Requirements {
		if !slices.Contains(d.By, name) {
			others = append(others, name)
		}
	}
	var text string
	switch {
	case d.Kind == report.ByDismissal:
		text = someNames(d.Requirements) + " are said not to conflict"
	case d.Kind == report.BySupersession:
		text = someNames(d.By) + " replaces " + someNames(d.Requirements)
	case others == nil:
		text = someNames(d.By) + " override each other"
	default:
		text = someNames(d.By) + " wins over " + someNames(others)
	}
	if d.Reason != "" {
		text += `: "` + shorten(d.Reason, longestBrief) + `"`
	}
	return text
}

func someNames(names []string) string {
	const listed = 3
	if len(names) > listed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:listed], ", "), len(names)-listed)
	}
	return strings.Join(names, " and ")
}
