package command

import (
	"errors"
	"sync"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/prover"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/history"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/pacing"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/proof"
	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/conflict/analysis"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

var lintCommand = command{
	name:    "lint",
	summary: "Find contradictions and faults in a project's requirements",
	usage:   "[SPEC...] [flags]",
	examples: `
  ears-sdd lint --all                               every feature, and all of them together
  ears-sdd lint specs/001-billing                   one feature
  ears-sdd lint --all --json --output report.json   a report for a review bot
  ears-sdd lint --all --fail-on warning             a stricter gate
  ears-sdd lint --all --since origin/main           only what a branch adds
  ears-sdd lint --all --report html=report.html     text, and a page to look at

Exit codes:
  0  no finding at or above --fail-on
  1  there is one
  2  the run could not start, a proof failed, or the report could not be written
`,
	offers:  files,
	prepare: prepareLint,
}

const unfinishedEditNote = "ears-sdd: an edit of several files is under way or was killed, so some may lack it; " +
	"the next command that writes, such as `ears-sdd model sync`, finishes it\n"

type lint struct {
	flags           *pflag.FlagSet
	scope           scopeFlags
	check           conflict.Options
	reports         reportFlags
	since, baseline string
	phase           report.Phase
	proof           proofFlags
	levels          levelFlag
}

func prepareLint(flags *pflag.FlagSet) action {
	l := &lint{flags: flags, levels: levelFlag{}}
	l.scope.declare(flags)
	l.reports.declare(flags)
	choiceFlag(flags, &l.check.FailOn, "fail-on", "the least severity that fails",
		report.Error, report.Warning, report.Advisory)
	flags.Var(l.levels, "severity", "make a code off, advisory, warning or error; may be repeated")
	flags.IntVar(&l.check.MaxFindings, "max-findings", analysis.DefaultMaxFindings,
		"keep the first `N` findings of each code")
	choiceFlag(flags, &l.phase, "phase", "also run the gates of a phase",
		report.SpecPhase, report.PlanPhase, report.TasksPhase, report.FinalPhase)
	flags.StringVar(&l.since, "since", "", "report only the findings that the git revision `REV` did not have")
	flags.StringVar(&l.baseline, "baseline", "", "report only the findings that the JSON report `FILE` does not have")
	l.proof.declare(flags)
	return l.run
}

func (l *lint) run(arguments []string, streams Streams) (Exit, error) {
	if err := l.reconcileFlags(); err != nil {
		return exitNoResult, err
	}
	options, err := l.scope.options(arguments)
	if err != nil {
		return exitNoResult, err
	}
	if l.flags.Changed("phase") {
		options.Phase = l.phase
	}
	options.Levels = l.levels
	pacing.Relax()
	files := disk.Open(options.Root)
	if files.HasUnfinishedEdit() {
		_ = write(streams.Err, unfinishedEditNote) // the report matters more
	}
	result, err := l.analyseAndCompare(files, options)
	if err == nil {
		err = l.reports.deliver(result, files, streams)
	}
	switch {
	case err != nil:
		return exitNoResult, err
	case !result.OK:
		return exitFindings, nil
	}
	return exitClean, nil
}

func (l *lint) reconcileFlags() error {
	switch {
	case l.check.MaxFindings < 1:
		return errors.New("--max-findings must be at least 1")
	case l.since != "" && l.baseline != "":
		return errors.New("give --since or --baseline, not both")
	// An unset CI variable must not pass for "compare with nothing".
	case l.flags.Changed("since") && l.since == "", l.flags.Changed("baseline") && l.baseline == "":
		return errors.New("--since and --baseline need a value that is not empty")
	}
	return l.reports.reconcile(l.baseline)
}

// analyseAndCompare reads the earlier run first, so that a mistake in naming it costs no analysis.
func (l *lint) analyseAndCompare(files *disk.Project, options spec.Options) (result *report.Report, err error) {
	project := sync.OnceValue(func() *spec.Project { return spec.Load(files, options) })
	var earlier *history.Earlier
	var saved *report.Report
	if l.since != "" {
		earlier, err = history.FromRevision(l.since, options, l.check, project)
	} else if l.baseline != "" {
		saved, err = history.ReadBaseline(l.baseline)
	}
	if err != nil {
		return nil, err
	}
	switch certified, err := l.proof.wanted(); {
	case err != nil:
		return nil, err
	case certified:
		local := func(run certify.Run) certify.Prover { return prover.ForQuestions(run) }
		if result, err = proof.VerifyLint(files, options, l.check, l.proof.settings, local); err != nil {
			return nil, err
		}
	default:
		result = conflict.Check(project(), l.check)
	}
	if saved != nil {
		earlier = history.FromBaseline(saved, l.baseline)
	}
	if earlier != nil {
		l.reports.older = earlier.Subtract(result)
		earlier.AddSupersessions(result, project().Supersessions())
	}
	return result, nil
}
