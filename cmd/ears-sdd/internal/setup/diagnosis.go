package setup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

type verdict string

const (
	passed verdict = "ok"
	warned verdict = "warn"
	failed verdict = "FAIL"
)

type check struct {
	verdict           verdict
	name, detail, fix string
}

// Diagnosis is the outcome of doctor's checks.
type Diagnosis struct {
	root   string
	checks []check
}

// Failed reports whether a check failed. A warning is no failure.
func (d Diagnosis) Failed() bool {
	return slices.ContainsFunc(d.checks, func(c check) bool { return c.verdict == failed })
}

// String is the report, with a row for each check.
func (d Diagnosis) String() string {
	width, counts := 0, map[verdict]int{}
	for _, c := range d.checks {
		width = max(width, len(c.name))
		counts[c.verdict]++
	}
	var text strings.Builder
	fmt.Fprintf(&text, "ears-sdd %s checking %s\n\n", report.ValidatorVersion, format.Plain(d.root))
	for _, c := range d.checks {
		head := fmt.Sprintf("[%-4s] %-*s  ", c.verdict, width, c.name)
		fmt.Fprintf(&text, "%s%s\n", head, format.Plain(c.detail))
		if c.verdict != passed {
			fmt.Fprintf(&text, "%*sfix: %s\n", len(head), "", c.fix)
		}
	}
	fmt.Fprintf(&text, "\n%d checks: %d ok, %d warning(s), %d failure(s)\n",
		len(d.checks), counts[passed], counts[warned], counts[failed])
	return text.String()
}
