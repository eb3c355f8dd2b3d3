package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// Dismissal is a dismissal with its requirements looked up.
type Dismissal struct {
	modelfile.Dismissal
	// InScope is false when the run leaves out a feature that the dismissal may be about.
	InScope bool
	// Unknown is one of Between that names no requirement, or "".
	Unknown string
}

func resolveDismissals(c *corpus.Corpus) (dismissals []Dismissal) {
	for _, written := range c.Intentions.Dismissals {
		d := Dismissal{Dismissal: written, InScope: true}
		d.Between = slices.Clone(written.Between)
		for i, name := range written.Between {
			colon := strings.LastIndexByte(name, ':')
			f := cmp.Or(c.NamedWithin(name[:colon]), c.Heir(c.Product.FromTop(name[:colon])), c.Heir(name[:colon]))
			if f != nil {
				d.Between[i] = f.Name + name[colon:]
			}
			switch {
			case f == nil && c.Scope.Source != report.FromGlob, f != nil && !f.Read:
				d.InScope = false
			case f == nil || f.ByID[name[colon+1:]] == nil:
				d.Unknown = name
			}
		}
		slices.Sort(d.Between)
		dismissals = append(dismissals, d)
	}
	return dismissals
}
