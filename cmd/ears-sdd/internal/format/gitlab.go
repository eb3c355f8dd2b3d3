package format

import (
	"io"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

type (
	codeQualityIssue struct {
		Description string              `json:"description"`
		CheckName   report.Code         `json:"check_name"`
		Fingerprint string              `json:"fingerprint"`
		Severity    codeQualitySeverity `json:"severity"`
		Location    struct {
			Path  string `json:"path"`
			Lines struct {
				Begin int `json:"begin"`
			} `json:"lines"`
		} `json:"location"`
	}
	codeQualitySeverity string
)

var codeQualitySeverities = map[report.Severity]codeQualitySeverity{
	report.Error: "major", report.Warning: "minor", report.Advisory: "info",
}

func writeGitLab(to io.Writer, r review) error {
	issues := make([]codeQualityIssue, len(r.findings))
	for i, finding := range r.findings {
		issues[i] = codeQualityIssue{
			Description: strings.Join(paragraphs(finding), " — "), CheckName: finding.Code,
			Fingerprint: finding.Fingerprint, Severity: codeQualitySeverities[finding.Severity],
		}
		issues[i].Location.Path, issues[i].Location.Lines.Begin = r.file(finding.Location), finding.Line
	}
	return WriteIndented(to, issues)
}
