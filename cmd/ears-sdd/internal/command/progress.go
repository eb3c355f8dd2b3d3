package command

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

const progressInterval = 500 * time.Millisecond

// everyInterval calls show on a clock of its own, so that a line also moves during one long operation.
// No call comes after stop has returned. Progress that cannot be shown is no reason to end a run.
func everyInterval(show func()) (stop func()) {
	stopping := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-stopping:
				return
			case <-time.After(progressInterval):
				show()
			}
		}
	})
	return func() {
		close(stopping)
		running.Wait()
	}
}

// showProgress rewrites one line of a terminal while a check lasts.
func showProgress(terminal io.Writer, properties int, budget uint64) (update func(solve.Progress), erase func()) {
	var mutex sync.Mutex
	var latest solve.Progress
	update = func(progress solve.Progress) {
		mutex.Lock()
		defer mutex.Unlock()
		latest = progress
	}
	started, width := time.Now(), 0
	stop := everyInterval(func() {
		mutex.Lock()
		now := latest
		mutex.Unlock()
		spent := 100 * float64(now.Steps) / float64(max(budget, 1))
		text := fmt.Sprintf("checking: %d of %d decided, %d nodes, %.0f%% of the step budget, %.0f s",
			now.Decided, properties, now.Nodes, spent, time.Since(started).Seconds())
		width = max(width, len(text))
		_, _ = fmt.Fprintf(terminal, "\r%-*s", width, text)
	})
	return update, func() {
		stop()
		if width > 0 {
			_, _ = fmt.Fprintf(terminal, "\r%*s\r", width, "")
		}
	}
}

// showWaiting keeps a line of a terminal at a step and its seconds so far, and leaves it there when ended.
func showWaiting(terminal io.Writer, step string) (end func()) {
	started := time.Now()
	show := func() { _, _ = fmt.Fprintf(terminal, "\r%s: %.0f s", step, time.Since(started).Seconds()) }
	show()
	stop := everyInterval(show)
	return func() {
		stop()
		show()
		_, _ = fmt.Fprintln(terminal)
	}
}
