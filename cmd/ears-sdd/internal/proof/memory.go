package proof

import (
	"math"
	"runtime/debug"
)

// The budget of a proof bounds what each side holds, and Go's collector would let the
// heap grow to twice that. These make it collect sooner. They never change a result.
const (
	proverHeap   = 1300 << 20
	verifierHeap = 500 << 20
)

// LimitProverHeap is for a process that only proves.
func LimitProverHeap() { limitHeap(proverHeap) }

// limitHeap gives way to GOMEMLIMIT.
func limitHeap(bytes int64) {
	if debug.SetMemoryLimit(-1) == math.MaxInt64 {
		debug.SetMemoryLimit(bytes)
	}
}
