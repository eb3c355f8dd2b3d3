package format

import "fmt"

// groupLines returns a group's message, and then each value with its sentences beneath it.
func groupLines(conflicts item) []listLine {
	g := newGroup(conflicts, listedLimits)
	lines := []listLine{{0, g.message}}
	for _, value := range g.values {
		lines = append(lines, listLine{1, "Demand: `" + value.demand + "`"})
		for _, own := range value.parties {
			text := fmt.Sprintf(`%s (%s:%d): "%s"`, own.Requirement, own.Path, own.Line, own.Sentence)
			if own.wins {
				text += " (wins)"
			}
			lines = append(lines, listLine{2, text})
		}
		if value.leftOut != "" {
			lines = append(lines, listLine{2, value.leftOut})
		}
	}
	if g.leftOut != "" {
		lines = append(lines, listLine{1, g.leftOut})
	}
	lines = append(lines, listLine{1, "For example: " + whoApplies(conflicts.lead())})
	for _, text := range evidenceLines(conflicts.lead().Detail.Evidence) {
		lines = append(lines, listLine{1, text})
	}
	return lines
}
