package format

import (
	"strings"

	"github.com/fatih/color"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// conflict prints every sentence with its guard, the witness and the decision.
func (p printer) conflict(finding *report.Finding) {
	readings := finding.Detail.Readings
	for i, own := range partiesOf(finding) {
		p.line(label("  "+own.title()), plain(" ("+position(own.Location)+")"))
		p.line(plain(`    "` + own.Sentence + `"`))
		if readings != nil {
			p.reading(readings[i])
		} else {
			p.guard("    ", own)
		}
	}
	p.evidence(finding, traceEnding(finding))
	p.decision(item{finding})
}

func (p printer) guard(indent string, own party) {
	if words := applies(own.side); words != "" {
		p.line(label(indent+"applies"), plain(" "+words))
	}
}

func (p printer) decision(conflicts item) {
	if !isOpen(conflicts.lead()) {
		return
	}
	d := decisionOn(conflicts, p.products.of(conflicts.lead()))
	p.line(label("  " + d.question))
	for _, a := range d.answers {
		outcome := []piece{label("  - "), strong(a.outcome)}
		sharesLine := len(a.steps) == 1
		if sharesLine {
			outcome = append(outcome, plain(" "+a.steps[0].lead()))
		}
		p.line(outcome...)
		for _, s := range a.steps {
			if !sharesLine {
				p.line(plain("    " + s.lead()))
			}
			for _, line := range s.paste {
				p.line(plain("      " + line))
			}
		}
	}
}

// sidesOf returns a conflict's requirements, in the order of its detail.
func sidesOf(finding *report.Finding) []report.Related {
	own := report.Related{Location: finding.Location, Subject: finding.Subject}
	return append([]report.Related{own}, finding.Related[:len(finding.Detail.Requirements)-1]...)
}

// evidence tells a trace as a story, and then gives the state that it ends in.
func (p printer) evidence(finding *report.Finding, ending string) {
	e := finding.Detail.Evidence
	if len(e.Trace) > 0 {
		p.line(label("  trace:"), plain(" "+strings.Join(storyEnding(e, ending), "; ")))
	}
	w := witnessOf(finding)
	p.assignments("  witness: ", w.decisive, strong)
	p.assignments("     with: ", w.rest, faint)
}

func faint(text string) piece { return piece{text, []color.Attribute{color.Faint}} }

// assignments breaks its own lines, since a terminal would break them inside a name.
func (p printer) assignments(heading string, assignments []string, style func(string) piece) {
	const terminalWidth = 80
	for _, line := range fillLines(assignments, terminalWidth-len(heading)) {
		p.line(label(heading), style(line))
		heading = strings.Repeat(" ", len(heading))
	}
}
