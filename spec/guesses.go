package spec

import (
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
)

// Guesses is some rules that nobody has confirmed, and the rules to compare them with.
// The rules of one requirement are next to each other.
type Guesses struct {
	Rules, Others []*Rule
	// Mutual asks that Rules be compared with each other too.
	Mutual bool
	// Clashes is [Project.Clashes] for these rules' effects.
	Clashes func(intentions.Effect) []intentions.Effect
}

func (views ruleViews) guesses(groups []wording.Guesses) (all []Guesses) {
	for _, g := range groups {
		all = append(all, Guesses{views.of(g.Rules), views.of(g.Others), g.Mutual, g.Clashes})
	}
	return all
}

// Dismissal is someone's word that a guessed conflict is none.
type Dismissal struct {
	// Between holds the requirements as FEATURE:ID, in byte order.
	Between []string
	Reason  string
	// InScope is false when the run leaves out a feature that the dismissal may be about.
	InScope bool
	// Unknown is one of Between that names no requirement, or "".
	Unknown string
	// Tied is true when it records its sentences. Between then has their present names.
	Tied bool
	// Void says why it dismisses nothing, such as that a sentence was reworded, or is "".
	Void  string
	place *tomlfile.Place
}

// At returns the dismissal's position.
func (d Dismissal) At() report.Location { return d.place.At() }
