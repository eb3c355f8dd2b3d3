package source

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Sources returns the regular files in a folder that wanted accepts, and a fault for each folder that cannot be
// searched and each such FIFO or device. It leaves out what git ignores, what the project's .ignore files name,
// whatever is hidden and nested worktrees, and follows no link.
func (t Tree) Sources(folder string, wanted func(name string) bool) (names []string, faults []*Fault) {
	w := walker{Tree: t, gathering: gathering{git: t.Checkout()}, top: folder, target: t.Canonical(folder), wanted: wanted}
	w.walk(folder, w.rulesAbove(folder))
	w.noteLeftOut()
	return w.result()
}

type walker struct {
	Tree
	gathering
	wanted func(string) bool
	// top is the folder that the walk starts in, and target the same with no link in its path.
	top, target string
}

// scanRules holds the rules in force in a folder.
type scanRules struct {
	// all holds for untracked files, and own, from the .ignore files alone, for tracked ones.
	all, own ignoreRules
	// onlyTracked is true inside a folder that git ignores.
	onlyTracked bool
}

func prefixOf(folder string) string { return strings.TrimPrefix(folder+"/", "./") }

// rulesAbove returns the rules that the folders around one give it.
func (w *walker) rulesAbove(folder string) scanRules {
	if folder == "." {
		return scanRules{all: w.git.rules}
	}
	return w.withOwn(w.rulesAbove(path.Dir(folder)), path.Dir(folder))
}

func (w *walker) withOwn(rules scanRules, folder string) scanRules {
	prefix := prefixOf(folder)
	if !w.git.ignoresNothing {
		rules.all = rules.all.with(w.git.below+prefix, w.ignoreFile(prefix+".gitignore"))
	}
	own := w.ignoreFile(prefix + ".ignore")
	rules.all, rules.own = rules.all.with(w.git.below+prefix, own), rules.own.with(w.git.below+prefix, own)
	return rules
}

func (w *walker) walk(folder string, rules scanRules) {
	prefix := prefixOf(folder)
	entries, err := fs.ReadDir(w.FS, path.Join(w.target, strings.TrimPrefix(prefix, prefixOf(w.top))))
	if err != nil {
		w.faults = append(w.faults, unreadable(folder, err))
	}
	if folder != w.top && w.isLinkedWorktree(folder, entries) {
		return
	}
	if hasFile(entries, ".gitignore") || hasFile(entries, ".ignore") {
		rules = w.withOwn(rules, folder)
	}
	for _, entry := range entries {
		name := prefix + entry.Name()
		if entry.Name()[0] == '.' || entry.Type()&fs.ModeSymlink != 0 || !entry.IsDir() && !w.wanted(name) {
			continue
		}
		ignored := rules.onlyTracked || rules.all.ignore(w.git.below+name, entry.IsDir())
		switch {
		case ignored && (rules.own.ignore(w.git.below+name, entry.IsDir()) || !w.isTracked(name, entry.IsDir())):
		case entry.IsDir():
			w.walk(name, scanRules{rules.all, rules.own, ignored})
		case entry.Type().IsRegular():
			w.names = append(w.names, name)
		default:
			w.faults = append(w.faults, unreadable(name, errNotRegular))
		}
	}
}

func (w *walker) noteLeftOut() {
	names, fault := w.git.LeftOut(w.Tree, func(name string) bool {
		inside, isInside := strings.CutPrefix(name, prefixOf(w.target))
		return isInside && !strings.Contains("/"+inside, "/.") && w.wanted(name)
	})
	if len(names) > 0 {
		message := fmt.Sprintf("this sparse checkout leaves it out (files left out of %q: %d)", w.top, len(names))
		fault = &Fault{At: report.StartOf(names[0]), Message: message}
	}
	if fault != nil {
		w.faults = append(w.faults, fault)
	}
}

// ignoreFile takes what it can, as git does: a comment in Latin-1 does not void the rules, and a link is not followed.
func (t Tree) ignoreFile(name string) string {
	if info, err := fs.Lstat(t.FS, name); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return ""
	}
	switch file, fault := t.Read(name); {
	case file != nil:
		return file.Text
	case fault != nil:
		return fault.Text
	}
	return ""
}
