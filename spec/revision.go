package spec

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/edit"
	"github.com/ears-sdd/ears-sdd/spec/internal/vocab"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
)

// Revision is a change to a project's models that is worked out and not yet written.
// The caller checks both its projects, and writes its edits unless it has faults.
type Revision struct{ revision *edit.Revision }

// Fault is a reason to refuse a [Revision]. Line and Column are in the input, from 1, or 0 where it has no place for it.
type Fault struct {
	Line, Column int
	Message      string
}

// AddEntries turns the JSON lines of `ears-sdd model add` into stamped entries and assumptions.
func AddEntries(files fs.FS, root string, lines []byte) (*Revision, error) {
	return revised(edit.Add(newTree(files, root), lines))
}

// SyncEntries gives each entry the key and the file of its sentence, and drops the entries that have none.
func SyncEntries(files fs.FS, root string) (*Revision, error) {
	return revised(edit.Sync(newTree(files, root)))
}

// StampEntries is [Stamp], with notes on the drafts that nobody changed and on those that stay drafts.
func StampEntries(files fs.FS, root string, names []string) (*Revision, error) {
	return revised(edit.Stamp(newTree(files, root), names))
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
	return revised(edit.Rename(newTree(files, root), edit.Namespace(space), from, to))
}

func revised(revision *edit.Revision, err error) (*Revision, error) {
	if err != nil {
		return nil, err
	}
	return &Revision{revision}, nil
}

// Edits returns the files to write, by path.
func (r *Revision) Edits() []Edit { return edits(r.revision.Edits) }

// Notes returns sentences for people: on what else the revision does, and on new names that are like old ones.
func (r *Revision) Notes() (done, alike []string) {
	return slices.Clone(r.revision.Notes), slices.Clone(r.revision.Hints)
}

// Remaining counts the sentences that would still have no entry, or a draft or a stale one.
func (r *Revision) Remaining() int { return r.revision.Remaining() }

// Sentence returns the whole text of a requirement, which a subject may have cut short.
func (r *Revision) Sentence(subject report.Subject) string { return r.revision.Sentence(subject) }

// Projects returns the whole project as it is and as it would be, with its models switched on and no guesses.
func (r *Revision) Projects() (before, after *Project) {
	was, is := r.revision.States()
	return exactProject(was), exactProject(is)
}

// Faults returns why the revision must not be written, by line, given the findings of both its projects.
func (r *Revision) Faults(before, after []report.Finding) (faults []Fault) {
	for _, fault := range r.revision.Faults(before, after) {
		faults = append(faults, Fault(fault))
	}
	return faults
}

func exactProject(state edit.State) *Project {
	rules := ruleViews{}
	return &Project{
		config: state.Corpus.Config, scope: state.Corpus.Scope, resolved: state.Resolved, findings: state.Findings,
		sentences:  sync.OnceValue(func() wording.Sentences { return wording.Read(state.Resolved) }),
		vocabulary: vocab.SourcesOf(state.Corpus),
		rules:      rules.of(state.Resolved.Rules), world: rules.world(state.Resolved.World),
	}
}
