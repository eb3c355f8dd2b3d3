// Package proof is the verifier's side of a certified run. Nothing in it imports
// the BDD kernel: a prover in this process is handed in, and any other is a command.
package proof

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"io/fs"
	"time"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/checking"
	"github.com/ears-sdd/ears-sdd/conflict/analysis"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Settings says how sure to be, and who proves.
type Settings struct {
	ErrorBound float64
	// Command starts an outside prover. When it is empty, the prover is in this process.
	Command string
	Timeout time.Duration
}

// Job is what an outside prover is sent. Either Check or Lint is set.
type Job struct {
	// Version must be the prover's own, or the two would build different circuits.
	Version string
	Check   *CheckJob
	Lint    *LintJob
}

// CheckJob is a model's text and what is asked about it.
type CheckJob struct {
	checking.Request
	Steps uint64
}

// LintJob is all that was read of a project, and the options of the run.
type LintJob struct {
	Files   Snapshot
	Scope   spec.Options
	Options analysis.Options
}

// DecodeJob reads what a verifier sent.
func DecodeJob(data []byte) (job Job, err error) {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&job); err != nil {
		return job, fmt.Errorf("the job cannot be read: %w", err)
	}
	if job.Version != report.ValidatorVersion {
		return job, fmt.Errorf("the verifier is version %.20s, and the prover %s", job.Version, report.ValidatorVersion)
	}
	return job, nil
}

// verifier returns the chance that it accepted a wrong answer.
type verifier func(certify.Prover) (bound float64, err error)

func (s Settings) certify(job Job, local LocalProver, verify verifier) (*report.Certification, error) {
	var bound float64
	err := s.withProver(job, local, func(prover certify.Prover) (err error) {
		bound, err = verify(prover)
		return err
	})
	if err != nil {
		// The cause is only quoted, so that no caller takes a failed proof for another kind of ending.
		return nil, fmt.Errorf("not certified: %s", err.Error())
	}
	return &report.Certification{Accepted: true, ErrorBound: bound}, nil
}

// LocalProver makes the prover in this process.
type LocalProver func() (certify.Prover, error)

func (s Settings) withProver(job Job, local LocalProver, use func(certify.Prover) error) error {
	if s.Command != "" {
		job.Version = report.ValidatorVersion
		return s.withCommand(job, use)
	}
	prover, err := local()
	if err != nil {
		return err
	}
	return use(prover)
}

// Verify has the job's model checked by a prover, and the result proved.
func (job CheckJob) Verify(
	model *ctl.Model, s Settings, local LocalProver,
) (*ctl.Result, *report.Certification, error) {
	if s.Command != "" {
		limitHeap(verifierHeap)
	} else {
		limitHeap(proverHeap + verifierHeap)
	}
	var result *ctl.Result
	certification, err := s.certify(Job{Check: &job}, local, func(prover certify.Prover) (bound float64, err error) {
		result, bound, err = certify.Model(model, job.Reachable, prover, s.ErrorBound)
		return bound, err
	})
	if err != nil {
		return nil, nil, err
	}
	return result, certification, nil
}

func analyse(project *spec.Project, options analysis.Options, into **report.Report) certify.Run {
	return func(newSolver func(*circuit.Circuit) circuit.Solver, newSession func(*ctl.Model, uint64) ctl.Session) {
		*into = analysis.Run(project, options, analysis.Solvers{New: newSolver, NewSession: newSession, InOrder: true})
	}
}

// Run returns the questions of the job, for a prover to answer.
func (job LintJob) Run() certify.Run {
	return analyse(spec.Load(job.Files, job.Scope), job.Options, new(*report.Report))
}

// VerifyLint makes a lint report from a prover's answers, and returns it once they are proved.
func VerifyLint(
	files fs.FS, scope spec.Options, options analysis.Options, s Settings, local func(certify.Run) certify.Prover,
) (*report.Report, error) {
	recorder := newRecorder(files)
	project := spec.Load(recorder, scope)
	var result *report.Report
	certification, err := s.certify(Job{Lint: &LintJob{recorder.snapshot, scope, options}},
		func() (certify.Prover, error) { return local(analyse(project, options, new(*report.Report))), nil },
		func(prover certify.Prover) (float64, error) {
			answers := newWatch(project)
			bound, err := certify.Questions(answers.over(analyse(project, options, &result)), prover, s.ErrorBound)
			if err == nil {
				err = answers.requireAnswers(result)
			}
			return bound, err
		})
	if err != nil {
		return nil, err
	}
	result.Certification = certification
	return result, nil
}
