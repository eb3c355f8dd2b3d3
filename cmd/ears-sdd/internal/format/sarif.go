package format

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// GitHub refuses a file with more results, and reads no more related places of one.
const (
	mostSARIFResults = 25_000
	mostSARIFRelated = 10
	longestSARIFLine = 1500
)

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
		Properties  sarifOutcome      `json:"properties"`
	}
	sarifOutcome struct {
		Status     report.Status      `json:"status"`
		Summary    report.Summary     `json:"summary"`
		Comparison *report.Comparison `json:"comparison,omitempty"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"semanticVersion"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      report.Code `json:"id"`
		Short   sarifText   `json:"shortDescription"`
		Full    sarifText   `json:"fullDescription"`
		Help    sarifText   `json:"help"`
		Default struct {
			Level sarifLevel `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   sarifLevel `json:"level"`
		Message sarifText  `json:"message"`
	}
	sarifResult struct {
		RuleID    report.Code     `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     sarifLevel      `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
		Related   []sarifLocation `json:"relatedLocations,omitempty"`
		// GitHub's own key is left for its upload action to fill in.
		Fingerprints struct {
			Own string `json:"earsSdd/v1"`
		} `json:"partialFingerprints"`
		Suppressions []sarifSuppression `json:"suppressions,omitempty"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifLevel string
)

var (
	sarifLevels = map[report.Severity]sarifLevel{
		report.Error: "error", report.Warning: "warning", report.Advisory: "note",
	}
	// In a SARIF message, braces hold arguments and brackets links.
	sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", `\`, `\\`, "[", `\[`, "]", `\]`)
	sarifBraces  = strings.NewReplacer("{", "{{", "}", "}}")
)

func writeSARIF(to io.Writer, r review) error {
	r.keepFirst(mostSARIFResults)
	run := sarifRun{
		ColumnKind: "utf16CodeUnits", Results: []sarifResult{},
		Properties: sarifOutcome{r.Status, r.Summary, r.Comparison},
	}
	run.Tool.Driver = sarifDriver{Name: r.Provenance.Validator, Version: r.Provenance.ValidatorVersion}
	ruleIndexes := map[report.Code]int{}
	for i, entry := range report.Catalogue() {
		explanation := sarifBraces.Replace(entry.Explanation)
		rule := sarifRule{
			ID: entry.Code, Short: sarifText{Text: entry.Summary},
			Full: sarifText{Text: explanation}, Help: sarifText{explanation, explanation},
		}
		rule.Default.Level = sarifLevels[entry.Severity]
		ruleIndexes[entry.Code], run.Tool.Driver.Rules = i, append(run.Tool.Driver.Rules, rule)
	}
	invocation := sarifInvocation{Successful: true}
	if message := shortfall(r.Report); message != "" {
		invocation.Notifications = []sarifNotification{{sarifLevels[report.Warning], sarifText{Text: message}}}
	}
	for _, finding := range r.findings {
		result := r.sarifResult(finding)
		result.RuleIndex = ruleIndexes[finding.Code]
		run.Results = append(run.Results, result)
		if finding.IsUnchecked() && finding.UntunedSeverity() == report.Error {
			invocation.Successful = false
		}
	}
	run.Invocations = []sarifInvocation{invocation}
	return WriteIndented(to, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func (r review) sarifResult(finding *report.Finding) sarifResult {
	result := sarifResult{
		RuleID: finding.Code, Level: sarifLevels[finding.Severity],
		Locations: []sarifLocation{r.sarifLocation(finding.Location)},
	}
	result.Fingerprints.Own = finding.Fingerprint
	lines := paragraphs(finding)
	for i := range lines {
		lines[i] = sarifEscapes.Replace(shorten(lines[i], longestSARIFLine))
	}
	// A tight view shows the first sentence alone.
	lines[0] = strings.TrimSuffix(lines[0], ".") + "."
	var links []string
	for i, related := range finding.Related[:min(len(finding.Related), mostSARIFRelated)] {
		location := r.sarifLocation(related.Location)
		location.ID, location.Message.Text = i+1, sarifEscapes.Replace(visible.Controls(related.Message))
		result.Related = append(result.Related, location)
		links = append(links, fmt.Sprintf("[%s](%d)", location.Message.Text, location.ID))
	}
	if links != nil {
		lines = append(lines, "See "+strings.Join(links, ", ")+".")
	}
	result.Message.Text = strings.Join(lines, "\n")
	if c := finding.Detail.Conflict; c != nil && c.Dismissed != "" {
		result.Suppressions = []sarifSuppression{{"external", visible.Controls(c.Dismissed)}}
	}
	return result
}

func (r review) sarifLocation(at report.Location) (location sarifLocation) {
	segments := strings.Split(r.file(at), "/")
	for i, segment := range segments {
		// A colon would make the first segment a scheme.
		segments[i] = strings.ReplaceAll(url.PathEscape(segment), ":", "%3A")
	}
	start, end := r.columns(at, func(d distance) int { return d.utf16Units })
	location.Physical.Artifact.URI = strings.Join(segments, "/")
	location.Physical.Region = sarifRegion{at.Line, start, at.Line, end}
	return location
}
