package search

import (
	"slices"

	"github.com/sourcegraph/conc/iter"
)

// Map does some work on each input, on every core if the settings allow. The work is
// divided by input alone, so no result or step count depends on scheduling.
func Map[In, Out any](s *Settings, inputs []In, work func(In) Out) []Out {
	if !s.InOrder && len(inputs) > 1 {
		return iter.Map(inputs, func(input *In) Out { return work(*input) })
	}
	outputs := make([]Out, len(inputs))
	for i, input := range inputs {
		outputs[i] = work(input)
	}
	return outputs
}

// AskEach splits the clusters further where it can, and asks about each part.
func (s *Settings) AskEach(clusters [][]*Rule, ask func([]*Rule) []Outcome) []Outcome {
	var parts [][]*Rule
	for _, cluster := range clusters {
		parts = append(parts, s.split(cluster)...)
	}
	return slices.Concat(Map(s, parts, ask)...)
}
