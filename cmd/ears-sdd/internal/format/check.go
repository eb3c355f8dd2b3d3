package format

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/checking"
)

// WriteCheck writes the report of the check command.
func WriteCheck(to io.Writer, name Name, result *checking.Report, colored bool) error {
	if name == JSON {
		return WriteIndented(to, result)
	}
	p := printer{out: bufio.NewWriterSize(to, 1<<16), colored: colored}
	for _, property := range result.Properties {
		p.property(result.Model, property)
	}
	for _, statement := range result.Unchecked {
		p.statement(result.Model, statement, tinted("unchecked:", color.FgYellow))
	}
	p.checkFooter(result)
	return p.out.Flush()
}

func (p printer) statement(model string, s checking.Statement, verdict piece) {
	place, text := "", s.Formula
	if s.Line > 0 {
		place = fmt.Sprintf("%s:%d: ", model, s.Line)
	}
	if s.Name != "" {
		text = s.Name + " := " + text
	}
	if s.Kind != "SPEC" && s.Kind != "CTLSPEC" {
		text = s.Kind + " " + text
	}
	if s.Instance != "" {
		text += " (in " + s.Instance + ")"
	}
	p.line(strong(place), verdict, plain(" "+text))
}

func (p printer) property(model string, property checking.Property) {
	var verdict piece
	switch {
	case property.Holds == nil:
		verdict = tinted("undecided:", color.FgYellow)
	case *property.Holds:
		verdict = tinted("holds:", color.FgGreen)
	default:
		verdict = tinted("fails:", color.FgRed)
	}
	p.statement(model, property.Statement, verdict)
	if states := property.States; states != nil {
		const mostShown = 50
		text := strings.Trim(fmt.Sprint(states[:min(len(states), mostShown)]), "[]")
		switch {
		case len(states) == 0:
			text = "none"
		case len(states) > mostShown:
			text += fmt.Sprintf(" … (%d in all)", len(states))
		}
		p.line(label("  true in states:"), plain(" "+text))
	}
	if property.TraceMissing != "" {
		p.line(label("  no counterexample is shown:"), plain(" "+property.TraceMissing))
	}
	if len(property.Trace) > 0 {
		p.trace(property)
	}
}

// trace prints the first state whole, and after that only what changes.
func (p printer) trace(property checking.Property) {
	p.line(label("  counterexample:"))
	const shownAtEachEnd = 500
	var before checking.Bindings
	for i, step := range property.Trace {
		text := showBindings(step.State.Values, before)
		before = step.State.Values
		if step.State.Number != nil {
			text = fmt.Sprintf("#%d {%s}", *step.State.Number, strings.Join(step.Atoms, ", "))
		} else if text == "" && i > 0 {
			text = "no change"
		}
		if cause := strings.Trim(step.Process+", "+showBindings(step.Inputs, nil), ", "); cause != "" {
			text = "[" + cause + "] " + text
		}
		note := ""
		switch loop := property.LoopStart; {
		case loop != nil && i == *loop:
			note = "   <- the loop starts here"
		case loop != nil && i == len(property.Trace)-1:
			note = fmt.Sprintf("   <- the same state as %d", *loop+1)
		}
		if i < shownAtEachEnd || i >= len(property.Trace)-shownAtEachEnd || note != "" {
			p.line(label(fmt.Sprintf("%5d.", i+1)), plain(" "+text), label(note))
		} else if i == shownAtEachEnd {
			p.line(label("       … the middle is left out here; --json has every state"))
		}
	}
}

func showBindings(bindings, before checking.Bindings) string {
	var changed []string
	for i, binding := range bindings {
		if before == nil || before[i] != binding {
			changed = append(changed, binding.Name+" = "+binding.Value.String())
		}
	}
	return strings.Join(changed, ", ")
}

func (p printer) checkFooter(result *checking.Report) {
	if len(result.Properties)+len(result.Unchecked) > 0 {
		p.line()
	}
	if result.ReachableStates != "" {
		p.line(strong("Reachable states:"), plain(" "+result.ReachableStates))
	}
	if result.Vacuous {
		p.line(tinted("Vacuous:", color.FgRed),
			plain(" there is no fair initial state, so a CTL property holds whatever it says"))
	}
	if result.Undecided != "" {
		p.line(tinted("Undecided:", color.FgRed), plain(" "+result.Undecided))
	}
	p.certification(result.Certification)
	hold, fail, undecided := result.Counts()
	counts := fmt.Sprintf(" %d hold, %d fail, %d undecided, %d unchecked", hold, fail, undecided, len(result.Unchecked))
	p.line(strong("Properties:"), plain(counts))
}
