package spec

import (
	"io/fs"
	"sync"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/edit"
	"github.com/ears-sdd/ears-sdd/spec/internal/vocab"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
)

// Revision is a change to a project's models that is worked out and not yet written.
// The caller checks both its projects, and writes its edits unless it has faults.
type Revision struct{ parts edit.Parts }

// Fault is a reason to refuse a [Revision].
// Line and Column are in the input, from 1, or 0 where it has no place for it.
type Fault struct {
	Line, Column int
	Message      string
}

// AddEntries turns the JSON lines of `ears-sdd model add` into stamped entries and assumptions.
func AddEntries(files fs.FS, root string, lines []byte) (*Revision, error) {
	return revised(edit.AddAcross(specifiedProducts(files, root), lines))
}

// SyncEntries gives each entry the key and the file of its sentence, and drops the entries that have none.
func SyncEntries(files fs.FS, root string) (*Revision, error) {
	return revised(edit.SyncAcross(specifiedProducts(files, root)))
}

// StampEntries is [Stamp], with notes on the drafts that nobody changed and on those that stay drafts.
func StampEntries(files fs.FS, root string, names []string) (*Revision, error) {
	return revised(edit.StampAcross(specifiedProducts(files, root), names))
}

// Namespace is where a name is looked up. The zero value is whichever has it.
type Namespace string

// The namespaces.
const (
	Terms   Namespace = "term"
	Effects Namespace = "effect"
)

// Rename renames a term or an effect in all of a project's files, and merges it with the new name if that is in use.
// Given as NAME=VALUE, both are values of an enum.
func Rename(files fs.FS, root string, space Namespace, from, to string) (*Revision, error) {
	return revised(edit.RenameAcross(specifiedProducts(files, root), edit.Namespace(space), from, to))
}

func revised(parts edit.Parts, err error) (*Revision, error) {
	if err != nil {
		return nil, err
	}
	return &Revision{parts}, nil
}

// Edits returns the files to write, by path.
func (r *Revision) Edits() []Edit {
	var all []Edit
	for _, part := range r.parts {
		all = append(all, edits(part.Edits)...)
	}
	return all
}

// Notes returns sentences for people: on what else the revision does, and on new names that are like old ones.
func (r *Revision) Notes() (done, alike []string) {
	for _, part := range r.parts {
		done, alike = append(done, part.Notes...), append(alike, part.Hints...)
	}
	return done, alike
}

// Remaining counts the sentences that would still have no entry, or a draft or a stale one.
func (r *Revision) Remaining() (count int) {
	for _, part := range r.parts {
		count += part.Remaining()
	}
	return count
}

// Sentence returns the whole text of a requirement, which a subject may have cut short.
func (r *Revision) Sentence(subject report.Subject) string { return r.parts.Sentence(subject) }

// Projects returns the whole project as it is and as it would be, with its models switched on and no guesses.
func (r *Revision) Projects() (before, after *Project) {
	var were, are []*Project
	for _, part := range r.parts {
		was, is := part.States()
		were, are = append(were, exactProject(was)), append(are, exactProject(is))
	}
	return joinProducts(were), joinProducts(are)
}

// Faults returns why the revision must not be written, by line, given the findings of both its projects.
func (r *Revision) Faults(before, after []report.Finding) (faults []Fault) {
	for _, fault := range r.parts.Faults(before, after) {
		faults = append(faults, Fault(fault))
	}
	return faults
}

func exactProject(state edit.State) *Project {
	rules := ruleViews{}
	return &Project{
		folder: state.Corpus.Product.Folder,
		config: state.Corpus.Config, scope: state.Corpus.Scope, resolved: state.Resolved, findings: state.Findings,
		sentences:  sync.OnceValue(func() wording.Sentences { return wording.Read(state.Resolved) }),
		vocabulary: vocab.SourcesOf(state.Corpus),
		rules:      rules.of(state.Resolved.Rules), world: rules.world(state.Resolved.World),
	}
}
