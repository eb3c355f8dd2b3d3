package format

import (
	"io"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

type (
	rdResult struct {
		Source struct {
			Name string `json:"name"`
		} `json:"source"`
		Diagnostics []rdDiagnostic `json:"diagnostics"`
	}
	rdDiagnostic struct {
		Message  string     `json:"message"`
		Location rdLocation `json:"location"`
		Severity rdSeverity `json:"severity"`
		Code     struct {
			Value report.Code `json:"value"`
		} `json:"code"`
		Related []rdRelated `json:"related_locations,omitempty"`
	}
	rdRelated struct {
		Message  string     `json:"message"`
		Location rdLocation `json:"location"`
	}
	rdLocation struct {
		Path  string `json:"path"`
		Range struct {
			Start rdPosition `json:"start"`
			End   rdPosition `json:"end"`
		} `json:"range"`
	}
	rdPosition struct {
		Line   int `json:"line"`
		Column int `json:"column"`
	}
	rdSeverity string
)

var rdSeverities = map[report.Severity]rdSeverity{
	report.Error: "ERROR", report.Warning: "WARNING", report.Advisory: "INFO",
}

// writeRDJSON escapes messages as Markdown, since reviewdog posts them as review comments.
func writeRDJSON(to io.Writer, r review) error {
	result := rdResult{Diagnostics: make([]rdDiagnostic, len(r.findings))}
	result.Source.Name = r.Provenance.Validator
	for i, finding := range r.findings {
		lines := paragraphs(finding)
		for j := range lines {
			lines[j] = inlineMarkdown(lines[j])
		}
		d := rdDiagnostic{
			Message: strings.Join(lines, "\n"), Location: r.rdLocation(finding.Location),
			Severity: rdSeverities[finding.Severity],
		}
		d.Code.Value = finding.Code
		for _, related := range finding.Related {
			message := inlineMarkdown(visible.Controls(related.Message))
			d.Related = append(d.Related, rdRelated{message, r.rdLocation(related.Location)})
		}
		result.Diagnostics[i] = d
	}
	return WriteIndented(to, result)
}

func (r review) rdLocation(at report.Location) rdLocation {
	location := rdLocation{Path: r.file(at)}
	start, end := r.columns(at, func(d distance) int { return d.bytes })
	location.Range.Start, location.Range.End = rdPosition{at.Line, start}, rdPosition{at.Line, end}
	return location
}
