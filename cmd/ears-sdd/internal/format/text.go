package format

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/fatih/color"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// printer escapes every line as Plain does, so nothing from a project reaches a terminal raw.
type printer struct {
	out      *bufio.Writer
	colored  bool
	rulers   rulers
	products products
}

// piece is a run of text with one style.
type piece struct {
	text  string
	style []color.Attribute
}

func plain(text string) piece  { return piece{text: text} }
func strong(text string) piece { return piece{text, []color.Attribute{color.Bold}} }
func label(text string) piece  { return piece{text, []color.Attribute{color.FgBlue}} }

func tinted(text string, tint color.Attribute) piece {
	return piece{text, []color.Attribute{color.Bold, tint}}
}

var (
	severityTints = map[report.Severity]color.Attribute{
		report.Error: color.FgRed, report.Warning: color.FgYellow, report.Advisory: color.FgCyan,
	}
	statusTints = map[report.Status]color.Attribute{
		report.Fail: color.FgRed, report.Partial: color.FgYellow, report.Pass: color.FgGreen,
	}
)

// line leaves write errors to the final Flush, which returns the first.
func (p printer) line(pieces ...piece) {
	atStart := true
	for _, part := range pieces {
		text := visible.Line(part.text)
		if atStart {
			text, atStart = visible.Start(text), strings.TrimSpace(text) == ""
		}
		if p.colored && part.style != nil {
			style := color.New(part.style...)
			style.EnableColor()
			text = style.Sprint(text)
		}
		_, _ = p.out.WriteString(text)
	}
	_ = p.out.WriteByte('\n')
}

// writeText prints the most serious findings last, where a terminal leaves them in view.
func writeText(to io.Writer, result *report.Report, options Options) error {
	p := printer{bufio.NewWriterSize(to, 1<<16), options.Colored, rulers{}, productsOf(result)}
	findings, quiet := withoutQuiet(result, options)
	var failing, others []item
	for _, it := range itemsOf(findings) {
		if failsRun(it.lead(), result) {
			failing = append(failing, it)
		} else {
			others = append(others, it)
		}
	}
	// Whoever reads only the start of a long report must still learn that it fails, and where to look.
	mixed := len(failing) > 0 && len(others) > 0
	if mixed {
		p.line(tinted("This run fails.", color.FgRed), plain(` The reasons come last, under "`+failingHeading+`".`))
		p.line()
	}
	p.items(others)
	if mixed {
		p.line(tinted(failingHeading+":", color.FgRed))
		p.line()
	}
	p.items(failing)
	p.facts(result)
	for _, line := range append(quiet.lines(), newOverview(result, options).lines()...) {
		p.line(strong(line.Label+":"), plain(" "+line.Text))
	}
	p.status(result)
	return p.out.Flush()
}

const failingHeading = "What fails the run"

// items prints the least serious first, and ends with an empty line if it prints any.
func (p printer) items(items []item) {
	separated := true
	for _, severity := range []report.Severity{report.Advisory, report.Warning, report.Error} {
		for _, it := range items {
			finding := it.lead()
			if finding.Severity != severity {
				continue
			}
			if severity == report.Advisory && finding.Detail.Conflict == nil {
				p.headline(finding)
				separated = false
				continue
			}
			if !separated {
				p.line()
			}
			if it.isGroup() {
				p.group(it)
			} else {
				p.finding(finding)
			}
			p.line()
			separated = true
		}
	}
	if !separated {
		p.line()
	}
}

func position(at report.Location) string { return fmt.Sprintf("%s:%d:%d", at.Path, at.Line, at.Column) }

func (p printer) headline(finding *report.Finding) {
	place := position(finding.Location)
	if finding.Path == "." {
		place = "ears-sdd"
	}
	kind := tinted(fmt.Sprintf("%s %s:", finding.Severity, finding.Code), severityTints[finding.Severity])
	p.line(strong(place+":"), plain(" "), kind, plain(" "+finding.Message))
}

func (p printer) finding(finding *report.Finding) {
	p.headline(finding)
	if finding.Detail.Conflict != nil {
		p.conflict(finding)
		return
	}
	p.excerpt(finding.Location, severityTints[finding.Severity])
	if finding.Detail.Evidence != nil {
		p.evidence(finding, "here it fails")
	}
	for _, related := range finding.Related {
		p.line(label("  "+position(related.Location)+":"), plain(" "+describeRelated(related)))
	}
}

// facts says what kind of run it was.
func (p printer) facts(result *report.Report) {
	p.line(strong("Scope:"), plain(" "+DescribeScope(result.Provenance.Scope)))
	if layers := result.Provenance.DisabledChecks; len(layers) > 0 {
		p.line(strong("Disabled:"), plain(" "+DescribeDisabled(layers)))
	}
	if result.Gates != nil {
		p.line(strong("Phase:"), plain(" "+string(result.Gates.Phase)))
	}
	p.line(strong("Coverage:"), plain(" "+coverage(result.Summary)))
	p.certification(result.Certification)
	if result.Comparison != nil {
		p.line(strong("Compared:"), plain(" "+comparison(result.Comparison)))
	}
}

func (p printer) status(result *report.Report) {
	totals := " (" + totals(result.Summary) + ")"
	if result.Status == report.Partial {
		totals += "; nothing failed, but not everything was checked"
	}
	p.line(strong("Status:"), plain(" "), tinted(string(result.Status), statusTints[result.Status]), plain(totals))
}

func (p printer) certification(c *report.Certification) {
	if c != nil {
		// Adding half a unit of the last digit shown rounds up, so the figure stays a bound.
		unit := math.Pow10(int(math.Floor(math.Log10(c.ErrorBound))) - 1)
		p.line(strong("Certified:"),
			plain(fmt.Sprintf(" a wrong answer is accepted with probability at most %.1e", c.ErrorBound+unit/2)))
	}
}
