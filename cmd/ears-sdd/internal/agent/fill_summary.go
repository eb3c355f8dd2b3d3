package agent

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/spec"
)

// summary says what is modelled, what the run changed since it began, and which conflicts stand.
func (run *filler) summary(first *spec.Inventory, finished bool) string {
	var text strings.Builder
	modelled, skipped, unclear := 0, 0, 0
	for _, it := range run.inventory.Items {
		if it.Need != "" || !run.batch.isChosen(it) {
			continue
		}
		if it.Entry[0].Skip != "" {
			skipped++
		} else if it.Entry[0].Then != "" || it.Entry[0].Holds != "" {
			modelled++
		}
		if it.Entry[0].Unclear != "" {
			unclear++
		}
	}
	fmt.Fprintf(&text, "Of %s: %d modelled, %d skipped, %d unclear, %d left to model.\n",
		run.batch.totalText(), modelled, skipped, unclear, run.batch.Remaining)
	if changed := run.changedSince(first); changed != nil {
		text.WriteString(line("Entries from before this run that it changed: " + strings.Join(changed, ", ")))
	}
	text.WriteString(run.standing())
	if finished {
		text.WriteString("Next, run `ears-sdd lint --all`, and review the model before you commit it.\n")
	} else {
		text.WriteString("What was accepted is kept, and `ears-sdd model fill` goes on from there.\n")
	}
	return text.String()
}

// changedSince names the entries that were current, and that someone may have checked, and are now different.
func (run *filler) changedSince(first *spec.Inventory) (ids []string) {
	for _, was := range first.Items {
		if now := run.byID[was.ID]; was.Need == "" && now != nil && !reflect.DeepEqual(was.Entry, now.Entry) {
			ids = append(ids, now.ShortID)
		}
	}
	return ids
}

func (run *filler) standing() string {
	groups, incomplete := check(run.Root, run.isChosen)
	var list strings.Builder
	open := 0
	for _, g := range groups {
		if g[0].decided {
			continue
		}
		open++
		list.WriteString(run.listed(g))
	}
	text := fmt.Sprintf("Among the modelled ones, %s, and %s decided by an override or a precedence.\n%s",
		format.Counted(open, "conflict stands", "conflicts stand"), format.Counted(len(groups)-open, "is", "are"),
		list.String())
	if incomplete != "" {
		text += "There may be more, because lint reports " + incomplete + ".\n"
	}
	return text + run.removed(groups)
}

// removed lists the conflicts that the last round did away with, since a wrong correction leaves no other trace.
func (run *filler) removed(now []group) string {
	stands := map[string]bool{}
	for _, c := range slices.Concat(now...) {
		stands[c.key()] = stands[c.key()] || !c.decided
	}
	var list strings.Builder
	for _, g := range run.reviewed {
		gone := slices.DeleteFunc(slices.Clone(g), func(c clash) bool { return c.decided || stands[c.key()] })
		if len(gone) > 0 {
			list.WriteString(run.listed(gone))
		}
	}
	if list.Len() == 0 {
		return ""
	}
	return "The last round's corrections removed or overrode these conflicts; check that none was true:\n" + list.String()
}

func (run *filler) listed(g group) string {
	var ids []string
	for _, it := range g.members(run.byID) {
		ids = append(ids, it.ShortID)
	}
	return line("  " + g.effect() + ": " + strings.Join(ids, ", "))
}
