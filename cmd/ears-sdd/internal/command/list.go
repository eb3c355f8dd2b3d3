package command

import (
	"os"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

var listCommand = command{
	name:    "list",
	summary: "Show the requirements that were read, and how each was understood",
	usage:   "[SPEC...] [flags]",
	examples: `
  ears-sdd list --all
  ears-sdd list docs/requirements.md --json

Exit codes:
  0  every chosen specification was read
  1  one could not be found or read; standard error says which
  2  the run could not start
`,
	offers:  files,
	prepare: prepareList,
}

// readingFaults are the findings that make a list shorter than the documents are.
var readingFaults = map[report.Code]bool{
	report.ConfigInvalid: true, report.ConfigUnreadable: true, report.FeatureMissing: true, report.SpecOutsideProject: true,
	report.SpecNone: true, report.SpecUnreadable: true, report.ReqNone: true, report.ReqUnread: true,
	report.SpecElsewhere: true, report.SpecGlobUnmatched: true, report.SpecNotCheckedOut: true,
}

func prepareList(flags *pflag.FlagSet) action {
	var scope scopeFlags
	scope.declare(flags)
	asJSON := flags.Bool("json", false, "write JSON")
	withStatements := flags.Bool("statements", false, "also show scenarios, success criteria and other statements")
	return func(arguments []string, streams Streams) (Exit, error) {
		options, err := scope.options(arguments)
		if err != nil {
			return exitNoResult, err
		}
		project := spec.Load(os.DirFS(options.Root), options)
		list := format.List{Requirements: project.Requirements(), Retired: project.Retired()}
		if *withStatements {
			list.Statements = project.Statements()
		}
		if err := format.WriteList(streams.Out, list, *asJSON); err != nil {
			return exitNoResult, err
		}
		exit := exitClean
		for _, finding := range project.Findings() {
			if !readingFaults[finding.Code] {
				continue
			}
			if finding.Severity == report.Error {
				exit = exitFindings
			}
			if err := format.WriteHeadline(streams.Err, &finding); err != nil {
				return exitNoResult, err
			}
		}
		return exit, nil
	}
}
