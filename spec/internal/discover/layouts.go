package discover

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// layouts says where each tool keeps its specifications.
var layouts = []struct {
	layout document.Layout
	glob   source.Pattern
}{
	{document.SpecKit, "specs/*/spec.md"},
	{document.Kiro, ".kiro/specs/*/requirements.md"},
	{document.Kiro, ".kiro/specs/*/bugfix.md"},
	{document.OpenSpec, "openspec/specs/**/spec.md"},
	{document.OpenSpec, "openspec/changes/*/specs/**/spec.md"},
}

// layoutOf also knows a layout below the root, as in one package of a larger repository.
func layoutOf(specPath string) document.Layout {
	for _, known := range slices.Backward(layouts) {
		if ("**/" + known.glob).Matches(specPath, source.WithinFolder) {
			return known.layout
		}
	}
	return document.Plain
}

// isPassedOverByOpenSpec is true of archived changes, and of folders whose name starts with a dot.
func isPassedOverByOpenSpec(name string) bool {
	_, inside, isOpenSpec := strings.Cut("/"+name, "/openspec/")
	return isOpenSpec && (strings.HasPrefix(inside, "changes/archive/") || strings.Contains(inside, "/."))
}

// search is what looking for specifications found.
type search struct {
	source.Found
	// shown holds the globs to report as the scope, and sought those that a model may lie beside.
	shown  []string
	sought []source.Pattern
	// configured is true when the globs were not ours to choose, and doubtful when a fault may have cost one.
	configured, doubtful bool
	// documents holds the files that had to be read to judge them.
	documents map[string]*document.Document
}

func (d *finder) search() search {
	if d.config.Globs != nil || d.config.OneLayout {
		return d.searchConfigured()
	}
	found := search{doubtful: d.config.Doubtful}
	for _, known := range layouts {
		ofLayout := d.tree.Glob([]source.Pattern{known.glob}, source.WithinFolder)
		ofLayout.Names = slices.DeleteFunc(ofLayout.Names, isPassedOverByOpenSpec)
		found.Names = append(found.Names, ofLayout.Names...)
		found.Faults = append(found.Faults, ofLayout.Faults...)
		found.Lookalikes = append(found.Lookalikes, ofLayout.Lookalikes...)
		found.sought = append(found.sought, known.glob)
		if len(ofLayout.Names)+len(ofLayout.Faults) > 0 {
			found.shown = append(found.shown, string(known.glob))
		}
	}
	if found.shown == nil {
		found.shown, found.Lookalikes = []string{"**/*.md"}, nil
		found.Names, found.documents = d.searchPlain()
	}
	return found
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
	reach := source.WithinFolder
	if d.config.OneLayout {
		reach = source.AcrossFolders
	}
	found.Found = d.tree.Glob(found.sought, reach)
	return found
}
