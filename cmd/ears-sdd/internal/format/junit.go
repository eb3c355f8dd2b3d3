package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// GitLab refuses a file of 30 MB. Escaping can make a case's text five times as long.
const junitTextBudget = 5_000_000

type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Skipped  int `xml:"skipped,attr"`
	}
	junitCase struct {
		Class   string     `xml:"classname,attr"`
		Name    string     `xml:"name,attr"`
		File    string     `xml:"file,attr"`
		Line    int        `xml:"line,attr,omitempty"`
		Time    int        `xml:"time,attr"`
		Failure *junitText `xml:"failure"`
		Skipped *junitText `xml:"skipped"`
	}
	junitText struct {
		Message string      `xml:"message,attr"`
		Type    report.Code `xml:"type,attr,omitempty"`
		Text    string      `xml:",chardata"`
	}
)

func (c *junitCounts) count(test junitCase) {
	c.Tests++
	if test.Failure != nil {
		c.Failures++
	} else if test.Skipped != nil {
		c.Skipped++
	}
}

// writeJUnit has a failed case for each finding that fails the run, and a skipped one for any
// other. Only a feature that was checked exactly and has no finding gets a case that passes.
func writeJUnit(to io.Writer, r review) error {
	size := 0
	for i, finding := range r.findings {
		size += 2*len(finding.Message) + len(strings.Join(paragraphs(finding), ""))
		if size > junitTextBudget {
			r.keepFirst(i + 1)
			break
		}
	}
	all, byName := junitSuites{Name: r.Provenance.Validator}, map[string]*junitSuite{}
	add := func(test junitCase) {
		suite := byName[test.Class]
		if suite == nil {
			suite = &junitSuite{Name: test.Class}
			byName[test.Class], all.Suites = suite, append(all.Suites, suite)
		}
		suite.Cases = append(suite.Cases, test)
		suite.count(test)
		all.count(test)
	}
	for _, finding := range r.findings {
		lines := paragraphs(finding)
		// GitLab drops a case whose name it has seen.
		words := strings.Fields(fmt.Sprintf("%s %s %.8s", finding.Code, finding.Requirement, finding.Fingerprint))
		name := strings.Join(words, " ")
		test := junitCase{
			Class: visible.Controls(cmp.Or(finding.Feature, all.Name)), Name: visible.Controls(name),
			File: visible.Controls(r.file(finding.Location)), Line: finding.Line,
		}
		whole := fmt.Sprintf("%s at %s:%d: %s", finding.Severity, test.File, finding.Line, strings.Join(lines, "\n"))
		text := &junitText{Message: lines[0], Text: whole}
		isNotice := finding.Code == report.RunIncomplete || finding.Code == report.RunTuned
		if finding.Severity.AtLeast(r.Provenance.FailOn) && !isNotice {
			text.Type, test.Failure = finding.Code, text
		} else {
			test.Skipped = text
		}
		add(test)
	}
	passing := "no findings"
	if r.Comparison != nil {
		passing = "no new findings"
	}
	for _, feature := range cleanFeatures(r.Report) {
		file := visible.Controls(r.file(report.StartOf(feature.Spec)))
		add(junitCase{Class: visible.Controls(feature.Feature), Name: passing, File: file})
	}
	encoded, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(to, xml.Header+visible.Commands(string(encoded), visible.Reference)+"\n")
	return err
}

// cleanFeatures returns those that were checked exactly and have no finding. Any may have one that was cut.
func cleanFeatures(result *report.Report) []report.Feature {
	involved, wasCut := map[string]bool{}, false
	for _, finding := range result.Findings {
		involved[finding.Feature] = true
		for _, related := range finding.Related {
			involved[related.Feature] = true
		}
		wasCut = wasCut || finding.Code == report.FindingsTruncated
	}
	for _, finding := range result.SwitchedOff {
		involved[finding.Feature] = involved[finding.Feature] || tellsOfShortfall(&finding)
		wasCut = wasCut || finding.Code == report.FindingsTruncated
	}
	return slices.DeleteFunc(slices.Clone(result.Features), func(f report.Feature) bool {
		return wasCut || involved[f.Feature] || f.Modelled-f.Drafted != f.Requirements
	})
}
