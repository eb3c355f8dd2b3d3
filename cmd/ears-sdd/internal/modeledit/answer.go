package modeledit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
)

// Answer is what a change did, or why it was refused.
type Answer struct {
	// Faults is not empty when nothing was written, and is then all that is set.
	Faults []Fault `json:"faults,omitempty"`
	// Entries counts the entries that were written or changed.
	Entries int      `json:"entries"`
	Files   []File   `json:"files,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	// Conflicts holds those that are new, and Decided the clashes that an override or a precedence has newly decided.
	Conflicts []Group `json:"conflicts,omitempty"`
	Decided   []Group `json:"decided,omitempty"`
	Gone      []Gone  `json:"gone,omitempty"`
	// Alike tells of new names and values that may be old ones, and Findings of whatever else is new.
	Alike    []string `json:"alike,omitempty"`
	Findings []string `json:"findings,omitempty"`
	// Remaining counts the sentences that are still to model.
	Remaining *int `json:"remaining,omitempty"`
}

// Fault is why a line was refused. Line and Column count from 1, and are 0 where there is none to name.
type Fault struct {
	Line    int    `json:"line"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
}

// File is one that was written.
type File struct {
	Path    string `json:"path"`
	Entries int    `json:"entries"`
}

// Group is the conflicts on one effect that are connected by their requirements.
type Group struct {
	Effect  string  `json:"effect"`
	Sides   []Side  `json:"sides"`
	Clashes []Clash `json:"clashes"`
}

// Side is a clause that takes part in a group. Demand has only the parts of its `then` that clash.
type Side struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	When   string `json:"when"`
	Demand string `json:"demand"`
}

// Clash is one conflict, with a state in which it arises and whatever decides it.
type Clash struct {
	Requirements []string `json:"requirements"`
	Witness      string   `json:"witness"`
	Overriding   []string `json:"overriding,omitempty"`
	Winner       string   `json:"winner,omitempty"`
}

// Gone is a conflict that the project no longer has.
type Gone struct {
	Effect       string   `json:"effect"`
	Requirements []string `json:"requirements"`
}

// mostClashes bounds the lines under a group, whose sides are all shown.
const mostClashes = 6

// longAnswer is the size in bytes from which an agent's shell may drop the middle. The same lines again would show nothing.
const longAnswer = 20_000

// page keeps each of its lines one line, whatever users wrote.
type page struct{ strings.Builder }

func (p *page) line(text string, values ...any) {
	p.WriteString(format.Plain(fmt.Sprintf(text, values...)) + "\n")
}

func (p *page) list(heading string, items []string) {
	if len(items) > 0 {
		p.line("")
		p.line("%s", heading)
	}
	for _, item := range items {
		p.line("  %s", item)
	}
}

// Text is what the command prints.
func (a Answer) Text() string {
	var p page
	for _, fault := range a.Faults {
		p.line("%s%s", fault.place(), fault.Message)
	}
	if len(a.Faults) > 0 {
		p.line("Nothing was written: %s.", format.Counted(len(a.Faults), "fault", "faults"))
		return p.String()
	}
	for _, file := range a.Files {
		if file.Entries == 0 {
			p.line("%s: changed", file.Path)
		} else {
			p.line("%s: changed %s", file.Path, format.Counted(file.Entries, "entry", "entries"))
		}
	}
	if len(a.Files) == 0 {
		p.line("Nothing changed.")
	}
	for _, note := range a.Notes {
		p.line("note: %s", note)
	}
	for _, group := range a.Conflicts {
		p.group("New conflict", group)
	}
	for _, group := range a.Decided {
		p.group("Newly decided clash", group)
	}
	var gone []string
	for _, g := range a.Gone {
		gone = append(gone, fmt.Sprintf("%s, on `%s`", strings.Join(g.Requirements, " and "), g.Effect))
	}
	p.list("No longer in conflict:", gone)
	p.list("Names that may be one thing (`ears-sdd model rename NEW OLD` merges them):", a.Alike)
	p.list("Other new findings:", a.Findings)
	if p.Len() > longAnswer {
		p.line("")
		p.line("If this answer was cut short, `ears-sdd lint --all --verbose --output FILE` has every conflict and decided clash.")
	}
	if a.Remaining != nil {
		p.line("")
		p.line("%s; %s left to model.", a.tally(), format.Counted(*a.Remaining, "sentence", "sentences"))
	}
	return p.String()
}

func (a Answer) tally() string {
	tally := format.Counted(len(a.Conflicts), "new conflict", "new conflicts")
	if len(a.Decided) > 0 {
		tally += ", " + format.Counted(len(a.Decided), "clash", "clashes") +
			" newly decided (check that each exception is meant)"
	}
	if len(a.Findings) > 0 {
		tally += ", " + format.Counted(len(a.Findings), "other new finding", "other new findings")
	}
	return tally
}

func (f Fault) place() string {
	switch {
	case f.Column > 0:
		return fmt.Sprintf("line %d, column %d: ", f.Line, f.Column)
	case f.Line > 0:
		return fmt.Sprintf("line %d: ", f.Line)
	}
	return ""
}

func (p *page) group(heading string, g Group) {
	p.line("")
	p.line("%s on `%s`:", heading, g.Effect)
	for i, side := range g.Sides {
		if i == 0 || side.ID != g.Sides[i-1].ID {
			p.line("  %s: %s", side.ID, side.Text)
		}
		p.line("      when %s  then %s", cmp.Or(side.When, "true"), side.Demand)
	}
	for _, c := range g.Clashes[:min(len(g.Clashes), mostClashes)] {
		who, verdict := strings.Join(c.Requirements, " and "), ""
		if len(g.Sides) == len(c.Requirements) {
			who = "they"
		}
		if c.Overriding != nil {
			verdict = "; the override of " + strings.Join(c.Overriding, " and ") + " wins"
		} else if c.Winner != "" {
			verdict = "; the intention " + c.Winner + " wins"
		}
		p.line("  => %s clash in %s%s", who, cmp.Or(c.Witness, "every state"), verdict)
	}
	if len(g.Clashes) <= mostClashes {
		return
	}
	// One group may hold several disagreements, so the rest are at least named.
	const mostNamed = 60
	rest := g.Clashes[mostClashes:]
	var named []string
	for _, c := range rest[:min(len(rest), mostNamed)] {
		named = append(named, strings.Join(c.Requirements, " with "))
	}
	if more := len(rest) - mostNamed; more > 0 {
		named = append(named, fmt.Sprintf("and %d more, which `ears-sdd lint --all --json` has", more))
	}
	p.line("  => also %s", strings.Join(named, "; "))
}
