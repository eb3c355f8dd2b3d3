package command

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/spec"
)

var exportCommand = command{
	name:    "export",
	summary: "Print a project's behaviour and questions as a NuSMV model",
	usage:   "smv [flags]",
	examples: `
  ears-sdd export smv --output project.smv && ears-sdd check project.smv
`,
	offers:  once(oneOf("smv")),
	prepare: prepareExport,
}

func prepareExport(flags *pflag.FlagSet) action {
	project := flags.String("project", "", "the project root `DIR` (default: as for lint)")
	output := flags.String("output", "", "write the model to `FILE` instead of standard output")
	flags.Bool("all", true, "export every specification, as it always does")
	return func(arguments []string, streams Streams) (Exit, error) {
		if len(arguments) != 1 || arguments[0] != "smv" {
			return exitNoResult, errors.New("the only format is smv: `ears-sdd export smv`")
		}
		root, err := findRoot(*project)
		if err != nil {
			return exitNoResult, err
		}
		files := disk.Open(root)
		model, err := conflict.ExportSMV(spec.Load(files, spec.Options{All: true, Root: root}))
		switch {
		case err != nil:
			return exitNoResult, err
		case *output == "" || *output == "-":
			return exitClean, write(streams.Out, model)
		}
		if err := refuseInput(files, *output); err != nil {
			return exitNoResult, err
		}
		return exitClean, disk.Write(*output, disk.Text(model))
	}
}
