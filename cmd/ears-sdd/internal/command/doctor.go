package command

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/setup"
)

var doctorCommand = command{
	name:    "doctor",
	summary: "Say what is set up, what is not, and how to fix it",
	usage:   "[flags]",
	examples: `
  ears-sdd doctor
  ears-sdd doctor --project services/billing

Exit codes:
  0  the project has requirements or a .specify folder, whatever the warnings
  1  it has neither
  2  the run could not start
`,
	prepare: prepareDoctor,
}

func prepareDoctor(flags *pflag.FlagSet) action {
	var scope scopeFlags
	scope.declareProject(flags)
	scope.stayHere(flags)
	return func(arguments []string, streams Streams) (Exit, error) {
		if len(arguments) > 0 {
			return exitNoResult, errors.New("doctor takes no arguments; name the folder with --project")
		}
		root, err := scope.root()
		if err != nil {
			return exitNoResult, err
		}
		diagnosis := setup.Diagnose(siteAt(root))
		exit := exitClean
		if diagnosis.Failed() {
			exit = exitFindings
		}
		return exit, write(streams.Out, diagnosis.String())
	}
}
