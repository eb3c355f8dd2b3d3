package format

// groupLines returns a group's message, and then each value with its sentences beneath it.
func groupLines(conflicts item) []listLine {
	g := newGroup(conflicts, listedLimits)
	lines := []listLine{{0, g.message}}
	for _, value := range g.values {
		lines = append(lines, listLine{1, "Demand: `" + value.demand + "`"})
		for _, own := range value.parties {
			text := quote(own.Related)
			if own.wins {
				text += " (wins)"
			}
			lines = append(lines, listLine{2, text})
			lines = append(lines, guardLines(3, own)...)
		}
		if value.leftOut != "" {
			lines = append(lines, listLine{2, value.leftOut})
		}
	}
	if g.leftOut != "" {
		lines = append(lines, listLine{1, g.leftOut})
	}
	lines = append(lines, listLine{1, "For example: " + whoApplies(conflicts.lead())})
	return append(lines, witnessLines(conflicts.lead())...)
}
