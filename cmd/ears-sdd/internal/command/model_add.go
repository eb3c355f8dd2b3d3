package command

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/modeledit"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/named"
)

const answerHelp = `
With --json, the answer has "faults" (line, column, message) and nothing was written, or else: "entries",
"files", "notes", "conflicts" and "decided" (groups with "effect", "sides" and "clashes"), "gone", "alike",
"findings" and "remaining". Empty lists are left out.
`

var addCommand = command{
	name:    "add",
	summary: "Check JSON lines, and write them as stamped model entries",
	usage:   "[FILE] [flags]",
	examples: `
  ears-sdd model add batch.jsonl
  ears-sdd model add < batch.jsonl

Each line is one JSON object:
  {"id": "cart:2.1", "when": "event == 'add-item' and stock <= 0", "then": "add-outcome == 'rejected'"}
  {"id": "cart:2.2", "skip": "A remark on process."}
  {"assume": "not (logged-out and role == 'admin')", "reason": "A role needs a session."}

  id         FEATURE:ID, with any tail of the feature's path that is unique
  when       the situation; always, if left out
  then       what the sentence demands in it
  overrides  a list of effects and FEATURE:IDs to which it is a deliberate exception
  intent     the intention that it serves; the old entry's, if left out
  holds      a temporal formula, in place of when and then
  skip       why the sentence decides nothing
  unclear    a question for its author, alone or beside a reading
  assume     a fact of the world, on a line with only a reason

Lines with one id become one entry, and replace the entry that was there. If any line has a fault, nothing
is written and the exit code is 1: correct it, and send all lines again. Otherwise it is 0, even with conflicts.
` + answerHelp,
	offers:  files,
	prepare: prepareAdd,
}

var syncCommand = command{
	name:    "sync",
	summary: "Re-key the entries whose sentences moved, and drop those whose sentence is gone",
	usage:   "[flags]",
	examples: `
  ears-sdd model sync   after renumbering, moving or deleting requirements

Overrides and dismissals follow the keys. Each entry that is dropped is printed. One whose sentence may
be in a specification that cannot be read is kept. A [[supersede]] follows too; if its sentence is gone and
another has the id, nothing is written until you remove it.
` + answerHelp,
	prepare: prepareSync,
}

// answerFlags are those of the commands that give a [modeledit.Answer].
type answerFlags struct {
	scopeFlags
	asJSON bool
}

func (a *answerFlags) declare(flags *pflag.FlagSet) {
	a.declareProject(flags)
	flags.BoolVar(&a.asJSON, "json", false, "answer in JSON")
}

// answer runs a change on the project, and prints what came of it.
func (a *answerFlags) answer(to io.Writer, change func(root string) (modeledit.Answer, error)) (Exit, error) {
	root, err := a.root()
	if err != nil {
		return exitNoResult, err
	}
	answer, err := change(root)
	if err != nil {
		return exitNoResult, err
	}
	exit := exitClean
	if len(answer.Faults) > 0 {
		exit = exitFindings
	}
	if a.asJSON {
		return exit, format.WriteCompact(to, answer)
	}
	return exit, write(to, answer.Text())
}

func prepareAdd(flags *pflag.FlagSet) action {
	var options answerFlags
	options.declare(flags)
	return func(arguments []string, streams Streams) (Exit, error) {
		lines, err := linesToAdd(arguments, streams.In)
		if err != nil {
			return exitNoResult, err
		}
		return options.answer(streams.Out, func(root string) (modeledit.Answer, error) { return modeledit.Add(root, lines) })
	}
}

func linesToAdd(arguments []string, in io.Reader) ([]byte, error) {
	const limit = 64
	switch {
	case len(arguments) > 1:
		return nil, errors.New("`model add` takes one file of JSON lines, or reads standard input")
	case len(arguments) == 1 && arguments[0] != "-":
		lines, err := named.Read(arguments[0], limit)
		if err != nil {
			return nil, fmt.Errorf("cannot read the lines: %w", err)
		}
		return lines, nil
	}
	lines, err := io.ReadAll(io.LimitReader(in, limit<<20+1))
	if len(lines) > limit<<20 {
		return nil, fmt.Errorf("the input is larger than the limit of %d MiB", limit)
	}
	return lines, err
}

func prepareSync(flags *pflag.FlagSet) action {
	var options answerFlags
	options.declare(flags)
	return func(arguments []string, streams Streams) (Exit, error) {
		if len(arguments) > 0 {
			return exitNoResult, errors.New("`model sync` takes no argument, since a sentence may have moved anywhere")
		}
		return options.answer(streams.Out, modeledit.Sync)
	}
}
