package resolve

import (
	"maps"
	"slices"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// order checks the names in the precedence entries, reports their cycles, and builds their order.
func (t *intentTable) order(effects *effectTable) *intentions.Order {
	var entries []intentions.Precedence
	for _, written := range t.file.Precedence {
		t.use(report.IntentPrecedenceUndeclared, written.Over, report.Subject{})
		t.use(report.IntentPrecedenceUndeclared, written.Under, report.Subject{})
		for _, effect := range written.Effects {
			if !t.retiredEffects[effect.Text] {
				effects.use(true, effect, report.Subject{}, written.Over.Text)
			}
		}
		entries = append(entries, intentions.Precedence{
			Over: intentions.ID(written.Over.Text), Under: intentions.ID(written.Under.Text),
			Effects: tomlfile.Texts[intentions.Effect](written.Effects),
		})
	}
	if t.config.UsesVocabulary() {
		t.reportCycles(entries, onCycles(entries, effects.Effects))
	}
	return intentions.NewOrder(entries)
}

// onCycles looks at each set of entries that can count together. Two
// entries for different effects may well point opposite ways.
func onCycles(entries []intentions.Precedence, effects Effects) map[intentions.ID]bool {
	// Whatever is on no cycle even when every entry counts needs no second look.
	unlimited := slices.Clone(entries)
	for i := range unlimited {
		unlimited[i].Effects = nil
	}
	suspects := map[intentions.ID]bool{}
	for _, id := range intentions.NewOrder(unlimited).Among().OnCycles() {
		suspects[id] = true
	}
	order := intentions.NewOrder(slices.DeleteFunc(slices.Clone(entries), func(entry intentions.Precedence) bool {
		return !suspects[entry.Over] || !suspects[entry.Under]
	}))

	cyclic, seen := map[intentions.ID]bool{}, map[*intentions.Ranking]bool{}
	look := func(effects ...intentions.Effect) {
		if ranking := order.Among(effects...); !seen[ranking] && len(cyclic) < len(suspects) {
			seen[ranking] = true
			for _, id := range ranking.OnCycles() {
				cyclic[id] = true
			}
		}
	}
	look()
	listed := map[intentions.Effect]bool{}
	for _, entry := range entries {
		look(entry.Effects...)
		for _, effect := range entry.Effects {
			listed[effect] = true
		}
	}
	for effect := range listed {
		for _, other := range effects.clashes[effect] {
			look(effect, other)
		}
	}
	return cyclic
}

func (t *intentTable) reportCycles(entries []intentions.Precedence, cyclic map[intentions.ID]bool) {
	// Point at an entry that leads on along a cycle, since that is what must change.
	leadsOn := map[intentions.ID]*tomlfile.Place{}
	for i, entry := range slices.Backward(entries) {
		if cyclic[entry.Under] {
			leadsOn[entry.Over] = t.file.Precedence[i].Over.Place
		}
	}
	for _, id := range slices.Sorted(maps.Keys(cyclic)) {
		t.Add(report.IntentPrecedenceCycle, leadsOn[id].At(),
			"intention "+finding.Quote(id)+" outranks itself through a cycle of precedence entries", string(id))
	}
}
