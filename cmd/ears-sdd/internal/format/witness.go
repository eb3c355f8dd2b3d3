package format

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// witness is a state as people read it. Each string is one assignment, inside which no line may break.
type witness struct {
	// decisive makes the guards hold, and is never empty. rest is named only by assumptions or the behaviour.
	decisive, rest []string
}

// witnessOf takes a finding that has evidence. Without guards to go by, every assignment is decisive.
func witnessOf(finding *report.Finding) (w witness) {
	var sides []report.Side
	if finding.Detail.Conflict != nil {
		sides = finding.Detail.Sides
	}
	for _, assignment := range assignmentsIn(finding.Detail.Evidence) {
		namesIt := func(side report.Side) bool { return slices.Contains(side.Terms, termOf(assignment)) }
		if sides == nil || slices.ContainsFunc(sides, namesIt) {
			w.decisive = append(w.decisive, assignment)
		} else {
			w.rest = append(w.rest, assignment)
		}
	}
	if w.decisive == nil {
		w.decisive = []string{"any state"}
	}
	return w
}

// assignmentsIn cuts a witness only before a term, since a region or a value may hold a comma too.
func assignmentsIn(e *report.Evidence) (assignments []string) {
	if e.Witness == "" {
		return nil
	}
	for i, part := range strings.Split(e.Witness, ", ") {
		if _, isTerm := e.Assignment[termOf(part)]; i == 0 || isTerm && strings.Contains(part, " ") {
			assignments = append(assignments, part)
		} else {
			assignments[len(assignments)-1] += ", " + part
		}
	}
	return assignments
}

func termOf(assignment string) string {
	term, _, _ := strings.Cut(assignment, " ")
	return term
}

// fillLines joins assignments with commas, and starts a new line where the next would pass the width.
func fillLines(assignments []string, width int) (lines []string) {
	for _, assignment := range assignments {
		last := len(lines) - 1
		switch {
		case last < 0:
			lines = append(lines, assignment)
		case utf8.RuneCountInString(lines[last]+", "+assignment+",") <= width:
			lines[last] += ", " + assignment
		default:
			lines[last] += ","
			lines = append(lines, assignment)
		}
	}
	return lines
}

// applies says when one side of a conflict applies, and is "" if the finding does not tell.
func applies(side report.Side) string {
	switch side.When {
	case "":
		return ""
	case "true":
		return "always"
	}
	return "when `" + shorten(side.When, longestGuard) + "`"
}

const longestGuard = 400
