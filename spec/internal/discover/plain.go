package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/parallel"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
)

// searchPlain takes the files that hold identified requirements, in a project with no layout.
// Any other document is no concern of ours, so its faults are never errors.
func (d *finder) searchPlain() (matched []string, read map[string]*document.Document) {
	names, faults := d.tree.Unignored(mayBeSpecification)
	documents := make([]*document.Document, len(names))
	parallel.Each(len(names), func(i int) {
		documents[i] = readers.Read(d.tree, names[i], layoutOf(names[i]), d.config.Dialect)
	})

	stated := map[string]bool{}
	for _, doc := range documents {
		if doc.Standing == document.States {
			for _, r := range doc.Requirements {
				stated[r.ID] = true
			}
		}
	}
	read = map[string]*document.Document{}
	for i, doc := range documents {
		read[names[i]] = doc
		switch {
		case isSpecification(doc, names[i], stated):
			matched = append(matched, names[i])
		case doc.Fault == nil:
			for _, unread := range doc.Unread {
				if unread.Swallowed {
					d.findings.Add(report.ReqUnread, doc.File.Locate(unread.Start, unread.End), unread.Reason, unread.Text)
				}
			}
		case doc.Fault.Text == "":
			faults = append(faults, doc.Fault)
		}
	}
	for _, fault := range faults {
		d.findings.Add(report.ReqUnread, fault.At, "this may hold requirements, but "+fault.Message)
	}
	return matched, read
}

// isSpecification is given the ids that documents of the project surely state.
func isSpecification(doc *document.Document, name string, stated map[string]bool) bool {
	isOwn := func(r document.Requirement) bool { return !stated[r.ID] }
	isOwnAndBinds := func(r document.Requirement) bool { return r.Binds && isOwn(r) }
	switch doc.Standing {
	case document.States:
		return true
	case document.Restates:
		return namedAsSpecification(name) || slices.ContainsFunc(doc.Requirements, isOwnAndBinds)
	case document.Describes:
		return namedAsSpecification(name) && slices.ContainsFunc(doc.Requirements, isOwn)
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

// quoters are the documents that, by custom, quote requirements and never state them.
var quoters = []string{
	"changelog", "change log", "release notes", "todo", "implementation plan", "test plan",
	"traceability matrix", "requirements traceability",
}

func mayBeSpecification(name string) bool {
	return readers.Knows(name) && !slices.Contains(quoters, strings.Join(nameWords(name), " ")) &&
		!strings.Contains("/"+name, "/openspec/changes/archive/") && !strings.Contains("/"+name, "/.specify/templates/")
}
