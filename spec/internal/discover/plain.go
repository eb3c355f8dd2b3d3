package discover

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/parallel"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
)

// specificationsAmong returns the candidates that state requirements of their own, given the documents already taken.
// Any other document is no concern of ours, so its faults are never errors, and are told only if asked for.
func (d *finder) specificationsAmong(candidates, taken []string, tellFaults bool) (matched []string) {
	if len(candidates) == 0 {
		return nil
	}
	d.read(candidates)
	d.read(taken)
	stated := map[string]bool{}
	for _, doc := range d.documents {
		if doc.Standing == document.States {
			for _, r := range doc.Requirements {
				stated[r.ID] = true
			}
		}
	}
	for _, name := range candidates {
		switch doc := d.documents[name]; {
		case isSpecification(doc, name, stated):
			matched = append(matched, name)
		case !tellFaults:
		case doc.Fault == nil:
			for _, unread := range doc.Unread {
				if unread.Swallowed {
					d.findings.Add(report.ReqUnread, doc.File.Locate(unread.Start, unread.End), unread.Reason, unread.Text)
				}
			}
		case doc.Fault.Text == "":
			d.reportUnsearched(doc.Fault)
		}
	}
	return matched
}

// countsByFolder is true of a table, or a document with no ids, whose own name does not call it a specification.
func (d *finder) countsByFolder(name string) bool {
	return (d.documents[name].Unnumbered || readers.NeedsName(name)) && !namedAsExport(name)
}

// read keeps what it reads, so that no file is read again as a feature's.
func (d *finder) read(names []string) {
	documents := make([]*document.Document, len(names))
	parallel.Each(len(names), func(i int) {
		if documents[i] = d.documents[names[i]]; documents[i] == nil {
			documents[i] = readers.Read(d.tree, names[i], layoutOf(names[i]), d.config)
		}
	})
	for i, name := range names {
		d.documents[name] = documents[i]
	}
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
