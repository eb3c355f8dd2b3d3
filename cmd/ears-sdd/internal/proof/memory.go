package proof

import (
	"math"
	"runtime/debug"
)

// The budget of a model's proof bounds what each side holds, and Go's collector would let the heap grow to twice
// that. These make it collect sooner, and never change a result. A project's proof has no such limit: each side
// also holds the project, and one that outgrew the limit would spend its time collecting.
const (
	proverHeap   = 1300 << 20
	verifierHeap = 500 << 20
)

// LimitProverHeap is for a process that only proves a model.
func LimitProverHeap() { limitHeap(proverHeap) }

// limitHeap gives way to GOMEMLIMIT.
func limitHeap(bytes int64) {
	if debug.SetMemoryLimit(-1) == math.MaxInt64 {
		debug.SetMemoryLimit(bytes)
	}
}
