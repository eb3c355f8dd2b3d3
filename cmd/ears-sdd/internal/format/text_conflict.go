package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// conflict prints every sentence, the witness and the ways out. The related
// places are the other sentences, and then all the model entries.
func (p printer) conflict(finding *report.Finding) {
	detail := finding.Detail.Conflict
	for i, side := range sidesOf(finding) {
		if p.sentence(side.Subject, side.Location); detail.Readings != nil {
			p.reading(detail.Readings[i])
		}
	}
	p.evidence(finding.Detail.Evidence, traceEnding(finding))
	switch {
	case finding.Severity == report.Advisory:
	case finding.Code == report.ProseConflict:
		p.waysOutOfGuess(finding)
	default:
		p.waysOut(item{finding})
	}
}

func (p printer) waysOut(conflicts item) {
	heading := "  to fix:"
	for _, way := range waysOut(conflicts, p.products.of(conflicts.lead())) {
		p.line(label(heading), plain(" "+way.words))
		for _, line := range slices.Concat(way.places, way.paste) {
			p.line(plain("    " + line))
		}
		heading = "  or:"
	}
}

// sidesOf returns a conflict's requirements, in the order of its detail.
func sidesOf(finding *report.Finding) []report.Related {
	own := report.Related{Location: finding.Location, Subject: finding.Subject}
	return append([]report.Related{own}, finding.Related[:len(finding.Detail.Requirements)-1]...)
}

func (p printer) waysOutOfGuess(finding *report.Finding) {
	names, home := finding.Detail.Requirements, p.products.of(finding)
	if entries := finding.Related[len(names)-1:]; len(entries) > 0 {
		p.line(label("  to fix:"), plain(" narrow a guard, and its sentence, so that they never apply together"))
		for _, entry := range entries {
			p.line(plain("    " + position(entry.Location)))
		}
	} else {
		p.line(label("  to fix:"), plain(` say in one sentence that the other wins, with "unless"`))
	}
	p.line(label("  or:"), plain(" if they were misread, add to "+home.intentionsFile()))
	p.line(plain("    [[dismiss]]"))
	p.line(plain("    between = " + home.list(names)))
	p.line(plain(`    reason = "..."`))
}

// evidence tells a trace as a story, and then gives the state that it ends in.
func (p printer) evidence(e *report.Evidence, ending string) {
	if len(e.Trace) > 0 {
		steps := story(e)
		if e.LoopStart == nil {
			steps = append(steps, ending)
		}
		p.line(label("  trace:"), plain(" "+strings.Join(steps, "; ")))
	}
	if e.Witness == "" {
		p.line(label("  witness:"), plain(" any state"))
	} else {
		p.line(label("  witness:"), plain(" "), strong(e.Witness))
	}
}

func (p printer) sentence(subject report.Subject, at report.Location) {
	p.line(label(fmt.Sprintf("  %s of %s", subject.Requirement, subject.Feature)), plain(" ("+position(at)+")"))
	p.line(plain(`    "` + subject.Sentence + `"`))
}
