package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Revision is a change to a project, and the project as it is and as it would be.
type Revision struct {
	Edits []Edit
	// Notes tells of what was done besides, and Hints of names that may be one thing.
	Notes, Hints []string

	project
	request discover.Request
	after   project
	models  map[*corpus.Feature]*modelEdit
	// others holds the changes to files that are no models, by path.
	others map[string][]source.Change
	faults []Fault
	// input is nil unless lines were added.
	input *input
	// mentions holds the names in the revised models, once a finding has asked for one.
	mentions map[fileLine][]mention
}

// Fault is a reason to refuse a revision. Line and Column are 0 where the input has no place for it.
type Fault struct {
	Line, Column int
	Message      string
}

// State is a project as read for a revision.
type State struct {
	Corpus   *corpus.Corpus
	Resolved *resolve.Project
	Findings []report.Finding
}

// States returns the project as it is and as it would be.
func (r *Revision) States() (before, after State) {
	return State{r.corpus, r.Project, r.findings}, State{r.after.corpus, r.after.Project, r.after.findings}
}

// Remaining counts the sentences that would have no current entry.
func (r *Revision) Remaining() (count int) {
	for _, requirement := range r.after.Requirements {
		first := r.after.corpus.Named(requirement.Feature).ByID[requirement.Subject.Requirement]
		if !requirement.Current && first == requirement.Requirement {
			count++
		}
	}
	return count
}

// revise reads the whole project, and the specifications at some paths besides.
func revise(tree source.Tree, paths []string) *Revision {
	request := discover.Request{All: true, Specs: paths}
	return &Revision{
		project: load(tree, settings.Conventions{}, request), request: request,
		models: map[*corpus.Feature]*modelEdit{}, others: map[string][]source.Change{},
	}
}

// unusable returns why it is not known which specifications the project has, or nil.
func (p project) unusable() error {
	return p.findings.AsError(report.ConfigInvalid, report.ConfigUnreadable, report.SpecNone)
}

// refusedModels returns the faults of the models that could not be read at all, or nil.
func (p project) refusedModels() (err error) {
	for _, f := range p.corpus.Features {
		if f.Model.Refused {
			err = errors.Join(err, f.Model.Findings.AsError(report.ModelInvalid))
		}
	}
	return err
}

func (r *Revision) model(f *corpus.Feature) *modelEdit {
	if r.models[f] == nil {
		r.models[f] = newModelEdit(f)
	}
	return r.models[f]
}

// isGone reports whether an entry leaves the feature's model.
func (r *Revision) isGone(f *corpus.Feature, entry *modelfile.Entry) bool {
	return r.models[f] != nil && r.models[f].gone[entry]
}

func (r *Revision) note(format string, values ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, values...))
}

// finish makes the edits, and reads the project as they would leave it.
func (r *Revision) finish() error {
	changes, entries := maps.Clone(r.others), map[string]int{}
	for f, model := range r.models {
		changes[modelPath(f)], entries[modelPath(f)] = model.changes(), model.entries
	}
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		if len(changes[path]) == 0 {
			continue
		}
		edit, err := r.apply(path, changes[path]...)
		switch {
		case errors.Is(err, errTooLarge):
			r.faults = append(r.faults, Fault{Message: err.Error()})
		case err != nil:
			return err
		default:
			edit.Entries = entries[path]
			r.Edits = append(r.Edits, edit)
		}
	}
	r.after = r.project
	if len(r.Edits) > 0 {
		r.after = load(treeAfter(r.tree, r.Edits), settings.Conventions{}, r.request)
	}
	return nil
}

func fullID(r *corpus.Requirement) string { return r.Feature + ":" + r.Requirement }

func position(at report.Location) string { return fmt.Sprintf("%s:%d", at.Path, at.Line) }
