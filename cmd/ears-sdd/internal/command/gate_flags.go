package command

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// gateFlags are those that validate, status, vocab-init and vocab-export share.
type gateFlags struct {
	scope scopeFlags
	phase report.Phase
	json  bool
}

func (g *gateFlags) declare(flags *pflag.FlagSet) {
	g.scope.declare(flags)
	g.scope.stayHere(flags)
	choiceFlag(flags, &g.phase, "phase", "the gate",
		report.FinalPhase, report.SpecPhase, report.PlanPhase, report.TasksPhase)
	flags.BoolVar(&g.json, "json", false, "write JSON")
}

func (g *gateFlags) options(arguments []string) (spec.Options, error) {
	if len(arguments) > 0 {
		return spec.Options{}, errors.New("this command takes no arguments; name a feature with --feature")
	}
	options, err := g.scope.options(nil)
	options.Rules, options.Phase = spec.Validate, g.phase
	return options, err
}
