// Package format writes a report in each output format.
package format

import (
	"io"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Name is an output format, as --format spells it.
type Name string

// The formats.
const (
	Text     Name = "text"
	JSON     Name = "json"
	SARIF    Name = "sarif"
	GitHub   Name = "github"
	GitLab   Name = "gitlab"
	RDJSON   Name = "rdjson"
	JUnit    Name = "junit"
	Markdown Name = "markdown"
	HTML     Name = "html"
)

// Names lists the formats, the default first.
var Names = []Name{Text, JSON, SARIF, GitHub, GitLab, RDJSON, JUnit, Markdown, HTML}

// Options is what a format needs to know besides the report.
type Options struct {
	// Colored applies to text alone.
	Colored bool
	// Verbose shows people what they otherwise get a count of: decided conflicts and repeated advisories.
	Verbose bool
	// Older holds the fingerprints of the findings that a comparison shows although the earlier run had them too.
	Older map[string]bool
	// HasSkill is true when the project has the skill for some coding agent, which changes the next step.
	HasSkill bool
	// ProjectName finds the name that the project's files give it. It may be nil, or return "".
	ProjectName func() string
	// FromRepository rewrites a path for the formats whose readers start at the repository's root.
	FromRepository func(string) string
}

// Write writes the report.
func Write(to io.Writer, name Name, result *report.Report, options Options) error {
	switch name {
	case JSON:
		return writeJSON(to, result)
	case SARIF:
		return writeSARIF(to, newReview(result, options.FromRepository))
	case GitHub:
		return writeGitHub(to, newReview(result, options.FromRepository))
	case GitLab:
		return writeGitLab(to, newReview(result, options.FromRepository))
	case RDJSON:
		return writeRDJSON(to, newReview(result, options.FromRepository))
	case JUnit:
		return writeJUnit(to, newReview(result, options.FromRepository))
	case Markdown:
		return writeMarkdown(to, result, options)
	case HTML:
		return writeHTML(to, result, options)
	default:
		return writeText(to, result, options)
	}
}
