package format

// group prints each value with the sentences that demand it, and then one state and the decision.
func (p printer) group(conflicts item) {
	g, lead := newGroup(conflicts, listedLimits), *conflicts.lead()
	lead.Message = g.message
	p.headline(&lead)
	for _, value := range g.values {
		p.line(label("  demand:"), plain(" "), strong(value.demand))
		for _, own := range value.parties {
			note := " (" + position(own.Location) + ")"
			if own.wins {
				note += " wins"
			}
			p.line(label("    "+own.title()), plain(note))
			p.line(plain(`      "` + own.Sentence + `"`))
			p.guard("      ", own)
		}
		if value.leftOut != "" {
			p.line(plain("    " + value.leftOut))
		}
	}
	if g.leftOut != "" {
		p.line(plain("  " + g.leftOut))
	}
	p.line(label("  for example:"), plain(" "+whoApplies(&lead)))
	p.evidence(&lead, traceEnding(&lead))
	p.decision(conflicts)
}
