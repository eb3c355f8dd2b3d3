package finding

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// suggestionEffort bounds the comparisons of one run. Without it, a project
// that lost its vocabulary would compare every name with every other.
const suggestionEffort = 3_000_000

// Suggester finds the declared name that a wrong one was meant to be.
type Suggester struct{ spent int }

// Nearest returns the candidate closest to name, the first of equals, or ""
// when none is close. Case, and "_" against "-", cost nothing.
func (s *Suggester) Nearest(name string, candidates []string) (best string) {
	if len(name) > LongestName || s.spent >= suggestionEffort {
		return ""
	}
	s.spent += len(candidates)
	name = foldName(name)
	within := min(max(2, len(name)/2), len(name)-1)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); gap > within || -gap > within {
			continue
		}
		if distance := levenshtein.ComputeDistance(name, foldName(candidate)); distance <= within {
			best, within = candidate, distance-1
		}
	}
	return best
}

// Among returns Nearest for fixed candidates, remembering its answers.
func (s *Suggester) Among(candidates []string) func(name string) string {
	answers := map[string]string{}
	return func(name string) string {
		if _, known := answers[name]; !known {
			answers[name] = s.Nearest(name, candidates)
		}
		return answers[name]
	}
}

func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }

// Suggest adds the nearest declared name to a finding, if there is one.
func Suggest(f *report.Finding, nearest string) {
	if nearest != "" {
		f.Message += "; did you mean " + Quote(nearest) + "?"
		f.Detail.Suggestion = nearest
	}
}
