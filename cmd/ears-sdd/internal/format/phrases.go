package format

import (
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Counted returns a count with the right form of its noun.
func Counted(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", count, many)
}

func coverage(summary report.Summary) string {
	text := fmt.Sprintf("%d of %d modelled", summary.Modelled, summary.Requirements)
	if summary.Drafted > 0 {
		text += " (" + Counted(summary.Drafted, "draft", "drafts") + ")"
	}
	text += ", in " + Counted(summary.Features, "feature", "features")
	if summary.Skipped > 0 {
		text += fmt.Sprintf("; %d skipped", summary.Skipped)
	}
	if summary.Retired > 0 {
		text += fmt.Sprintf("; %d retired", summary.Retired)
	}
	if summary.Statements > 0 {
		text += fmt.Sprintf("; %d of %s unmodelled",
			summary.Statements-summary.StatementsModelled, Counted(summary.Statements, "statement", "statements"))
	}
	switch {
	case summary.Sharing > 0:
		text += "; " + Counted(summary.Sharing, "shares", "share") + " an effect with another"
	case summary.Modelled > summary.Drafted:
		text += "; no two share an effect, so the model can never show a conflict between them"
	}
	return text
}

func quote(side report.Related) string {
	return fmt.Sprintf(`%s (%s:%d): "%s"`, side.Requirement, side.Path, side.Line, side.Sentence)
}

func describeRelated(related report.Related) string {
	if related.Sentence == "" {
		return related.Message
	}
	return related.Message + `, "` + related.Sentence + `"`
}

// joinWithAnd takes at least two names.
func joinWithAnd(names []string) string {
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// traceEnding is the last step in the story of a conflict.
func traceEnding(finding *report.Finding) string {
	if len(finding.Detail.Requirements) > 2 {
		return "now all apply"
	}
	return "now both apply"
}

func totals(summary report.Summary) string {
	return Counted(summary.Errors, "error", "errors") + ", " + Counted(summary.Warnings, "warning", "warnings") + ", " +
		Counted(summary.Advisories, "advisory", "advisories")
}

func comparison(c *report.Comparison) string {
	text := fmt.Sprintf("only what is new since %s is shown; %s hidden, %d fixed",
		c.Value, Counted(c.Hidden, "older finding", "older findings"), c.Fixed)
	if c.Truncated {
		text += "; that run was cut by --max-findings, so some may only seem new"
	}
	return text
}

// story tells a trace as the transitions that it takes.
func story(e *report.Evidence) []string {
	steps := []string{"start"}
	for i, step := range e.Trace[1:] {
		if e.LoopStart != nil && i == *e.LoopStart {
			step.Via = "then for ever: " + step.Via
		}
		steps = append(steps, step.Via)
	}
	return steps
}

// storyEnding is the story with a last step, unless it never ends.
func storyEnding(e *report.Evidence, ending string) []string {
	if e.LoopStart != nil {
		return story(e)
	}
	return append(story(e), ending)
}

// shortfall is "" for a run that checked everything exactly.
func shortfall(result *report.Report) string {
	if reasons := result.Shortfalls(); reasons != nil {
		return "Not everything was checked exactly: " + strings.Join(reasons, "; ") + "."
	}
	return ""
}

var scopeOrigins = map[report.ScopeSource]string{
	report.FromGlob:           "all matching specifications",
	report.FromArguments:      "from the command line",
	report.FromFlag:           "from --feature",
	report.FromEnvironment:    "from SPECIFY_FEATURE_DIRECTORY",
	report.FromFeaturePointer: "from .specify/feature.json",
}

// DescribeScope says which specifications were chosen, and by whom.
func DescribeScope(scope report.Scope) string {
	return fmt.Sprintf("%s (%s)", scope.Value, scopeOrigins[scope.Source])
}

// DescribeDisabled names the layers that are off.
func DescribeDisabled(layers []report.Layer) string {
	names := make([]string, len(layers))
	for i, layer := range layers {
		names[i] = string(layer)
	}
	return strings.Join(names, ", ") + " (not checked)"
}
