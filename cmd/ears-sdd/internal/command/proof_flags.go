package command

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/proof"
)

// proofFlags are the flags of certification, which lint and check share.
type proofFlags struct {
	flags    *pflag.FlagSet
	certify  bool
	settings proof.Settings
}

func (p *proofFlags) declare(flags *pflag.FlagSet) {
	p.flags = flags
	flags.BoolVar(&p.certify, "certify", false, "have the solver prove its answers to a verifier")
	flags.Float64Var(&p.settings.ErrorBound, "error-bound", 1e-9,
		"certify, accepting a wrong answer with probability at most `P`")
	flags.StringVar(&p.settings.Command, "prover", "", "certify, with the shell `COMMAND` doing all BDD work")
	flags.DurationVar(&p.settings.Timeout, "prover-timeout", 10*time.Minute,
		"give up on a prover that is silent for `TIME`")
}

// wanted reports whether the run is to be certified.
func (p *proofFlags) wanted() (bool, error) {
	switch s := p.settings; {
	case !certify.IsErrorBound(s.ErrorBound):
		return false, errors.New("--error-bound must be at least 1e-290 and below 1")
	case s.Timeout <= 0:
		return false, errors.New("--prover-timeout must be positive")
	case p.flags.Changed("prover-timeout") && !p.flags.Changed("prover"):
		return false, errors.New("--prover-timeout needs --prover")
	case p.flags.Changed("prover") && strings.TrimSpace(s.Command) == "":
		return false, errors.New("--prover needs a command")
	}
	return p.certify || p.flags.Changed("prover") || p.flags.Changed("error-bound"), nil
}
