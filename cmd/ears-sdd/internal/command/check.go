package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/checking"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/named"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/proof"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var checkCommand = command{
	name:    "check",
	summary: "Check CTL properties of a NuSMV model (.smv) or an explicit structure (.fsm)",
	usage:   "MODEL [flags]",
	examples: `
  ears-sdd check lift.smv                                  the model's own properties
  ears-sdd check lift.smv --formula 'AG EF floor = 0'      and one more
  ears-sdd check door.fsm --formula 'AF(open)' --justice '~stuck' --engine explicit

Exit codes:
  0  every property holds
  1  one does not
  2  no verdict: bad input, no CTL property, an exhausted budget, no fair initial state, or a failed proof
`,
	offers:  once(files),
	prepare: prepareCheck,
}

type engineName string

const (
	engineBDD      engineName = "bdd"
	engineExplicit engineName = "explicit"

	defaultStepBudget = 500_000_000
	maxModelSize      = named.MiB(256)
	maxFormulas       = 2_000_000
)

type check struct {
	formulas, formulaFiles, justice []string

	engine  engineName
	options solve.Options
	json    bool
	color   colorMode
	proof   proofFlags
}

func prepareCheck(flags *pflag.FlagSet) action {
	c := &check{}
	flags.StringArrayVar(&c.formulas, "formula", nil, "check the formula `F` too; may be repeated")
	flags.StringArrayVar(&c.formulaFiles, "formulas", nil, "check each line of `FILE` too")
	flags.StringArrayVar(&c.justice, "justice", nil,
		"count only paths on which `F` holds infinitely often; may be repeated")
	choiceFlag(flags, &c.engine, "engine", "the engine (explicit is for .fsm)", engineBDD, engineExplicit)
	flags.BoolVar(&c.options.CountReachable, "reachable", false, "count the reachable states")
	flags.Uint64Var(&c.options.Steps, "step-budget", defaultStepBudget, "give up after `N` steps of the BDD kernel")
	flags.BoolVar(&c.json, "json", false, "write the report as JSON")
	choiceFlag(flags, &c.color, "color", "when to use colour", colorAuto, colorAlways, colorNever)
	c.proof.declare(flags)
	return c.run
}

func (c *check) run(arguments []string, streams Streams) (Exit, error) {
	if len(arguments) != 1 {
		return exitNoResult, errors.New("check takes one model; see `ears-sdd check --help`")
	}
	request, err := c.request(arguments[0])
	if err != nil {
		return exitNoResult, err
	}
	result, err := c.decide(request, streams)
	if err != nil {
		return exitNoResult, err
	}
	if len(result.Properties) == 0 && !request.Reachable && result.Undecided == "" {
		return exitNoResult, nothingToCheck(result)
	}

	name := format.Text
	if c.json {
		name = format.JSON
	}
	if err := format.WriteCheck(streams.Out, name, result, c.color.appliesTo(streams.Out)); err != nil {
		return exitNoResult, fmt.Errorf("cannot write the report: %w", err)
	}
	switch _, fail, _ := result.Counts(); {
	case result.Vacuous || result.Undecided != "":
		return exitNoResult, nil
	case fail > 0:
		return exitFindings, nil
	default:
		return exitClean, nil
	}
}

func nothingToCheck(result *checking.Report) error {
	const advice = "give one with --formula, or ask for --reachable"
	if len(result.Unchecked) == 0 {
		return fmt.Errorf("%s states no property; %s", result.Model, advice)
	}
	var faults []error
	for _, skipped := range result.Unchecked {
		faults = append(faults, fmt.Errorf("%s:%d: %s is not checked", result.Model, skipped.Line, skipped.Kind))
	}
	return errors.Join(append(faults, fmt.Errorf("%s states no property in CTL; %s", result.Model, advice))...)
}

func (c *check) decide(request checking.Request, streams Streams) (*checking.Report, error) {
	certified, err := c.proof.wanted()
	switch {
	case err != nil:
		return nil, err
	case c.engine == engineExplicit && certified:
		return nil, errors.New("only the bdd engine can be certified")
	case c.engine == engineExplicit:
		return request.Explicit()
	}
	var certification *report.Certification
	result, err := request.Symbolic(func(model *ctl.Model) (result *ctl.Result, err error) {
		if isTerminal(streams.Err) {
			update, erase := showProgress(streams.Err, len(model.Properties), c.options.Steps)
			defer erase()
			c.options.Progress = update
		}
		if !certified {
			return solve.Check(model, c.options), nil
		}
		job := proof.CheckJob{Request: request, Steps: c.options.Steps}
		local := func() (certify.Prover, error) { return checkProver(job, c.options.Progress) }
		result, certification, err = job.Verify(model, c.proof.settings, local)
		return result, err
	})
	if err == nil {
		result.Certification = certification
	}
	return result, err
}

func (c *check) request(path string) (request checking.Request, err error) {
	request.Reachable = c.options.CountReachable
	if request.Model, err = readSource(path); err != nil {
		return request, err
	}
	request.Questions.Formulas = flagSources("--formula", c.formulas)
	request.Questions.Justice = flagSources("--justice", c.justice)
	for _, name := range c.formulaFiles {
		file, err := readSource(name)
		if err != nil {
			return request, err
		}
		linesBefore := 0
		for line := range strings.SplitSeq(file.Text, "\n") {
			text := strings.TrimSpace(line)
			if text != "" && !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "--") {
				formula := &input.Source{Name: name, Text: line, LinesBefore: linesBefore}
				request.Questions.Formulas = append(request.Questions.Formulas, formula)
			}
			if len(request.Questions.Formulas) > maxFormulas {
				return request, errors.New("--formulas gives more than the limit of 2,000,000 formulas")
			}
			linesBefore++
		}
	}
	return request, nil
}

// flagSources numbers a flag's values like lines, so that an error says which one it is in.
func flagSources(flag string, texts []string) (sources []*input.Source) {
	for i, text := range texts {
		sources = append(sources, &input.Source{Name: flag, Text: text, LinesBefore: i})
	}
	return sources
}

func readSource(name string) (*input.Source, error) {
	data, err := named.Read(name, maxModelSize)
	if err != nil {
		return nil, err
	}
	return input.Decode(name, data), nil
}
