package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/schemas"
)

var schemaCommand = command{
	name:    "schema",
	summary: "Print the JSON Schema of a report or an input file",
	usage:   "[SCHEMA]",
	examples: `
  ears-sdd schema                                      list them all
  ears-sdd schema report                               what lint --json writes
  ears-sdd schema model > .specify/model.schema.json   for an editor

An editor that uses Taplo finds the schema by a comment on a TOML file's first line:
  #:schema ../../.specify/model.schema.json
`,
	offers:  once(listed(describedSchemas)),
	prepare: func(*pflag.FlagSet) action { return printSchema },
}

func printSchema(arguments []string, streams Streams) (Exit, error) {
	if len(arguments) > 1 {
		return exitNoResult, errors.New("schema takes one name")
	}
	var names []string
	var listing strings.Builder
	for _, schema := range describedSchemas() {
		name, description, _ := strings.Cut(schema, "\t")
		names = append(names, name)
		fmt.Fprintf(&listing, "%-13s %s\n", name, description)
	}
	if len(arguments) == 0 {
		return exitClean, write(streams.Out, listing.String())
	}
	text, known := schemas.Text(schemas.Name(arguments[0]))
	if !known {
		return exitNoResult, fmt.Errorf("unknown schema `%s`%s; `ears-sdd schema` lists them all",
			arguments[0], didYouMean(arguments[0], names))
	}
	return exitClean, write(streams.Out, text)
}

func describedSchemas() (described []string) {
	for _, name := range schemas.Names() {
		text, _ := schemas.Text(name)
		var head struct{ Description string }
		_ = json.Unmarshal([]byte(text), &head) // the tests compile every schema
		subject, _, _ := strings.Cut(head.Description, ". ")
		described = append(described, string(name)+"\t"+subject)
	}
	return described
}
