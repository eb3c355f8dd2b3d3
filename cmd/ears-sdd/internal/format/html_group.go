package format

// htmlValue is one demand on a group's effect, and who makes it.
type htmlValue struct {
	Demand  string
	Sides   []htmlSide
	LeftOut string
}

func (c *htmlCard) addGroup(conflicts item) {
	g, lead := newGroup(conflicts, pageLimits), conflicts.lead()
	c.Message = Plain(g.message)
	for _, value := range g.values {
		shown := htmlValue{Demand: Plain(value.demand), LeftOut: value.leftOut}
		for _, own := range value.parties {
			var notes []string
			if words := applies(own.side); words != "" {
				notes = append(notes, "applies "+words)
			}
			if own.intent != "" {
				notes = append(notes, "intent: `"+own.intent+"`")
			}
			if own.entry != nil {
				notes = append(notes, "model entry: "+position(*own.entry))
			}
			shown.Sides = append(shown.Sides, newHTMLSide(own, notes))
		}
		c.Values = append(c.Values, shown)
	}
	if g.leftOut != "" {
		c.add("Left out", proseFact, g.leftOut)
	}
	c.add("For example", proseFact, whoApplies(lead))
	c.addEvidence(lead, traceEnding(lead))
	c.addDecision(conflicts)
}
