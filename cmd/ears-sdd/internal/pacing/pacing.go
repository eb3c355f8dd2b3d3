// Package pacing sets how often Go's collector runs.
package pacing

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	usualPercent   = 100
	relaxedPercent = 300
	// mostSpare bounds the garbage that relaxing lets pile up, in bytes.
	mostSpare = 400 << 20
)

// Relax makes collections rarer for the rest of the process, unless the user has set GOGC. It suits work
// that keeps most of what it reads, since each collection goes through all of that again.
var Relax = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		adjust(struct{}{})
	}
})

// adjust runs again after each collection.
func adjust(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	// An object with a pointer is never batched with others, so it goes in the next collection.
	runtime.AddCleanup(new(*byte), adjust, struct{}{})
}

func percentFor(live uint64) int {
	return int(min(max(100*mostSpare/max(live, 1), usualPercent), relaxedPercent))
}
