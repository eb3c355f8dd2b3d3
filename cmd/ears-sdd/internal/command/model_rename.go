package command

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/modeledit"
	"github.com/ears-sdd/ears-sdd/spec"
)

var renameCommand = command{
	name:    "rename",
	summary: "Rename or merge a term, an effect or a value across the project",
	usage:   "OLD NEW [flags]",
	examples: `
  ears-sdd model rename cart-layout layout         merges the two, if the new name is in use
  ears-sdd model rename layout=tiles layout=grid   one value of an enum
  ears-sdd model rename --effect muted silent      where a term has that name too

A change that would add a fault, such as a merge of two types, writes nothing and exits 1.
` + answerHelp,
	prepare: prepareRename,
}

func prepareRename(flags *pflag.FlagSet) action {
	var options answerFlags
	term := flags.Bool("term", false, "OLD is the term of that name")
	effect := flags.Bool("effect", false, "OLD is the effect of that name")
	options.declare(flags)
	return func(arguments []string, streams Streams) (Exit, error) {
		var space spec.Namespace
		switch {
		case len(arguments) != 2:
			return exitNoResult, errors.New("`model rename` takes the old name and the new one, or NAME=OLD and NAME=NEW")
		case *term && *effect:
			return exitNoResult, errors.New("give --term or --effect, not both")
		case *term:
			space = spec.Terms
		case *effect:
			space = spec.Effects
		}
		return options.answer(streams.Out, func(root string) (modeledit.Answer, error) {
			return modeledit.Rename(root, space, arguments[0], arguments[1])
		})
	}
}
