package conformance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/spec"
)

// changedProject is a current specification and two open changes, with random rules.
type changedProject struct {
	// files has the removals, and unchanged is the same project without them.
	files, unchanged map[string]string
	// removers has the changes that remove each current requirement, by FEATURE:ID.
	removers map[string][]string
}

func randomChanges(random *rand.Rand) changedProject {
	const rules = 8
	guards := []string{"a", "b", "not a", "a and b", "n > 2", "n < 5", "true"}
	demands := []string{"x", "not x", "y", "x or y", "not y", "v != 'p'", "v != 'q'", "v in ['p', 'q']", "open", "shut"}
	p := changedProject{map[string]string{}, map[string]string{}, map[string][]string{}}
	for _, change := range []string{"", "openspec/changes/one", "openspec/changes/two"} {
		folder, text, removals := "openspec/specs/f", "## Requirements\n", "## REMOVED Requirements\n"
		model := "infer = true\n"
		if change == "" {
			model += "effects.open = { conflicts_with = ['shut'] }\n"
		} else {
			folder, text = change+"/specs/f", "## ADDED Requirements\n"
		}
		for i := range rules {
			id := fmt.Sprintf("r%d-%d", len(p.files), i)
			text += fmt.Sprintf("### Requirement: %s\nIt SHALL do %[1]s.\n", id)
			model += fmt.Sprintf("requirements.%s = { when = %q, then = %q }\n",
				id, guards[random.IntN(len(guards))], demands[random.IntN(len(demands))])
			if change != "" && random.IntN(2) == 0 {
				removals += fmt.Sprintf("### Requirement: r0-%d\n", i)
				name := fmt.Sprintf("openspec/specs/f:r0-%d", i)
				p.removers[name] = append(p.removers[name], change)
			}
		}
		p.unchanged[folder+"/spec.md"], p.unchanged[folder+"/model.toml"] = text, model
		p.files[folder+"/spec.md"], p.files[folder+"/model.toml"] = text+removals, model
	}
	return p
}

func (p changedProject) leavesOut(names []string) bool {
	for _, name := range names {
		for _, change := range p.removers[name] {
			if slices.ContainsFunc(names, func(other string) bool { return strings.HasPrefix(other, change) }) {
				return true
			}
		}
	}
	return false
}

// comparisonsIn returns each conflict and subsumption as its requirements, and then its code.
func comparisonsIn(files map[string]string) (found [][]string) {
	for _, f := range conflict.Check(spec.Load(asTree(files), spec.Options{All: true}), conflict.Options{}).Findings {
		switch {
		case f.Detail.Conflict != nil:
			found = append(found, append(slices.Clone(f.Detail.Requirements), string(f.Code)))
		case f.Detail.With != "":
			found = append(found, []string{f.Feature + ":" + f.Requirement, f.Detail.WithFeature + ":" + f.Detail.With, string(f.Code)})
		}
	}
	return found
}

func TestAChangeHidesExactlyItsComparisonsWithWhatItRemoves(t *testing.T) {
	hidden, hiddenSets := 0, 0
	for seed := range uint64(100) {
		p := randomChanges(rand.New(rand.NewPCG(seed, 1)))
		var want [][]string
		for _, found := range comparisonsIn(p.unchanged) {
			switch {
			case !p.leavesOut(found):
				want = append(want, found)
			case len(found) > 3:
				hiddenSets++
			default:
				hidden++
			}
		}
		if got := comparisonsIn(p.files); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("seed %d: got\n%v\nwant\n%v", seed, got, want)
		}
	}
	if hidden == 0 || hiddenSets == 0 {
		t.Errorf("only %d pairs and %d larger sets were left out", hidden, hiddenSets)
	}
}
