package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// coverageRow is one feature's requirements, by how they are modelled.
type coverageRow struct {
	Feature                    string
	Exact, Drafted, Unmodelled int
	Note                       string
	// The bar's parts end at these percentages, rounded down so that only a whole is full.
	ExactEnd, DraftedEnd int
}

// coverageRows puts the least covered features first.
func coverageRows(features []report.Feature) []coverageRow {
	rows := make([]coverageRow, len(features))
	for i, f := range features {
		exact, whole := f.Modelled-f.Drafted, max(f.Requirements, 1)
		rows[i] = coverageRow{
			Feature: Plain(f.Feature), Exact: exact, Drafted: f.Drafted, Unmodelled: f.Requirements - f.Modelled - f.Skipped,
			Note:     coverageNote(f),
			ExactEnd: 100 * exact / whole, DraftedEnd: 100 * f.Modelled / whole,
		}
	}
	slices.SortStableFunc(rows, func(a, b coverageRow) int { return cmp.Compare(a.ExactEnd, b.ExactEnd) })
	return rows
}

func coverageNote(f report.Feature) string {
	if f.Requirements == 0 {
		return "no requirement was read"
	}
	var parts []string
	if f.Modelled > f.Drafted {
		parts = append(parts, Counted(f.Sharing, "shares", "share")+" an effect")
	}
	if f.Skipped > 0 {
		parts = append(parts, fmt.Sprintf("%d skipped", f.Skipped))
	}
	return strings.Join(parts, ", ")
}
