package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/agent"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var guideCommand = command{
	name:    "guide",
	summary: "Print how to model, for a coding agent or a person",
	usage:   "[flags]",
	examples: `
  ears-sdd model guide
  ears-sdd init --agent claude   install the same text as a skill
`,
	prepare: func(*pflag.FlagSet) action { return printGuide },
}

func printGuide(arguments []string, streams Streams) (Exit, error) {
	if len(arguments) > 0 {
		return exitNoResult, errors.New("`model guide` takes no arguments")
	}
	return exitClean, write(streams.Out, agent.Guide)
}

var nextCommand = command{
	name:    "next",
	summary: "Show the next sentences to model, with alike entries and the names in use",
	usage:   "[SPEC...] [flags]",
	examples: `
  ears-sdd model next                   of the whole project, whichever feature is current
  ears-sdd model next --page 2          the rest of the same batch
  ears-sdd model next cart --limit 10   of one feature, by its path or a unique tail of it

A batch has the first sentences whose entry is missing, a draft, stale or unusable, with their
headings and glossary. Then come the assumptions, the 20 modelled requirements that are most like
each sentence, with their entries as lines for ` + "`model add`" + `, and the names in use with examples.
The text comes in pages of under 30,000 bytes, and says what it leaves out. JSON is never paged:
` + "`ears-sdd schema model-next`" + ` describes it.

Exit codes:
  0  the batch was shown, or nothing remains
  1  so too, but a specification is unreadable or repeats an id; standard error says which
  2  the project, a model or a SPEC could not be read
`,
	offers:  files,
	prepare: prepareNext,
}

func prepareNext(flags *pflag.FlagSet) action {
	var scope scopeFlags
	var view viewFlags
	limit := declareLimit(flags)
	view.declare(flags)
	scope.declareProject(flags)
	flags.Bool("all", false, "")
	flags.Lookup("all").Hidden = true // it is what happens anyway, and a habit from lint
	return func(arguments []string, streams Streams) (Exit, error) {
		if *limit < 1 {
			return exitNoResult, errors.New("--limit must be 1 or more")
		}
		_, choices, err := chooseProducts(scope, arguments)
		if err != nil {
			return exitNoResult, err
		}
		batch, err := nextBatch(choices, *limit, streams.Err)
		if err != nil {
			return exitNoResult, err
		}
		again := append([]string{"next"}, arguments...)
		if *limit != agent.DefaultLimit {
			again = append(again, "--limit", strconv.Itoa(*limit))
		}
		if err := view.show(batch, scope, again, streams.Out); err != nil {
			return exitNoResult, err
		}
		return tellOfUnread(choices, streams.Err)
	}
}

func declareLimit(flags *pflag.FlagSet) *int {
	return flags.Int("limit", agent.DefaultLimit, "put at most `N` sentences in a batch")
}

// featureArguments gives each path that exists from the project root. Any other may be the tail of one.
func featureArguments(arguments []string, root string) (names []string) {
	for _, argument := range arguments {
		located := locateArgument(argument, root)
		if _, err := os.Stat(located); err == nil && filepath.IsAbs(located) && isUnder(located, root) {
			argument, _ = filepath.Rel(root, located)
		}
		names = append(names, filepath.ToSlash(argument))
	}
	return names
}

// tellOfUnread names the errors that keep a sentence from ever coming up. It only counts the places
// where nothing was recognised, since it says this with every batch.
func tellOfUnread(choices []productChoice, to io.Writer) (Exit, error) {
	var findings []report.Finding
	for _, choice := range choices {
		findings = append(findings, choice.Findings...)
	}
	exit, places := exitClean, 0
	for _, finding := range findings {
		switch {
		case !readingFaults[finding.Code] && finding.Code != report.ReqDuplicate:
		case finding.Severity != report.Error || finding.Code == report.ReqNone:
			places++
		default:
			exit = exitFindings
			if err := format.WriteHeadline(to, &finding); err != nil {
				return exitNoResult, err
			}
		}
	}
	if places == 0 {
		return exit, nil
	}
	return exit, write(to, fmt.Sprintf(
		"ears-sdd: no requirement could be read in %s; `ears-sdd list --all` says where and why\n",
		format.Counted(places, "file or passage", "files or passages")))
}
