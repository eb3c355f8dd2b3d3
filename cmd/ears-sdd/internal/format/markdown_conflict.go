package format

import (
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// conflictLines returns a lone conflict's message, each sentence with its guard, and the witness.
func conflictLines(finding *report.Finding) []listLine {
	lines := []listLine{{0, finding.Message}}
	for i, own := range partiesOf(finding) {
		lines = append(lines, listLine{1, quote(own.Related)})
		if readings := finding.Detail.Readings; readings != nil {
			lines = append(lines, listLine{2, basisLabels[readings[i].Basis] + " " + describeReading(readings[i])})
		} else {
			lines = append(lines, guardLines(2, own)...)
		}
	}
	return append(lines, witnessLines(finding)...)
}

func guardLines(depth int, own party) []listLine {
	if words := applies(own.side); words != "" {
		return []listLine{{depth, "applies " + words}}
	}
	return nil
}

func witnessLines(finding *report.Finding) (lines []listLine) {
	e := finding.Detail.Evidence
	if e == nil {
		return nil
	}
	if len(e.Trace) > 0 {
		lines = append(lines, listLine{1, "Trace: " + strings.Join(story(e), "; ")})
	}
	w := witnessOf(finding)
	lines = append(lines, listLine{1, "Witness: `" + strings.Join(w.decisive, "`, `") + "`"})
	if w.rest != nil {
		lines = append(lines, listLine{2, "with `" + strings.Join(w.rest, "`, `") + "`"})
	}
	return lines
}

// inFencedTOML spells out what a host might act on even in code. These occur only in strings, which keep their value.
var inFencedTOML = strings.NewReplacer("<", `\u003c`, "@", `\u0040`, "#", `\u0023`, "`", `\u0060`)

// markdownDecision puts TOML in blocks, which a host offers to copy.
func markdownDecision(d decision) string {
	var text strings.Builder
	fmt.Fprintf(&text, "  - **%s**\n", d.question)
	for _, a := range d.answers {
		fmt.Fprintf(&text, "    - %s\n", markdownLine(a.outcome))
		for _, s := range a.steps {
			if s.isCommand {
				fmt.Fprintf(&text, "      %s\n", markdownLine(s.lead()+" `"+s.paste[0]+"`"))
				continue
			}
			fmt.Fprintf(&text, "      %s\n", markdownLine(s.lead()))
			if s.paste == nil {
				continue
			}
			text.WriteString("      ```toml\n")
			for _, line := range s.paste {
				fmt.Fprintf(&text, "      %s\n", inFencedTOML.Replace(Plain(line)))
			}
			text.WriteString("      ```\n")
		}
	}
	return text.String()
}

func markdownLine(text string) string {
	return inlineMarkdown(shorten(Plain(text), longestCommentLine))
}
