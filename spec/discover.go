package spec

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/parallel"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// layouts says where each tool keeps its specifications.
var layouts = []struct {
	layout document.Layout
	glob   source.Pattern
}{
	{document.SpecKit, "specs/*/spec.md"},
	{document.Kiro, ".kiro/specs/*/requirements.md"},
	{document.OpenSpec, "openspec/specs/**/spec.md"},
}

const anyMarkdown source.Pattern = "**/*.md"

// layoutOf also knows a layout below the root, as in one package of a larger repository.
func layoutOf(specPath string) document.Layout {
	for _, known := range slices.Backward(layouts) {
		if doublestar.MatchUnvalidated("**/"+string(known.glob), specPath) {
			return known.layout
		}
	}
	return document.Plain
}

// discovery is what the search for specifications found.
type discovery struct {
	// globs are the patterns to report as the scope.
	globs              []source.Pattern
	matched            []string
	faults, lookalikes []*source.Fault
	// read holds the files that had to be read to judge them.
	read map[string]*specFile
}

func (d *discovery) add(found source.Found) {
	d.matched, d.faults, d.lookalikes = append(d.matched, found.Names...), append(d.faults, found.Faults...), append(d.lookalikes, found.Lookalikes...)
}

func (l *loader) discover() (found discovery) {
	if written := l.config.lateGlob; written.Place != nil {
		glob, err := source.NewPattern(written.Text)
		if l.config.globs = []source.Pattern{glob}; err != nil {
			l.findings.add(report.ConfigInvalid, written.Place.At(), "`spec_glob` is not usable: "+err.Error())
			l.config.doubtful, l.config.globs = true, []source.Pattern{}
		}
	}
	if found.globs = l.config.globs; found.globs != nil {
		reach := source.WithinFolder
		if l.config.oneLayout {
			reach = source.AcrossFolders
		}
		found.add(l.tree.Glob(found.globs, reach))
		return found
	}
	for _, known := range layouts {
		ofLayout := l.tree.Glob([]source.Pattern{known.glob}, source.WithinFolder)
		if found.add(ofLayout); len(ofLayout.Names)+len(ofLayout.Faults) > 0 {
			found.globs = append(found.globs, known.glob)
		}
	}
	if found.globs == nil {
		return l.discoverPlain()
	}
	return found
}

// discoverPlain takes the Markdown files that hold identified requirements.
// Any other document is no concern of ours, so its faults are never errors.
func (l *loader) discoverPlain() discovery {
	names, faults := l.tree.Unignored(mayBeSpecification)
	files := make([]*specFile, len(names))
	parallel.Each(len(names), func(i int) { files[i] = readSpecFile(l.tree, names[i], l.config.dialect) })

	stated := map[string]bool{}
	for _, file := range files {
		if file.Standing == document.States {
			for _, r := range file.Requirements {
				stated[r.ID] = true
			}
		}
	}
	found := discovery{globs: []source.Pattern{anyMarkdown}, read: map[string]*specFile{}}
	for i, file := range files {
		found.read[names[i]] = file
		switch {
		case file.isSpecification(names[i], stated):
			found.matched = append(found.matched, names[i])
		case file.fault != nil && file.fault.Text == "":
			faults = append(faults, file.fault)
		case file.fault == nil:
			for _, unread := range file.Unread {
				if unread.Swallowed {
					l.findings.add(report.ReqUnread, file.source.Locate(unread.Start, unread.End), unread.Reason, unread.Text)
				}
			}
		}
	}
	for _, fault := range faults {
		l.findings.add(report.ReqUnread, fault.At, "this may hold requirements, but "+fault.Message)
	}
	return found
}

// isSpecification is given the ids that documents of the project surely state.
func (file *specFile) isSpecification(name string, stated map[string]bool) bool {
	isOwn := func(r document.Requirement) bool { return !stated[r.ID] }
	switch file.Standing {
	case document.States:
		return true
	case document.Restates:
		return namedAsSpecification(name) || slices.ContainsFunc(file.Requirements, func(r document.Requirement) bool { return r.Binds && isOwn(r) })
	case document.Describes:
		return namedAsSpecification(name) && slices.ContainsFunc(file.Requirements, isOwn)
	default:
		return false
	}
}

func nameWords(name string) []string {
	stem := strings.TrimSuffix(strings.ToLower(path.Base(name)), strings.ToLower(path.Ext(name)))
	return strings.FieldsFunc(stem, func(r rune) bool { return r < 'a' || r > 'z' })
}

func namedAsSpecification(name string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool {
		return slices.Contains([]string{"requirements", "spec", "specification", "srs", "prd"}, word)
	})
}

// mayBeSpecification passes over the documents that, by custom, quote requirements and never state them.
func mayBeSpecification(name string) bool {
	if extension := path.Ext(name); !strings.EqualFold(extension, ".md") && !strings.EqualFold(extension, ".markdown") {
		return false
	}
	switch strings.Join(nameWords(name), " ") {
	case "changelog", "change log", "release notes", "todo", "implementation plan", "test plan", "traceability matrix", "requirements traceability":
		return false
	}
	return !strings.Contains("/"+name, "/openspec/changes/archive/") && !strings.Contains("/"+name, "/.specify/templates/")
}
