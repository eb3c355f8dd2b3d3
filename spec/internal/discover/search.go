package discover

import (
	"path"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// search is what looking for specifications found.
type search struct {
	source.Found
	// shown holds the globs to report as the scope, and sought those that a model may lie beside.
	shown  []string
	sought []source.Pattern
	// configured is true when the globs were not ours to choose, and doubtful when a fault may have cost one.
	configured, doubtful bool
	// listed is true when the whole product was looked at, so that what was not taken can be named.
	listed bool
	// takesAny is true when there is no main layout, so that any document may be a specification.
	takesAny bool
	// others holds the documents that were not taken, and may yet be specifications.
	others []string
}

func (d *finder) search() search {
	if d.config.Globs != nil || d.config.OneLayout {
		return d.searchConfigured()
	}
	found := search{doubtful: d.config.Doubtful, listed: true}
	hasMainLayout := d.searchUsualPlaces(&found)
	nested := d.searchNested(&found)
	if hasMainLayout {
		for _, glob := range nested {
			found.shown = append(found.shown, string(d.tree.Product.PatternFromTop(glob)))
		}
		return found
	}
	found.shown, found.Lookalikes = []string{string(d.tree.Product.PatternFromTop("**/*.md"))}, nil
	plain := d.specificationsAmong(found.others, found.Names, true)
	// What only its folder makes a specification is taken where there is no other, and else named.
	sure := slices.Concat(found.Names, slices.DeleteFunc(slices.Clone(plain), d.countsByFolder))
	if len(sure) == 0 {
		sure = plain
	}
	found.Names = sure
	found.shown = append(found.shown, d.globsOfExports(found.Names)...)
	found.others = slices.DeleteFunc(found.others, func(name string) bool {
		return !d.countsByFolder(name) && !listsObligations(d.documents[name])
	})
	found.takesAny = true
	return found
}

// globsOfExports lets the scope show which formats were read besides Markdown.
func (d *finder) globsOfExports(names []string) (globs []string) {
	for _, name := range names {
		kind := "*" + path.Ext(name)
		if path.Base(name) == readers.FolderDocument {
			kind = readers.FolderDocument
		}
		if !readers.IsMarkdown(name) {
			globs = append(globs, string(d.tree.Product.PatternFromTop(source.Pattern("**/"+kind))))
		}
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}

func (d *finder) searchUsualPlaces(found *search) (hasMainLayout bool) {
	for _, known := range layouts {
		glob := d.tree.Product.PatternFromTop(known.glob)
		ofLayout := d.glob([]source.Pattern{glob}, source.WithinFolder)
		ofLayout.Names = slices.DeleteFunc(ofLayout.Names, isPassedOverByOpenSpec)
		found.Names = append(found.Names, ofLayout.Names...)
		found.Lookalikes = append(found.Lookalikes, ofLayout.Lookalikes...)
		found.sought = append(found.sought, glob)
		faults := slices.DeleteFunc(ofLayout.Faults, func(fault *source.Fault) bool {
			return hasFaultAt(found.Faults, fault)
		})
		found.Faults = append(found.Faults, faults...)
		if len(ofLayout.Names)+len(faults) > 0 {
			found.shown = append(found.shown, string(glob))
			hasMainLayout = hasMainLayout || known.main
		}
	}
	return hasMainLayout
}

func hasFaultAt(faults []*source.Fault, place *source.Fault) bool {
	return slices.ContainsFunc(faults, func(fault *source.Fault) bool { return fault.At.Path == place.At.Path })
}

// searchNested adds the layouts' files outside their usual places, and returns the globs that found any.
func (d *finder) searchNested(found *search) (globs []source.Pattern) {
	for _, name := range d.untaken(found) {
		local := d.tree.Product.Local(name)
		known := layoutAt(local)
		switch {
		case known.glob != "" && !archivedFeature.MatchString(local):
			found.Names, globs = append(found.Names, name), append(globs, known.anywhere)
		case !isWorkingPaper(local):
			found.others = append(found.others, name)
		}
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}

// untaken returns the product's documents that are not yet found, and reports where it could not look.
func (d *finder) untaken(found *search) []string {
	for _, fault := range d.listing().faults {
		if !hasFaultAt(found.Faults, fault) && !slices.Contains(found.Names, fault.At.Path) {
			d.reportUnsearched(fault)
		}
	}
	taken := map[string]bool{}
	for _, name := range found.Names {
		taken[d.tree.Canonical(name)] = true
	}
	others := slices.DeleteFunc(slices.Clone(d.listing().documents), func(name string) bool { return taken[name] })
	d.reportMisplacedDeltas(others)
	return others
}

func (d *finder) reportUnsearched(fault *source.Fault) {
	d.findings.Add(report.ReqUnread, fault.At, "this may hold requirements, but "+fault.Message)
}

// glob leaves out what the configuration excludes.
func (d *finder) glob(patterns []source.Pattern, reach source.Reach) source.Found {
	found := d.tree.Glob(patterns, reach)
	isExcluded := func(fault *source.Fault) bool { return d.config.Excluded.Cover(fault.At.Path) }
	return source.Found{
		Names:      slices.DeleteFunc(found.Names, d.config.Excluded.Cover),
		Faults:     slices.DeleteFunc(found.Faults, isExcluded),
		Lookalikes: slices.DeleteFunc(found.Lookalikes, isExcluded),
	}
}

func (d *finder) searchConfigured() search {
	found := search{sought: d.config.Globs, configured: true, doubtful: d.config.Doubtful}
	if found.sought == nil {
		found.sought = []source.Pattern{layouts[0].glob}
	}
	for _, glob := range found.sought {
		found.shown = append(found.shown, string(glob))
	}
	if late := d.config.LateGlob; late.Place != nil {
		glob, err := source.NewPattern(late.Text)
		found.shown, found.sought = []string{late.Text}, []source.Pattern{glob}
		if err != nil {
			d.findings.Add(report.ConfigInvalid, late.Place.At(), "`spec_glob` is not usable: "+err.Error())
			found.doubtful, found.sought = true, nil
		}
	}
	if d.config.OneLayout {
		found.Found = d.glob(found.sought, source.AcrossFolders)
		return found
	}
	found.Found = d.glob(found.sought, source.WithinFolder)
	d.reportUnmatched(found.Names)
	found.Names = readers.Wholes(d.tree, found.Names)
	// Globs that only repeat a layout's are no decision about the other documents.
	found.listed = !slices.ContainsFunc(found.sought, func(glob source.Pattern) bool {
		return !isLayoutGlob(d.tree.Product, glob)
	})
	if found.listed {
		found.others = slices.DeleteFunc(d.untaken(&found), func(name string) bool {
			return layoutAt(name).glob == "" && isWorkingPaper(d.tree.Product.Local(name))
		})
	}
	return found
}

// reportUnmatched leaves it to SPEC_NONE when nothing at all is found.
func (d *finder) reportUnmatched(names []string) {
	for i, glob := range d.config.Globs {
		matches := func(name string) bool { return glob.Matches(name, source.WithinFolder) }
		if len(names) > 0 && !slices.ContainsFunc(names, matches) {
			written := d.config.WrittenGlobs[i]
			d.findings.Add(report.SpecGlobUnmatched, written.Place.At(),
				finding.Quote(written.Text)+" in `spec_glob` matches no specification", written.Text)
		}
	}
}
