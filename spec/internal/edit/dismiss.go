package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Dismiss returns the edit that ties a dismissal to the named sentences, and their full names in byte order.
func Dismiss(products []discover.Product, names []string, reason string) (Edit, []string, error) {
	if strings.TrimSpace(reason) == "" || modelfile.IsPlaceholder(reason) {
		return Edit{}, nil, errors.New("a dismissal needs a reason: say why this is no conflict")
	}
	parts := unchanged(products)
	for _, part := range parts {
		if err := part.unusable(); err != nil {
			return Edit{}, nil, err
		}
	}
	var home *Revision
	var sides []*corpus.Requirement
	for _, name := range names {
		part, side, err := parts.sentenceByTail(name)
		switch {
		case err != nil:
			return Edit{}, nil, err
		case home != nil && part != home:
			return Edit{}, nil, fmt.Errorf("%s and %s are in separate products, which are never compared",
				fullID(sides[0]), fullID(side))
		case slices.Contains(sides, side):
			return Edit{}, nil, fmt.Errorf("%s is named twice", fullID(side))
		}
		home, sides = part, append(sides, side)
	}
	if len(sides) < 2 {
		return Edit{}, nil, errors.New("a dismissal names at least two requirements")
	}
	slices.SortFunc(sides, func(a, b *corpus.Requirement) int { return strings.Compare(fullID(a), fullID(b)) })
	between := make([]string, len(sides))
	for i, side := range sides {
		between[i] = fullID(side)
	}
	made, err := home.writeDismissal(sides, between, strings.TrimSpace(reason))
	return made, between, err
}

// sentenceByTail takes FEATURE:ID with any unique end of the feature's name, or an id that only one feature has.
func (parts Parts) sentenceByTail(name string) (*Revision, *corpus.Requirement, error) {
	if !strings.Contains(name, ":") {
		var holders []string
		for _, part := range parts {
			for _, f := range part.corpus.Features {
				if r := f.ByID[name]; r != nil && !r.Retired {
					holders = append(holders, fullID(r))
				}
			}
		}
		switch len(holders) {
		case 0:
			return nil, nil, fmt.Errorf("no requirement has the id %s; `ears-sdd list --all` shows them", finding.Quote(name))
		case 1:
			name = holders[0]
		default:
			return nil, nil, fmt.Errorf("%s may be %s or %s; give it as FEATURE:ID",
				finding.Quote(name), finding.Quote(holders[0]), finding.Quote(holders[1]))
		}
	}
	position, complaint := parts.meantBy(name)
	if complaint != "" {
		return nil, nil, errors.New(complaint)
	}
	_, sentence, complaint := parts[position].sentenceNamed(name, new(finding.Suggester))
	if complaint != "" {
		return nil, nil, errors.New(complaint)
	}
	return parts[position], sentence, nil
}

// writeDismissal renews the dismissal that these sentences have, or adds one.
func (p project) writeDismissal(sides []*corpus.Requirement, between []string, reason string) (Edit, error) {
	path := p.corpus.Intentions.Path
	if err := p.corpus.Intentions.Findings.AsError(report.IntentInvalid); err != nil {
		return Edit{}, err
	}
	var references, stamps []string
	for _, side := range sides {
		references, stamps = append(references, p.corpus.Reference(side)), append(stamps, side.Stamp())
	}
	stampsLine := "sentences = " + tomlfile.QuoteAll(stamps)

	// Of several for the same sentences, the last one counts.
	for _, old := range slices.Backward(p.Dismissals) {
		if !slices.Equal(old.Between, between) {
			continue
		}
		changes := []source.Change{old.ReasonPlace.Set(tomlfile.Quote(reason))}
		for i, name := range old.Names {
			changes = append(changes, name.Place.Set(tomlfile.Quote(references[i])))
		}
		for i, stamp := range old.Stamps {
			changes = append(changes, stamp.Place.Set(tomlfile.Quote(stamps[i])))
		}
		if old.Stamps == nil {
			changes = append(changes, old.ReasonPlace.Precede(stampsLine))
		}
		return p.apply(path, changes...)
	}

	text := ""
	if file, _ := p.tree.Read(path); file != nil { // a fault in reading it was an INTENT_INVALID
		text = file.Text
	}
	editor := tomlfile.NewEditor(text, "intentions")
	editor.AddItem("dismiss", "between = "+tomlfile.QuoteAll(references), stampsLine, "reason = "+tomlfile.Quote(reason))
	changes := editor.Changes()
	if text == "" {
		changes[0].Text = strings.TrimPrefix(changes[0].Text, "\n")
	}
	return p.apply(path, changes...)
}

// renameTiedDismissals gives each dismissal the present names of the sentences that it is tied to.
func (r *Revision) renameTiedDismissals() {
	for _, d := range r.Dismissals {
		for i, side := range d.Sides {
			name := d.Names[i]
			if d.Stamps == nil || side == nil || r.corpus.Reference(side) == name.Text {
				continue
			}
			r.repoint(name, side)
			r.note("moved the dismissal of %s to %s", name.Text, fullID(side))
		}
	}
}
