package command

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/named"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

const vocabularyExitCodes = `
Exit codes:
  0  it was printed; standard error says what could not be read
  2  the run could not start
`

var vocabularyCommands = []command{
	{
		name:    "vocab-init",
		summary: "Print candidate terms from the wording of the requirements",
		usage:   "[flags]",
		examples: `
  ears-sdd vocab-init --all > candidates.toml
` + vocabularyExitCodes,
		prepare: prepareVocabInit,
	},
	{
		name:    "vocab-export",
		summary: "Print the vocabulary as SKOS in Turtle",
		usage:   "[flags]",
		examples: `
  ears-sdd vocab-export --all --base https://example.org/pump > pump.ttl
` + vocabularyExitCodes,
		prepare: prepareVocabExport,
	},
	{
		name:    "vocab-import",
		summary: "Print the SKOS concepts of a Turtle file as a vocabulary",
		usage:   "FILE",
		examples: `
  ears-sdd vocab-import pump.ttl > imported.toml

Exit codes:
  0  it was printed; standard error says what was fused or left out
  2  the file is unreadable or not Turtle
`,
		offers:  once(files),
		prepare: func(*pflag.FlagSet) action { return importVocabulary },
	},
}

// vocabularyWriter returns what to print, and the faults of the vocabularies behind it.
type vocabularyWriter func(*spec.Project) (string, []report.Finding, error)

func prepareVocabInit(flags *pflag.FlagSet) action {
	return prepareVocabulary(flags, func(project *spec.Project) (string, []report.Finding, error) {
		text, faults := project.DraftVocabulary()
		return text, append(readingFaultsOf(project), faults...), refuseLargeVocabulary(text, "take one feature at a time")
	})
}

func prepareVocabExport(flags *pflag.FlagSet) action {
	var base string
	act := prepareVocabulary(flags, func(project *spec.Project) (string, []report.Finding, error) {
		text, faults, err := project.ExportVocabulary(base)
		// An export needs no sentence, and a project may have a vocabulary before any specification.
		reading := slices.DeleteFunc(readingFaultsOf(project), func(finding report.Finding) bool {
			return finding.Code == report.SpecNone || finding.Code == report.ReqNone || finding.Code == report.ReqUnread
		})
		return text, append(reading, faults...), err
	})
	flags.StringVar(&base, "base", "https://example.org/vocabulary", "the `IRI` of the concept scheme")
	return act
}

func prepareVocabulary(flags *pflag.FlagSet, writer vocabularyWriter) action {
	var gate gateFlags
	gate.declare(flags)
	flags.Lookup("phase").Hidden, flags.Lookup("json").Hidden = true, true // accepted, with no effect
	return func(arguments []string, streams Streams) (Exit, error) {
		options, err := gate.options(arguments)
		if err != nil {
			return exitNoResult, err
		}
		options.Rules, options.Phase = spec.Lint, ""
		project := spec.Load(os.DirFS(options.Root), options)
		if products := project.Products(); len(products) > 1 {
			return exitNoResult, errSeveralProducts("a vocabulary", products[len(products)-1].Folder())
		}
		text, faults, err := writer(project)
		if err != nil {
			return exitNoResult, err
		}
		for _, fault := range faults {
			if err := format.WriteHeadline(streams.Err, &fault); err != nil {
				return exitNoResult, err
			}
		}
		return exitClean, write(streams.Out, text)
	}
}

func readingFaultsOf(project *spec.Project) []report.Finding {
	return slices.DeleteFunc(project.Findings(), func(finding report.Finding) bool { return !readingFaults[finding.Code] })
}

const (
	maxTurtleSize named.MiB = 64
	// maxVocabularySize is the loader's limit on any file.
	maxVocabularySize named.MiB = 16
)

func refuseLargeVocabulary(text, remedy string) error {
	if int64(len(text)) <= int64(maxVocabularySize)<<20 {
		return nil
	}
	return fmt.Errorf("the vocabulary would be larger than the limit of %d MiB; %s", maxVocabularySize, remedy)
}

func importVocabulary(arguments []string, streams Streams) (Exit, error) {
	if len(arguments) != 1 {
		return exitNoResult, errors.New("name one Turtle file: `ears-sdd vocab-import FILE`")
	}
	data, err := named.Read(arguments[0], maxTurtleSize)
	if err != nil {
		return exitNoResult, err
	}
	vocabulary, notes, err := spec.ImportVocabulary(arguments[0], data)
	if err != nil {
		return exitNoResult, err
	}
	if err := refuseLargeVocabulary(vocabulary, "split "+arguments[0]); err != nil {
		return exitNoResult, err
	}
	for _, note := range notes {
		if err := write(streams.Err, "ears-sdd: "+format.Plain(note)+"\n"); err != nil {
			return exitNoResult, err
		}
	}
	return exitClean, write(streams.Out, vocabulary)
}
