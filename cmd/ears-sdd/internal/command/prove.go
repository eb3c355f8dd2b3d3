package command

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/prover"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/proof"
)

var proveCommand = command{
	name:    "prove",
	summary: "Be the prover for another ears-sdd, on standard input and output",
	examples: `
  ears-sdd check lift.smv --prover 'ears-sdd prove'
  ears-sdd lint --all --prover 'ssh big-machine ears-sdd prove'
`,
	prepare: func(*pflag.FlagSet) action { return prove },
}

func prove(arguments []string, streams Streams) (Exit, error) {
	if len(arguments) > 0 || isTerminal(streams.Out) {
		return exitNoResult, errors.New("prove takes no arguments and is started by --prover; see `ears-sdd prove --help`")
	}
	return exitClean, certify.Serve(streams.In, streams.Out, func(data []byte) (certify.Prover, error) {
		switch job, err := proof.DecodeJob(data); {
		case err != nil:
			return nil, err
		case job.Lint != nil:
			return prover.ForQuestions(job.Lint.Run()), nil
		case job.Check != nil && job.Check.Model != nil:
			proof.LimitProverHeap()
			return checkProver(*job.Check, nil)
		default:
			return nil, errors.New("the job asks for nothing")
		}
	})
}

func checkProver(job proof.CheckJob, progress func(solve.Progress)) (certify.Prover, error) {
	model, err := job.Read()
	if err != nil {
		return nil, err
	}
	return prover.ForModel(model, solve.Options{Steps: job.Steps, CountReachable: job.Reachable, Progress: progress}), nil
}
