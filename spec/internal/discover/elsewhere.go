package discover

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
)

// mostNamed is how many documents the message names. The related places have them all.
const mostNamed = 5

var obligation = regexp.MustCompile(`\b(?i:shall)\b|\bMUST\b`)

// reportElsewhere names what looks like a specification and is not read. It returns those documents.
func (d *finder) reportElsewhere(found search) []string {
	taken, featureFolders := []string{}, map[string]bool{}
	for _, f := range d.features {
		taken, featureFolders[path.Dir(f.SpecPath)] = append(taken, f.SpecPath), true
	}
	isNamed := func(name string) bool { return namedAsSpecification(name) || layoutAt(name).glob != "" }
	isOfFeature := func(name string) bool {
		return readers.IsMarkdown(name) && !isNamed(name) && !found.takesAny && isInAny(featureFolders, name)
	}
	candidates := slices.DeleteFunc(found.others, func(name string) bool {
		// The files of tools instruct, and a feature's usual ones repeat.
		local := d.tree.Product.Local(name)
		if !readers.IsMarkdown(name) {
			local, _ = path.Split(local)
		}
		isAside := strings.Contains("/"+local, "/.") && !isNamed(name)
		if isOfFeature(name) {
			isAside = isCompanion(name)
		}
		return d.byCanonical[name] != nil || isAside
	})
	specifications := d.specificationsAmong(candidates, taken, false)
	readable := slices.DeleteFunc(candidates, func(name string) bool {
		if isOfFeature(name) {
			return !d.addsIDs(name, taken)
		}
		return !slices.Contains(specifications, name) && !listsObligations(d.documents[name])
	})
	if found.configured {
		readable = append(readable, d.listing().products...)
	}
	foreign := slices.DeleteFunc(slices.Clone(d.listing().foreign), func(name string) bool {
		return d.byCanonical[name] != nil || !d.mayOblige(name)
	})
	names := slices.Concat(readable, foreign)
	if names == nil {
		return nil
	}

	var advice []string
	if len(readable) > 0 {
		advice = append(advice, "list every specification to check them together")
	}
	if len(foreign) > 0 {
		advice = append(advice, "list a copy saved as Markdown or CSV where the format is not read")
	}
	message := fmt.Sprintf("not read, though like a specification: %s; "+
		"in `spec_glob` of %s, %s, or exclude a file with %s",
		firstFew(names), d.tree.Product.FromTop(settings.Path), strings.Join(advice, ", "),
		finding.Quote("!"+d.tree.Product.Local(names[0])))
	added := d.findings.Add(report.SpecElsewhere, report.StartOf(names[0]), message, names...)
	for _, name := range names[1:] {
		added.Related = append(added.Related, report.Related{Location: report.StartOf(name), Message: "not read either"})
	}
	return names
}

// addsIDs is true of a document that states a requirement which the specifications of its feature lack.
func (d *finder) addsIDs(name string, taken []string) bool {
	doc := d.documents[name]
	if doc.Standing != document.States {
		return false
	}
	known := map[string]bool{}
	for _, other := range taken {
		if strings.HasPrefix(name, path.Dir(other)+"/") {
			for _, r := range slices.Concat(d.documents[other].Requirements, d.documents[other].Retired) {
				known[r.ID] = true
			}
		}
	}
	isNew := func(r document.Requirement) bool { return r.Binds && !known[r.ID] }
	return slices.ContainsFunc(doc.Requirements, isNew)
}

// listsObligations is true of a document that has no ids, but says "shall" under a heading of requirements.
func listsObligations(doc *document.Document) bool {
	return len(doc.Requirements) == 0 && slices.ContainsFunc(doc.Unread, func(u document.Unread) bool { return u.Listed })
}

func isInAny(folders map[string]bool, name string) bool {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if folders[folder] {
			return true
		}
	}
	return false
}

// mayOblige passes over a manual's page of system requirements. An office document cannot be looked into.
func (d *finder) mayOblige(name string) bool {
	if !slices.Contains(markupExtensions, strings.ToLower(path.Ext(name))) {
		return true
	}
	file, _ := d.tree.Read(name)
	if file != nil && strings.EqualFold(path.Ext(name), ".txt") {
		// Pip's requirements.txt has words only in its comments.
		return obligation.MatchString(hashComment().ReplaceAllString(file.Text, ""))
	}
	return file == nil || obligation.MatchString(file.Text)
}

var hashComment = lazy.Regexp(`#.*`)

func firstFew(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), mostNamed)] {
		quoted = append(quoted, finding.Quote(name))
	}
	if len(names) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-mostNamed)
	}
	return strings.Join(quoted, ", ")
}

// modelsOf returns the product's models that lie beside some documents, under the names that theirs would have.
func (d *finder) modelsOf(documents []string) []string {
	theirs := map[string]bool{}
	for _, name := range documents {
		theirs[path.Join(path.Dir(name), ModelName)] = true
		theirs[strings.TrimSuffix(name, path.Ext(name))+"."+ModelName] = true
	}
	return slices.DeleteFunc(slices.Clone(d.listing().models), func(model string) bool {
		return !theirs[model] && layoutAt(path.Join(path.Dir(model), "spec.md")).glob == ""
	})
}
