package format

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// A runner drops the annotations of a step past this many of a level, and cuts longer messages.
const (
	mostAnnotations   = 10
	longestAnnotation = 4000
)

var (
	annotationLevels = map[report.Severity]string{
		report.Error: "error", report.Warning: "warning", report.Advisory: "notice",
	}
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes workflow commands. What does not fit as an annotation is counted in the last one, and goes to the log.
func writeGitHub(to io.Writer, r review) error {
	p := printer{out: bufio.NewWriterSize(to, 1<<16)}
	command := func(severity report.Severity, properties, message string) {
		data := commandData.Replace(shorten(visible.Commands(message, visible.Backslash), longestAnnotation))
		_, _ = fmt.Fprintf(p.out, "::%s %s::%s\n", annotationLevels[severity], properties, data) // Flush reports it
	}
	counts, written := map[report.Severity]int{}, map[report.Severity]int{}
	for _, finding := range r.findings {
		counts[finding.Severity]++
	}
	for _, finding := range r.findings {
		severity := finding.Severity
		written[severity]++
		if written[severity] < mostAnnotations || counts[severity] == mostAnnotations {
			command(severity, r.annotationProperties(finding), strings.Join(paragraphs(finding), "\n"))
			continue
		}
		if written[severity] == mostAnnotations {
			notice := fmt.Sprintf("%d more findings of this level are in the log; GitHub shows %d.",
				counts[severity]-mostAnnotations+1, mostAnnotations)
			command(severity, "title=ears-sdd", notice)
		}
		// The leading word keeps the runner's problem matchers off these lines.
		p.line(plain(fmt.Sprintf("ears-sdd %s %s at %s line %d: %s",
			severity, finding.Code, r.file(finding.Location), finding.Line, finding.Message)))
	}
	p.facts(r.Report)
	p.status(r.Report)
	return p.out.Flush()
}

func (r review) annotationProperties(finding *report.Finding) string {
	title := "title=" + string(finding.Code)
	if finding.Path == "." {
		return title
	}
	return fmt.Sprintf("file=%s,line=%d,endLine=%[2]d,col=%d,endColumn=%d,%s",
		commandProperty.Replace(visible.Line(r.file(finding.Location))),
		finding.Line, finding.Column, finding.EndColumn, title)
}
