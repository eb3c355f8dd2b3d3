// Package command holds the commands of ears-sdd: their flags, streams and exit codes.
package command

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Exit is the process's exit code.
type Exit int

const (
	exitClean    Exit = 0
	exitFindings Exit = 1
	exitNoResult Exit = 2
)

// Streams is where a command reads and writes.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// command has either prepare or subcommands.
type command struct {
	name, summary, usage, examples string
	// offers completes the arguments.
	offers completer
	// prepare declares the flags, and returns what to run once they are parsed.
	prepare     func(*pflag.FlagSet) action
	subcommands []command
}

type action func(arguments []string, streams Streams) (Exit, error)

var program = command{
	name:    "ears-sdd",
	summary: "ears-sdd finds the requirements in a project that contradict each other",
	usage:   "COMMAND [flags]\n  ears-sdd help COMMAND\n  ears-sdd --version",
	examples: `
  ears-sdd lint --all
  ears-sdd explain MERGE_CONFLICT_UNADJUDICATED
`,
	subcommands: slices.Concat(
		[]command{lintCommand, listCommand, modelCommand, dismissCommand, explainCommand, initCommand, doctorCommand},
		[]command{validateCommand, statusCommand},
		vocabularyCommands,
		[]command{checkCommand, exportCommand, proveCommand, schemaCommand, completionCommand},
	),
}

// Run runs the command that the arguments name.
func Run(arguments []string, streams Streams) Exit {
	exit, err := dispatch(arguments, streams)
	if err != nil {
		// With standard error gone, the exit code is all that is left to say it.
		for _, cause := range causesOf(err) {
			_, _ = fmt.Fprintf(streams.Err, "ears-sdd: %s\n", format.Plain(cause.Error()))
		}
		return exitNoResult
	}
	return exit
}

// dispatch judges the first word itself. cobra would look past it, and exit with 0 for help on an unknown command.
func dispatch(arguments []string, streams Streams) (Exit, error) {
	tree := newTree(streams)
	if len(arguments) == 0 {
		return exitNoResult, write(streams.Err, helpText(tree.root))
	}
	switch first, rest := arguments[0], arguments[1:]; {
	case first == "--version" || first == "-V":
		return exitClean, write(streams.Out, "ears-sdd "+report.ValidatorVersion+"\n")
	case first == offerRequest:
		return exitClean, writeOffer(tree.root, rest, streams.Out)
	case first == "help" && len(rest) > 0:
		arguments = slices.Concat(rest[:1], []string{"--help"}, rest[1:])
	case first == "help" || first == "--help" || first == "-h":
		return exitClean, write(streams.Out, helpText(tree.root))
	}
	if _, err := subcommand(tree.root, arguments[0]); err != nil {
		return exitNoResult, err
	}
	watchRepeats(tree.root, streams.Err)
	tree.root.SetArgs(arguments)
	err := tree.root.Execute()
	return tree.exit, cmp.Or(err, tree.helpErr)
}

func causesOf(err error) (causes []error) {
	joined, isJoined := err.(interface{ Unwrap() []error })
	if !isJoined {
		return []error{err}
	}
	for _, part := range joined.Unwrap() {
		causes = append(causes, causesOf(part)...)
	}
	return causes
}

func write(to io.Writer, text string) error {
	_, err := io.WriteString(to, text)
	return err
}

func didYouMean(name string, known []string) string {
	distance := func(candidate string) int { return levenshtein.ComputeDistance(name, candidate) }
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) > max(2, len(name)/3) {
		return ""
	}
	return " (did you mean `" + nearest + "`?)"
}
