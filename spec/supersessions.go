package spec

import "github.com/ears-sdd/ears-sdd/schemas/report"

// Supersession is a [[supersede]] table that takes something in scope out of force.
type Supersession struct {
	// Retired holds the requirements that it retires.
	Retired []report.Subject
	// By is a feature, or FEATURE:ID.
	By, Reason string
	At         report.Location
}

// Supersessions returns them in the order of the first sentence that each retires.
func (p *Project) Supersessions() []Supersession {
	return gather(p, func(p *Project) (all []Supersession) {
		positions := map[report.Location]int{}
		for _, r := range p.resolved.Retired {
			if r.Supersession == nil {
				continue
			}
			at := r.Supersession.Old.Place.At()
			if _, seen := positions[at]; !seen {
				positions[at] = len(all)
				all = append(all, Supersession{By: r.SupersededBy, Reason: r.Supersession.Reason, At: at})
			}
			own := &all[positions[at]]
			own.Retired = append(own.Retired, r.Subject)
		}
		return all
	})
}
