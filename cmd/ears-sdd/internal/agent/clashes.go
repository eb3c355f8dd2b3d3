package agent

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// clash is an exact conflict, decided or not.
type clash struct {
	report.Finding
	decided bool
}

// key stays the same while entries are corrected.
func (c clash) key() string { return strings.Join(c.Detail.Requirements, "\n") }

// group is the clashes on one effect that are connected by their requirements.
type group []clash

// check returns the project's clashes that involve a chosen requirement, and the first sign that it missed some.
func check(root string, isChosen func(id string) bool) (groups []group, incomplete string) {
	project := spec.Load(os.DirFS(root), spec.Options{All: true, Root: root})
	positions := map[string]int{}
	for _, f := range conflict.Check(project, conflict.Options{Untuned: true}).Findings {
		if f.IsUnchecked() && f.Severity == report.Error && incomplete == "" {
			incomplete = string(f.Code)
		}
		found := f.Detail.Conflict
		if found == nil || found.Readings != nil || f.Code == report.ModelConflictUnreachable ||
			!slices.ContainsFunc(found.Requirements, isChosen) {
			continue
		}
		name := cmp.Or(found.Group, f.Fingerprint)
		if _, known := positions[name]; !known {
			positions[name], groups = len(groups), append(groups, nil)
		}
		groups[positions[name]] = append(groups[positions[name]], clash{f, format.IsDecided(&f)})
	}
	return groups, incomplete
}

func (g group) effect() string { return format.EffectOf(&g[0].Finding) }

// members returns the group's requirements in the order of the project.
func (g group) members(byID map[string]*item) (items []*item) {
	for _, c := range g {
		for _, id := range c.Detail.Requirements {
			if it := byID[id]; it != nil {
				items = append(items, it)
			}
		}
	}
	slices.SortFunc(items, func(a, b *item) int { return a.Index() - b.Index() })
	return slices.Compact(items)
}

// text has the whole entries, since a correction replaces all of one.
func (g group) text(byID map[string]*item) string {
	short := func(ids []string) string {
		var names []string
		for _, id := range ids {
			if it := byID[id]; it != nil {
				names = append(names, it.ShortID)
			}
		}
		return strings.Join(names, " and ")
	}
	var text strings.Builder
	kind := "Conflict"
	if g[0].decided {
		kind = "Overridden clash"
	}
	text.WriteString("\n" + line(fmt.Sprintf("## %s on `%s`", kind, g.effect())))
	for _, it := range g.members(byID) {
		text.WriteString(modelledText(it))
		if it.Headings != nil {
			text.WriteString(line("  Under: " + strings.Join(it.Headings, " > ")))
		}
	}
	for _, c := range g {
		state := "every state"
		if c.Detail.Evidence != nil {
			state = cmp.Or(c.Detail.Witness, state)
		}
		if c.Detail.Overriding != nil {
			state += "; the override of " + short(c.Detail.Overriding) + " wins"
		} else if c.decided {
			state += "; the intention " + c.Detail.Winner + " wins"
		}
		text.WriteString(line("=> " + short(c.Detail.Requirements) + " clash in " + state))
	}
	return text.String()
}
