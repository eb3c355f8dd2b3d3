package agent

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/shell"
)

const (
	mostOutputBytes = 8 << 20
	// lastWordsBytes is how much of what a command said is quoted in an error.
	lastWordsBytes = 400
	// exitGrace is how long a command's children may keep its streams open after it has ended.
	exitGrace = time.Second
)

var errTooLong = fmt.Errorf("the command wrote more than %d MiB, and was stopped", mostOutputBytes>>20)

// Program is a command for the system shell that reads a prompt and writes an answer.
type Program struct {
	Command string
	// Timeout bounds each run.
	Timeout time.Duration
}

// Ask runs the command once. When it stalls or floods, or we are interrupted, it is ended with all that it started.
func (p Program) Ask(prompt string) (answer string, err error) {
	stoppable, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(stoppable, p.Timeout,
		fmt.Errorf("the command did not finish in %s, and was stopped; --timeout gives it longer", p.Timeout))
	defer cancel()

	process := shell.InGroup(ctx, p.Command)
	output, complaints := &boundedOutput{overflow: stop}, &shell.LastWords{}
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(prompt), output, complaints
	process.Cancel, process.WaitDelay = func() error { return shell.KillGroup(process.Process) }, exitGrace
	kill := func() { _ = shell.KillGroup(process.Process) } // it may have ended
	release, err := interrupt.Undoing(process.Start, kill)
	if err != nil {
		return "", fmt.Errorf("the command could not start: %w", err)
	}
	defer release()

	switch err := process.Wait(); {
	case ctx.Err() != nil:
		kill() // the shell may have ended before its children
		return "", fmt.Errorf("%w%s", context.Cause(ctx), quoteLastWords(complaints.String()))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		said := quoteLastWords(complaints.String(), output.text.String())
		return "", fmt.Errorf("the command failed with %w%s", err, said)
	}
	return output.text.String(), nil
}

// quoteLastWords quotes the end of the first text that is not blank.
func quoteLastWords(texts ...string) string {
	for _, text := range texts {
		if words := strings.Fields(text[max(len(text)-lastWordsBytes, 0):]); len(words) > 0 {
			return " (it said: " + strings.ToValidUTF8(strings.Join(words, " "), "") + ")"
		}
	}
	return ""
}

type boundedOutput struct {
	text     bytes.Buffer
	overflow context.CancelCauseFunc
}

func (b *boundedOutput) Write(data []byte) (int, error) {
	if b.text.Len()+len(data) > mostOutputBytes {
		b.overflow(errTooLong)
		return 0, errTooLong
	}
	return b.text.Write(data)
}
