package proof

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/shell"
)

// exitGrace is how long a prover's children may keep its streams open after it has ended.
const exitGrace = 200 * time.Millisecond

// withCommand runs a proof against an outside prover, and ends it. Processes that the
// command started see their streams close. They share our process group, so that ssh can ask for a password.
func (s Settings) withCommand(job Job, verify func(certify.Prover) error) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(job); err != nil {
		return err
	}
	process, complaints := shell.Command(context.Background(), s.Command), &shell.LastWords{}
	process.Stderr, process.WaitDelay = complaints, exitGrace
	toProver, inErr := process.StdinPipe()
	fromProver, outErr := process.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return err
	}
	// Each of these fails only when it has happened already.
	cutOff := func() {
		_ = process.Process.Kill()
		_ = toProver.Close()
		_ = fromProver.Close()
	}
	release, err := interrupt.Undoing(process.Start, cutOff)
	if err != nil {
		return err
	}
	defer release()
	var silent atomic.Bool
	watchdog := time.AfterFunc(s.Timeout, func() { silent.Store(true); cutOff() })
	defer watchdog.Stop()

	remote := certify.NewRemote(fromProver, toProver, encoded.Bytes())
	err = verify(watchedProver{remote, watchdog, s.Timeout})
	watchdog.Reset(s.Timeout)
	if err == nil {
		err = cmp.Or(toProver.Close(), remote.ExpectEnd())
	}
	if err != nil {
		cutOff()
	}
	ended := process.Wait()
	switch {
	case silent.Load():
		return fmt.Errorf("the prover was silent for %s", s.Timeout)
	case err == nil && !process.ProcessState.Success():
		err = fmt.Errorf("the prover ended with %w", ended)
	}
	said := strings.TrimSpace(complaints.String())
	if err != nil && said != "" && !strings.Contains(err.Error(), strings.TrimPrefix(said, "ears-sdd: ")) {
		return fmt.Errorf("%w (it said: %s)", err, said)
	}
	return err
}

// watchedProver runs the watchdog only while it is the prover's turn.
type watchedProver struct {
	remote   certify.Prover
	watchdog *time.Timer
	timeout  time.Duration
}

func (w watchedProver) watch() (stop func() bool) {
	w.watchdog.Reset(w.timeout)
	return w.watchdog.Stop
}

func (w watchedProver) Hints() ([]byte, error) {
	defer w.watch()()
	return w.remote.Hints()
}

func (w watchedProver) Begin(point []uint64, due int) ([]uint64, error) {
	defer w.watch()()
	return w.remote.Begin(point, due)
}

func (w watchedProver) Next(challenge uint64, due int) ([]uint64, error) {
	defer w.watch()()
	return w.remote.Next(challenge, due)
}
