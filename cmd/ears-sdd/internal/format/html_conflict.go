package format

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// standing is how far a conflict is settled. It is empty for any other finding.
type standing string

const (
	undecided   standing = "undecided"
	guessed     standing = "guessed"
	decided     standing = "decided"
	dismissed   standing = "dismissed"
	unreachable standing = "unreachable"
)

func standingOf(finding *report.Finding) standing {
	switch {
	case finding.Detail.Dismissed != "":
		return dismissed
	case finding.Code == report.ProseConflict:
		return guessed
	case finding.Code == report.ModelConflictUnreachable:
		return unreachable
	case IsDecided(finding):
		return decided
	}
	return undecided
}

func (c *htmlCard) addConflict(finding *report.Finding) {
	detail := finding.Detail.Conflict
	entries := finding.Related[len(detail.Requirements)-1:]
	for i, own := range partiesOf(finding) {
		c.Sides = append(c.Sides, newHTMLSide(own, append(readingNotes(detail, i), entryNotes(own.Related, entries)...)))
	}
	c.addEvidence(finding, traceEnding(finding))

	switch c.Standing {
	case undecided:
		c.addDecision(item{finding})
	case guessed:
		c.add("A guess", proseFact, "This rests on the readings above, not on an exact model.")
		c.addDecision(item{finding})
	case decided:
		if len(detail.Overriding) > 0 {
			c.add("Override", proseFact, "Decided by the `overrides` of "+strings.Join(detail.Overriding, ", ")+".")
		}
		if detail.Winner != "" {
			c.add("Precedence", proseFact, "`"+detail.Winner+"` wins. Nothing needs doing.")
		}
	case dismissed:
		c.add("Dismissed", proseFact, "This was a guess, and was dismissed: "+detail.Dismissed)
	case unreachable:
		c.addExplanation()
	}
}

// readingNotes says what a conflict's requirement was taken to mean.
func readingNotes(detail *report.Conflict, side int) (notes []string) {
	if detail.Readings == nil {
		if detail.Sides != nil {
			notes = append(notes, "applies "+applies(detail.Sides[side]))
		}
		notes = append(notes, "demands: `"+detail.Effects[side]+"`")
	} else {
		reading := detail.Readings[side]
		notes = append(notes, basisLabels[reading.Basis]+" `"+describeReading(reading)+"`")
		for _, words := range reading.Unclear {
			notes = append(notes, `not understood: "`+words+`"`)
		}
	}
	if intent := detail.Intents[side]; intent != "" {
		notes = append(notes, "intent: `"+intent+"`")
	}
	return notes
}

func entryNotes(side report.Related, entries []report.Related) (notes []string) {
	for _, entry := range entries {
		if entry.Feature == side.Feature && entry.Requirement == side.Requirement {
			notes = append(notes, "model entry: "+position(entry.Location))
		}
	}
	return notes
}

func newHTMLSide(own party, notes []string) htmlSide {
	return htmlSide{
		Name: Plain(own.title()), Position: Plain(position(own.Location)), Sentence: Plain(own.Sentence),
		Wins: own.wins, Notes: joinPlain(notes...),
	}
}

func (c *htmlCard) addDecision(conflicts item) {
	if !isOpen(conflicts.lead()) {
		return
	}
	d := decisionOn(conflicts, c.home)
	c.add("To decide", questionFact, d.question)
	heading := "Either"
	for _, a := range d.answers {
		c.add(heading, outcomeFact, a.outcome)
		for _, s := range a.steps {
			c.add("", proseFact, s.lead())
			if s.paste != nil {
				c.add("", pasteFact, s.paste...)
			}
		}
		heading = "Or"
	}
}
