package legacy

import (
	"fmt"
	"io"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
)

// WriteText writes the gate's verdict, and a line for each finding.
func (r *Report) WriteText(to io.Writer) error {
	var text strings.Builder
	line := func(content string) { text.WriteString(format.Plain(content) + "\n") }
	verdict := "FAIL"
	if r.OK {
		verdict = "PASS"
	}
	line(fmt.Sprintf("EARS/TDD %s gate: %s", r.Phase, verdict))
	line("Scope: " + format.DescribeScope(r.Provenance.Scope))
	if layers := r.Provenance.DisabledChecks; len(layers) > 0 {
		line("Disabled: " + format.DescribeDisabled(layers))
	}
	line(fmt.Sprintf("Features: %d  Requirements: %d  Errors: %d  Warnings: %d",
		r.Summary.Features, r.Summary.Requirements, r.Summary.Errors, r.Summary.Warnings))
	for _, f := range r.Findings {
		place := f.Path
		if f.Requirement != "" {
			place = fmt.Sprintf("[%s:%s] %s", f.Feature, f.Requirement, place)
		}
		if f.Line > 0 {
			place += fmt.Sprintf(":%d", f.Line)
		}
		line(fmt.Sprintf("- %s %s: %s", f.Code, place, f.Message))
	}
	_, err := io.WriteString(to, text.String())
	return err
}
