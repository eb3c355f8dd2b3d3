package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/conflict"
	"github.com/ears-sdd/ears-sdd/spec"
)

var modelCommand = command{
	name:    "model",
	summary: "Write the model with a coding agent, and keep it current",
	usage:   "COMMAND [flags]",
	examples: `
  ears-sdd model next                      the sentences that are left to model
  ears-sdd model add lines.jsonl           their entries
  ears-sdd model fill --with 'claude -p'   both, until nothing is left
  ears-sdd help model add
`,
	subcommands: []command{
		guideCommand, nextCommand, namesCommand, fillCommand, addCommand, renameCommand,
		syncCommand, draftCommand, stampCommand,
	},
}

var draftCommand = command{
	name:    "draft",
	summary: "Draft model entries from the wording",
	usage:   "[SPEC...] [flags]",
	examples: `
  ears-sdd model draft specs/001-billing   print entries for its unmodelled requirements
  ears-sdd model draft --all --write       append them to each feature's model
`,
	offers:  files,
	prepare: prepareDraft,
}

var stampCommand = command{
	name:    "stamp",
	summary: "Stamp model entries as checked",
	usage:   "FEATURE[:ID]... [flags]",
	examples: `
  ears-sdd model stamp specs/001-billing:FR-002   this entry says what the sentence does
  ears-sdd model stamp specs/001-billing          so does every entry of the feature
`,
	offers:  folders,
	prepare: prepareStamp,
}

func prepareDraft(flags *pflag.FlagSet) action {
	var scope scopeFlags
	scope.declare(flags)
	save := flags.Bool("write", false, "append the drafts to the model files instead of printing them")
	return func(arguments []string, streams Streams) (Exit, error) {
		return exitClean, draft(scope, arguments, *save, streams)
	}
}

func prepareStamp(flags *pflag.FlagSet) action {
	var scope scopeFlags
	scope.declare(flags)
	save := flags.Bool("write", false, "")
	for _, name := range []string{"all", "feature", "write"} {
		flags.Lookup(name).Hidden = true // the flags of draft, known here to be refused with advice
	}
	return func(arguments []string, streams Streams) (Exit, error) {
		if len(arguments) == 0 || scope.all || scope.feature != "" || *save {
			return exitNoResult, errors.New("`model stamp` takes the entries that you have checked, " +
				"each as FEATURE or FEATURE:ID, and no flag but --project")
		}
		return exitClean, stamp(scope, arguments, streams)
	}
}

func draft(scope scopeFlags, arguments []string, save bool, streams Streams) error {
	options, err := scope.options(arguments)
	if err != nil {
		return err
	}
	files := disk.Open(options.Root)
	if save {
		unlock, err := files.Lock()
		if err != nil {
			return err
		}
		defer unlock()
	}
	edits, err := spec.Draft(files, options)
	switch {
	case err != nil:
		return err
	case len(edits) == 0:
		return write(streams.Err, "Nothing to draft: every requirement has a model entry.\n")
	case save:
		return saveEdits(files, edits, "drafted", streams.Out)
	}
	for i, edit := range edits {
		heading := "# " + format.Plain(edit.Path) + "\n"
		if i > 0 {
			heading = "\n" + heading
		}
		if err := write(streams.Out, heading+edit.Added); err != nil {
			return err
		}
	}
	return nil
}

func stamp(scope scopeFlags, names []string, streams Streams) error {
	root, err := findRoot(scope.project)
	if err != nil {
		return err
	}
	files := disk.Open(root)
	unlock, err := files.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	revision, err := spec.StampEntries(files, root, names)
	if err != nil {
		return err
	}
	var remarks strings.Builder
	notes, _ := revision.Notes()
	for _, note := range notes {
		remarks.WriteString("ears-sdd: " + format.Plain(note) + "\n")
	}
	if len(revision.Edits()) == 0 {
		return write(streams.Err, cmp.Or(remarks.String(), "Nothing to stamp: those entries are up to date.\n"))
	}
	before := conflictsIn(root)
	if err := saveEdits(files, revision.Edits(), "stamped", streams.Out); err != nil {
		return err
	}
	after := conflictsIn(root)
	for _, pair := range before {
		if _, remains := slices.BinarySearch(after, pair); !remains {
			remarks.WriteString("ears-sdd: the wording of " + format.Plain(pair) +
				" seems to conflict, and their models do not; lint now goes by the models\n")
		}
	}
	return write(streams.Err, remarks.String())
}

// conflictsIn names, in byte order, the requirements of each conflict that nobody has dismissed.
func conflictsIn(root string) (pairs []string) {
	project := spec.Load(os.DirFS(root), spec.Options{All: true, Root: root})
	for _, finding := range conflict.Check(project, conflict.Options{Untuned: true}).Findings {
		if c := finding.Detail.Conflict; c != nil && c.Dismissed == "" {
			pairs = append(pairs, strings.Join(c.Requirements, " and "))
		}
	}
	slices.Sort(pairs)
	return slices.Compact(pairs)
}

// saveEdits tells of each file only when all are written, so that a closed pipe cannot stop it halfway.
func saveEdits(files *disk.Project, edits []spec.Edit, done string, to io.Writer) error {
	if err := files.Save(edits); err != nil {
		return err
	}
	var summary string
	for _, edit := range edits {
		entries := format.Counted(edit.Entries, "entry", "entries")
		summary += fmt.Sprintf("%s: %s %s\n", format.Plain(edit.Path), done, entries)
	}
	return write(to, summary)
}
