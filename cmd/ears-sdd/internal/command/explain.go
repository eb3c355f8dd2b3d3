package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var explainCommand = command{
	name:    "explain",
	summary: "Say what a finding code means and what to do about it",
	usage:   "[CODE]",
	examples: `
  ears-sdd explain MODEL_DEAD_GUARD   one code
  ears-sdd explain                    list them all
`,
	offers:  once(listed(describedCodes)),
	prepare: func(*pflag.FlagSet) action { return explain },
}

func explain(arguments []string, streams Streams) (Exit, error) {
	if len(arguments) == 0 {
		var listing strings.Builder
		for _, entry := range report.Catalogue() {
			fmt.Fprintf(&listing, "%-29s %-8s  %s\n", entry.Code, entry.Severity, entry.Summary)
		}
		return exitClean, write(streams.Out, listing.String())
	}
	if len(arguments) > 1 {
		return exitNoResult, errors.New("explain takes one code")
	}

	code := strings.ToUpper(strings.ReplaceAll(arguments[0], "-", "_"))
	entry, known := report.Lookup(report.Code(code))
	if !known {
		return exitNoResult, fmt.Errorf("unknown code `%s`%s; `ears-sdd explain` lists them all",
			arguments[0], didYouMean(code, codeNames()))
	}
	text := fmt.Sprintf("%s (%s)\n\n%s\n\n%s\n", entry.Code, entry.Severity, wrap(entry.Summary), wrap(entry.Explanation))
	if entry.Unchecked {
		text += "\nSomething went unchecked, so a run with this finding never has the status `pass`.\n"
	}
	return exitClean, write(streams.Out, text)
}

func codeNames() (names []string) {
	for _, entry := range report.Catalogue() {
		names = append(names, string(entry.Code))
	}
	return names
}

func describedCodes() (described []string) {
	for _, entry := range report.Catalogue() {
		described = append(described, string(entry.Code)+"\t"+entry.Summary)
	}
	return described
}

func wrap(paragraph string) string {
	const width = 88
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
