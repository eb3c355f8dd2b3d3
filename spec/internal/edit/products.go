package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Parts is one change to a project, as a revision of each of its products. None sees another's names.
type Parts []*Revision

// Sentence returns the whole text of a requirement.
func (parts Parts) Sentence(subject report.Subject) string {
	for _, part := range parts {
		if f := part.corpus.Named(subject.Feature); f != nil && f.ByID[subject.Requirement] != nil {
			return f.ByID[subject.Requirement].Text
		}
	}
	return subject.Sentence
}

// Faults is [Revision.Faults], given the findings of the whole project.
func (parts Parts) Faults(before, after []report.Finding) (faults []Fault) {
	if len(parts) == 1 {
		return parts[0].Faults(before, after)
	}
	for i, part := range parts {
		isAnothers := func(f report.Finding) bool { return parts.owner(f.Path) != i }
		faults = append(faults, part.Faults(
			slices.DeleteFunc(slices.Clone(before), isAnothers), slices.DeleteFunc(slices.Clone(after), isAnothers))...)
	}
	slices.SortStableFunc(faults, func(a, b Fault) int { return a.Line - b.Line })
	return faults
}

func (parts Parts) owner(path string) int {
	for i, part := range slices.Backward(parts) {
		if part.tree.Product.Holds(path) {
			return i
		}
	}
	return 0
}

// unchanged reads each product, as a revision that does nothing.
func unchanged(products []discover.Product) (parts Parts) {
	for _, product := range products {
		r := revise(product.Tree, nil)
		r.after = r.project
		parts = append(parts, r)
	}
	return parts
}

// meantBy returns the position of the product that has FEATURE or FEATURE:ID, and a complaint if several may.
func (parts Parts) meantBy(name string) (position int, complaint string) {
	feature, _, _ := corpus.CutID(name)
	feature = cmp.Or(feature, name)
	var candidates []string
	position = parts.owner(feature)
	for i, part := range parts {
		if part.corpus.Named(feature) != nil {
			return i, ""
		}
		if matches := part.corpus.Called(feature); len(matches) > 0 {
			position, candidates = i, append(candidates, matches[0].Name)
		}
	}
	if len(candidates) > 1 {
		complaint = eitherFeature(feature, candidates[0], candidates[1])
	}
	return position, complaint
}

// AddAcross is [Add] with each line given to its sentence's product, and assumptions to that of the other lines.
func AddAcross(products []discover.Product, data []byte) (Parts, error) {
	if len(products) == 1 {
		return only(Add(products[0].Tree, data))
	}
	parts := unchanged(products)
	lines, _, faults := readLines(data)
	shares := map[int][]*line{}
	var assumptions []*line
	for _, l := range lines {
		if l.assume.text != "" {
			assumptions = append(assumptions, l)
		} else if i, complaint := parts.meantBy(l.id.text); complaint != "" {
			faults = append(faults, l.id.fault(complaint))
		} else {
			shares[i] = append(shares[i], l)
		}
	}
	for i := range shares {
		if len(shares) == 1 {
			shares[i], assumptions = append(shares[i], assumptions...), nil
		}
	}
	for _, l := range assumptions {
		faults = append(faults, l.assume.fault("the project holds separate products, "+
			"and it is not clear which this is a fact of; "+
			"send it with lines of one product only, or name that product's folder with --project"))
	}
	for i := range parts {
		if shares[i] == nil {
			continue
		}
		var err error
		if parts[i], err = Add(products[i].Tree, onTheirLines(shares[i])); err != nil {
			return nil, err
		}
	}
	parts[0].faults = append(parts[0].faults, faults...)
	return parts, nil
}

// onTheirLines leaves every other line blank, so that faults keep their places.
func onTheirLines(lines []*line) []byte {
	texts := make([]string, slices.MaxFunc(lines, func(a, b *line) int { return a.number - b.number }).number)
	for _, l := range lines {
		texts[l.number-1] = l.text
	}
	return []byte(strings.Join(texts, "\n"))
}

// SyncAcross is [Sync] in each product.
func SyncAcross(products []discover.Product) (parts Parts, err error) {
	for _, product := range products {
		part, err := Sync(product.Tree)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// StampAcross is [Stamp] with each name given to its product.
func StampAcross(products []discover.Product, names []string) (Parts, error) {
	if len(products) == 1 {
		return only(Stamp(products[0].Tree, names))
	}
	parts, shares := unchanged(products), make([][]string, len(products))
	for _, name := range names {
		i, complaint := parts.meantBy(name)
		if complaint != "" {
			return nil, errors.New(complaint)
		}
		shares[i] = append(shares[i], name)
	}
	for i, share := range shares {
		if share == nil {
			continue
		}
		var err error
		if parts[i], err = Stamp(products[i].Tree, share); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// RenameAcross is [Rename] in the one product that has the name. The same word in another is another name.
func RenameAcross(products []discover.Product, space Namespace, from, to string) (Parts, error) {
	if len(products) == 1 {
		return only(Rename(products[0].Tree, space, from, to))
	}
	parts := unchanged(products)
	name, _, _ := cutValue(from)
	var users []int
	for i, part := range parts {
		if part.hasName(space, name) {
			users = append(users, i)
		}
	}
	if len(users) > 1 {
		folder := func(user int) string { return cmp.Or(products[users[user]].Tree.Product.Folder, ".") }
		return nil, fmt.Errorf("%s is a name in the separate products %s and %s; choose one, as in --project %s",
			finding.Quote(name), finding.Quote(folder(0)), finding.Quote(folder(1)), folder(1))
	}
	user := cmp.Or(users...)
	var err error
	parts[user], err = Rename(products[user].Tree, space, from, to)
	return parts, err
}

// DraftAcross is [Draft] in each product that the request reaches.
func DraftAcross(
	tree source.Tree, conventions settings.Conventions, request discover.Request,
) (edits []Edit, err error) {
	shares, _ := request.Divide(discover.Specified(discover.Products(tree, conventions, "")))
	for _, share := range shares {
		made, err := Draft(share.Tree, conventions, share.Request)
		if err != nil {
			return nil, err
		}
		edits = append(edits, made...)
	}
	return edits, nil
}

func only(r *Revision, err error) (Parts, error) { return Parts{r}, err }

func (r *Revision) hasName(space Namespace, name string) bool {
	return slices.ContainsFunc([]Namespace{termSpace, effectSpace}, func(searched Namespace) bool {
		_, has := r.domains(searched)[guard.Term(name)]
		return has && (space == "" || space == searched)
	})
}
