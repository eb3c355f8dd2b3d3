// Package modeledit does what the commands that change models do, and words their answers.
package modeledit

import (
	"io/fs"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Add checks JSON lines against the project at root, and writes them all or none.
func Add(root string, lines []byte) (Answer, error) {
	return revise(root, nil, func(files fs.FS) (*spec.Revision, error) { return spec.AddEntries(files, root, lines) })
}

// Sync re-keys the entries that followed their sentences, and drops those whose sentence is gone.
func Sync(root string) (Answer, error) {
	return revise(root, nil, func(files fs.FS) (*spec.Revision, error) { return spec.SyncEntries(files, root) })
}

// Rename renames or merges a name, or a value given as NAME=VALUE, across the project.
func Rename(root string, space spec.Namespace, from, to string) (Answer, error) {
	renamed := map[string]string{from: to}
	if space == spec.Terms {
		renamed = nil
	}
	return revise(root, renamed, func(files fs.FS) (*spec.Revision, error) {
		return spec.Rename(files, root, space, from, to)
	})
}

// revise checks a revision and writes it, under the project's lock. Renamed has the new names of effects.
func revise(root string, renamed map[string]string, plan func(fs.FS) (*spec.Revision, error)) (Answer, error) {
	files := disk.Open(root)
	unlock, err := files.Lock()
	if err != nil {
		return Answer{}, err
	}
	defer unlock()
	revision, err := plan(files)
	if err != nil {
		return Answer{}, err
	}
	was, is := revision.Projects()
	// A fault in a model is one, however quiet the project has made its code.
	untuned := conflict.Options{Untuned: true}
	before := newRun(revision, was, conflict.Check(was, untuned))
	after := before
	if len(revision.Edits()) > 0 {
		after = newRun(revision, is, conflict.Check(is, untuned))
	}

	var answer Answer
	for _, fault := range revision.Faults(before.findings, after.findings) {
		answer.Faults = append(answer.Faults, Fault(fault))
	}
	if answer.Faults != nil {
		return answer, nil
	}
	if err := files.Save(revision.Edits()); err != nil {
		return Answer{}, err
	}
	for _, edit := range revision.Edits() {
		answer.Entries += edit.Entries
		answer.Files = append(answer.Files, File{edit.Path, edit.Entries})
	}
	remaining := revision.Remaining()
	answer.Remaining = &remaining
	answer.Notes, answer.Alike = revision.Notes()
	answer.compare(before, after, renamed)
	return answer, nil
}
