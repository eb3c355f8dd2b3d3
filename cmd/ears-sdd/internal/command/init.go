package command

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/setup"
)

var initCommand = command{
	name:    "init",
	summary: "Write a configuration, and on request a CI workflow and a hook",
	usage:   "[flags]",
	examples: `
  ears-sdd init                         a commented configuration and samples
  ears-sdd init --ci --pre-commit       and the files that run the gate
  ears-sdd init --integration claude    and Spec Kit, for that coding agent
  ears-sdd init --agent claude,kiro     only the skill that teaches those agents to model

No file is overwritten, except a skill that init wrote before. In the Spec Kit commands that it
installed, it updates its own lines and keeps yours.

Exit codes:
  0  each file was created or kept
  2  one could not be created, or specify failed
`,
	prepare: prepareInit,
}

func prepareInit(flags *pflag.FlagSet) action {
	var scope scopeFlags
	var request setup.Request
	scope.declareProject(flags)
	scope.stayHere(flags)
	flags.StringSliceVar(&request.Agents, "agent", nil,
		"write the modelling skill for each coding agent in `NAME[,NAME]`: "+strings.Join(setup.Agents(), ", "))
	flags.BoolVar(&request.CI, "ci", false, "add a GitHub workflow that runs the gate")
	flags.BoolVar(&request.PreCommit, "pre-commit", false,
		"add the pre-commit hook, or print its entry if there is a configuration")
	flags.StringVar(&request.Integration, "integration", "",
		"add Spec Kit for the coding agent `NAME`, if the project lacks it")
	flags.UintVar(&request.Priority, "priority", 5, "give the Spec Kit extension the priority `N`; lower wins")
	return func(arguments []string, streams Streams) (Exit, error) {
		if len(arguments) > 0 {
			return exitNoResult, errors.New("init takes no arguments; name the folder with --project")
		}
		if flags.Changed("agent") && len(request.Agents) == 0 {
			return exitNoResult, errors.New("--agent takes one or more of " + strings.Join(setup.Agents(), ", "))
		}
		root, err := scope.root()
		if err != nil {
			return exitNoResult, err
		}
		interrupt.SurviveClosedPipe()
		return exitClean, setup.Init(siteAt(root), request, streams.Out)
	}
}
