package command

import (
	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/agent"
)

var namesCommand = command{
	name:    "names",
	summary: "List the terms and effects, with their types, values and users",
	usage:   "[WORD|PATTERN...] [flags]",
	examples: `
  ears-sdd model names             all of them, and who demands which value
  ears-sdd model names cart store  those with either word in a name or value, and their sentences
  ears-sdd model names '*-store'   those that the pattern reaches

Names that only drafts use are left out. The text comes in pages of under 30,000 bytes.
JSON is never paged, and has every user: ` + "`ears-sdd schema model-names`" + ` describes it.
`,
	prepare: prepareNames,
}

func prepareNames(flags *pflag.FlagSet) action {
	var scope scopeFlags
	var view viewFlags
	view.declare(flags)
	scope.declareProject(flags)
	return func(arguments []string, streams Streams) (Exit, error) {
		_, choices, err := chooseProducts(scope, nil)
		if err != nil {
			return exitNoResult, err
		}
		again := append([]string{"names"}, arguments...)
		if len(choices) == 1 {
			return exitClean, view.show(agent.FindNames(choices[0].Inventory, arguments), scope, again, streams.Out)
		}
		if view.asJSON {
			return exitNoResult, errSeveralProducts("the JSON", choices[len(choices)-1].Product)
		}
		view.page = "all" // a page number would mean another page in each product
		for _, choice := range choices {
			if err := write(streams.Out, productHeading(choice.Product)); err != nil {
				return exitNoResult, err
			}
			if err := view.show(agent.FindNames(choice.Inventory, arguments), scope, again, streams.Out); err != nil {
				return exitNoResult, err
			}
		}
		return exitClean, nil
	}
}
