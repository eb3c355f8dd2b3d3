package command

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/agent"
)

var fillCommand = command{
	name:    "fill",
	summary: "Have a coding agent's command write the whole model, unattended",
	usage:   "--with COMMAND [SPEC...] [flags]",
	examples: `
  ears-sdd model fill --with 'claude -p'
  ears-sdd model fill --with ./ask.sh cart --limit 20 --timeout 30m

The system shell runs COMMAND in the working folder, with no terminal to read, once for each batch of
` + "`model next`" + `. Its standard input has the guide and the batch, and the JSON lines in its output go to
` + "`model add`" + `, whatever text, code fence or array is around them. A batch is sent up to 3 times, with the
faults of the last answer. A last round, which runs even if nothing was left to model, has COMMAND check
each conflict and overridden clash against its sentences, and takes its corrections.

ears-sdd opens no connection, but COMMAND may send your requirements anywhere.

Exit codes:
  0  every sentence has an entry; conflicts may stand, and lint is the gate
  1  so too, but a specification is unreadable or repeats an id; standard error says which
  2  COMMAND failed, ran out of time, wrote over 8 MiB or made no progress, or a sentence that it was shown
     changed meanwhile; accepted batches are kept
`,
	offers:  files,
	prepare: prepareFill,
}

func prepareFill(flags *pflag.FlagSet) action {
	var scope scopeFlags
	var program agent.Program
	flags.StringVar(&program.Command, "with", "", "the `COMMAND` that reads a prompt and writes an answer")
	flags.DurationVar(&program.Timeout, "timeout", 10*time.Minute,
		"stop a run of the command, and all that it started, after `TIME`")
	limit := declareLimit(flags)
	scope.declareProject(flags)
	return func(arguments []string, streams Streams) (Exit, error) {
		switch {
		case strings.TrimSpace(program.Command) == "":
			return exitNoResult, errors.New("`model fill` needs --with COMMAND, which reads a prompt and writes an answer")
		case program.Timeout <= 0:
			return exitNoResult, errors.New("--timeout must be positive")
		case *limit < 1:
			return exitNoResult, errors.New("--limit must be 1 or more")
		}
		root, choices, err := chooseProducts(scope, arguments)
		if err != nil {
			return exitNoResult, err
		}
		ask := func(step, prompt string) (string, error) {
			if isTerminal(streams.Err) {
				defer showWaiting(streams.Err, step)()
			}
			return program.Ask(prompt)
		}
		exit, err := tellOfUnread(choices, streams.Err)
		if err != nil {
			return exitNoResult, err
		}
		for _, choice := range choices {
			fill := agent.Fill{Root: root, Product: choice.Product, Features: choice.features, Limit: *limit, Ask: ask}
			summary, err := fill.Run()
			if len(choices) > 1 {
				summary = productHeading(choice.Product) + summary
			}
			if err := cmp.Or(err, write(streams.Out, summary)); err != nil {
				return exitNoResult, err
			}
		}
		return exit, nil
	}
}
