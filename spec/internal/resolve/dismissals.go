package resolve

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// Dismissal is a dismissal with its requirements looked up.
type Dismissal struct {
	modelfile.Dismissal
	// Between holds the requirements as they are named now, in byte order.
	Between []string
	// Sides has the sentence that each of Names means, or nil.
	Sides []*corpus.Requirement
	// InScope is false when the run leaves out a feature that the dismissal may be about.
	InScope bool
	// Unknown is one of Names that names no requirement, or "".
	Unknown string
	// Void says why it dismisses nothing, whatever is found, or is "".
	Void string
}

// dismissalResolver finds the sentences of dismissals.
type dismissalResolver struct {
	*corpus.Corpus
	// byStamp is made when a sentence is first missed at its id.
	byStamp map[string][]*corpus.Requirement
}

func resolveDismissals(c *corpus.Corpus) (dismissals []Dismissal) {
	resolver := dismissalResolver{Corpus: c}
	for _, written := range c.Intentions.Dismissals {
		d := Dismissal{Dismissal: written, InScope: true}
		for i := range written.Names {
			resolver.addSide(&d, i)
		}
		if modelfile.IsPlaceholder(d.Reason) && !c.Config.IgnoresWording {
			d.Void = "its reason is still the placeholder " + finding.Quote(d.Reason) + "; say why this is no conflict"
		}
		slices.Sort(d.Between)
		dismissals = append(dismissals, d)
	}
	return dismissals
}

func (r *dismissalResolver) addSide(d *Dismissal, i int) {
	written := d.Names[i].Text
	feature, id, _ := corpus.CutID(written)
	f := cmp.Or(r.NamedWithin(feature), r.Heir(r.Product.FromTop(feature)), r.Heir(feature))
	name := written
	var side *corpus.Requirement
	if f != nil {
		name, side = f.Name+":"+id, f.ByID[id]
	}
	isNarrowed := r.Scope.Source != report.FromGlob

	switch {
	case f != nil && !f.Read:
		d.InScope = false
	case d.Stamps != nil:
		side = r.follow(d.Stamps[i].Text, f, side)
		if side != nil {
			name = side.Feature + ":" + side.Requirement
			break
		}
		d.Void = "it has lapsed, since the sentence of " + finding.Quote(written) + " was reworded or is gone; " +
			"if this is still no conflict, run `ears-sdd dismiss` again, and otherwise remove it"
		// The sentence may have moved to a feature that this run does not read.
		d.InScope = d.InScope && (!isNarrowed || f != nil && f.ByID[id] != nil)
	case f == nil && isNarrowed:
		d.InScope = false
	case side == nil && (d.Unknown == "" || written > d.Unknown):
		d.Unknown = written
	}
	d.Between, d.Sides = append(d.Between, name), append(d.Sides, side)
}

// follow returns the sentence with a stamp: the named one, or else the only one in its feature, or else in the product.
func (r *dismissalResolver) follow(stamp string, home *corpus.Feature, named *corpus.Requirement) *corpus.Requirement {
	if named != nil && named.Stamp() == stamp {
		return named
	}
	if r.byStamp == nil {
		r.byStamp = map[string][]*corpus.Requirement{}
		for _, f := range r.Features {
			for _, sentence := range f.Sentences {
				if own := sentence.Stamp(); !sentence.Retired {
					r.byStamp[own] = append(r.byStamp[own], sentence)
				}
			}
		}
	}
	candidates := r.byStamp[stamp]
	atHome := slices.DeleteFunc(slices.Clone(candidates), func(sentence *corpus.Requirement) bool {
		return home == nil || sentence.Feature != home.Name
	})
	if len(atHome) > 0 {
		candidates = atHome
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}
