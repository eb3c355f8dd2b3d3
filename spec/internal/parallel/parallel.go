// Package parallel spreads independent work over the cores.
package parallel

import "github.com/sourcegraph/conc/iter"

// Each calls work with each number below count, on every core. Its few goroutines keep the stacks that they have grown.
func Each(count int, work func(int)) {
	iter.ForEachIdx(make([]struct{}, count), func(i int, _ *struct{}) { work(i) })
}
