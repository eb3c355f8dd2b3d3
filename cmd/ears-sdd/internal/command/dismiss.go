package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/modeledit"
)

var dismissCommand = command{
	name:    "dismiss",
	summary: "Record that a conflict guessed from the wording is none",
	usage:   "A B --reason TEXT [flags]",
	examples: `
  ears-sdd dismiss 001-shipping:FR-003 004-privacy:FR-001 --reason "Tracking mail is not marketing."

Name each requirement as FEATURE:ID, with any unique end of the feature's path, or by an id that only one
feature has. The dismissal follows the sentences when they move, and lapses when one is reworded.
An exact conflict cannot be dismissed. A refusal writes nothing and exits 2.
`,
	prepare: prepareDismiss,
}

func prepareDismiss(flags *pflag.FlagSet) action {
	var scope scopeFlags
	scope.declareProject(flags)
	reason := flags.String("reason", "", "the `TEXT` that says why it is no conflict")
	return func(arguments []string, streams Streams) (Exit, error) {
		switch {
		case len(arguments) < 2:
			return exitNoResult, errors.New("`dismiss` takes the requirements of the conflict, each as FEATURE:ID")
		case !flags.Changed("reason"):
			return exitNoResult, errors.New("`dismiss` needs --reason, to say why this is no conflict")
		}
		root, err := scope.root()
		if err != nil {
			return exitNoResult, err
		}
		path, between, err := modeledit.Dismiss(root, arguments, *reason)
		if err != nil {
			return exitNoResult, err
		}
		answer := fmt.Sprintf("%s: dismissed the conflict between %s, until one of them is reworded",
			path, strings.Join(between, " and "))
		return exitClean, write(streams.Out, format.Plain(answer)+"\n")
	}
}
