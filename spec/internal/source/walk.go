package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Sources returns the regular files in a folder that wanted accepts, and a fault for each folder that cannot be
// searched and each such FIFO or device. It obeys the project's .gitignore and .ignore files and .git/info/exclude,
// leaves out whatever is hidden, and follows no link.
func (t Tree) Sources(folder string, wanted func(name string) bool) (names []string, faults []*Fault) {
	w := walker{Tree: t, top: folder, target: t.Canonical(folder), wanted: wanted}
	w.walk(folder, w.rulesAbove(folder))
	return w.names, w.faults
}

var ignoreFiles = []string{".gitignore", ".ignore"}

type walker struct {
	Tree
	wanted func(string) bool
	// top is the folder that the walk starts in, and target the same with no link in its path.
	top, target string
	names       []string
	faults      []*Fault
}

func prefixOf(folder string) string { return strings.TrimPrefix(folder+"/", "./") }

// rulesAbove returns the rules that the folders around one give it.
func (w *walker) rulesAbove(folder string) ignoreRules {
	if folder == "." {
		return ignoreRules{}.with("", w.ignoreFile(".git/info/exclude"))
	}
	prefix := prefixOf(path.Dir(folder))
	rules := w.rulesAbove(path.Dir(folder))
	for _, base := range ignoreFiles {
		rules = rules.with(prefix, w.ignoreFile(prefix+base))
	}
	return rules
}

func (w *walker) walk(folder string, rules ignoreRules) {
	prefix := prefixOf(folder)
	entries, err := fs.ReadDir(w.FS, path.Join(w.target, strings.TrimPrefix(prefix, prefixOf(w.top))))
	if err != nil {
		w.faults = append(w.faults, unreadable(folder, err))
	}
	for _, base := range ignoreFiles {
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == base && e.Type().IsRegular() }) {
			rules = rules.with(prefix, w.ignoreFile(prefix+base))
		}
	}
	for _, entry := range entries {
		switch name := prefix + entry.Name(); {
		case entry.Name()[0] == '.':
		case entry.IsDir() && !rules.ignore(name, true):
			w.walk(name, rules)
		case entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 || !w.wanted(name) || rules.ignore(name, false):
		case entry.Type().IsRegular():
			w.names = append(w.names, name)
		default:
			w.faults = append(w.faults, unreadable(name, errNotRegular))
		}
	}
}

// ignoreFile takes what it can, as git does: a comment in Latin-1 does not void the rules.
func (t Tree) ignoreFile(name string) string {
	switch file, fault := t.Read(name); {
	case file != nil:
		return file.Text
	case fault != nil:
		return fault.Text
	}
	return ""
}
