package source

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// Survey is a search of a product for the files that git does not ignore. It follows no link, since
// whatever one leads to inside the project is found under its own name, and enters no other checkout.
type Survey struct {
	Checkout *Checkout
	// Skips is asked before a folder is listed, and Stops after, with its entries.
	Skips func(folder string) bool
	Stops func(folder string, entries []fs.DirEntry) bool
	Wants func(name string) bool
}

// Run returns the regular files that are wanted, and a fault for each place that could hold one and cannot be searched.
func (s Survey) Run(tree Tree) (names []string, faults []*Fault) {
	w := surveyor{s, gathering{git: s.Checkout}, tree}
	rules, folder, ignored := s.Checkout.rules, ".", false
	if tree.Product.Folder != "" {
		for segment := range strings.SplitSeq(tree.Product.Folder, "/") {
			rules = w.withOwn(rules, folder)
			folder = prefixOf(folder) + segment
			ignored = ignored || rules.ignore(s.Checkout.below+folder, true)
		}
	}
	w.walk(folder, rules, ignored)
	return w.result()
}

type surveyor struct {
	Survey
	gathering
	tree Tree
}

func (w *surveyor) withOwn(rules ignoreRules, folder string) ignoreRules {
	if w.Checkout.ignoresNothing {
		return nil
	}
	return rules.with(w.Checkout.below+prefixOf(folder), w.tree.ignoreFile(prefixOf(folder)+".gitignore"))
}

// walk enters an ignored folder only for the sake of its tracked files.
func (w *surveyor) walk(folder string, rules ignoreRules, folderIgnored bool) {
	entries, err := fs.ReadDir(w.tree.FS, folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.faults = append(w.faults, unreadable(folder, err))
	}
	isCheckout := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" })
	if folder != "." && folder != w.tree.Product.Folder && (isCheckout || w.Stops(folder, entries)) {
		return
	}
	if hasFile(entries, ".gitignore") {
		rules = w.withOwn(rules, folder)
	}
	prefix := prefixOf(folder)
	for _, entry := range entries {
		name := prefix + entry.Name()
		if !w.matters(name, entry) {
			continue
		}
		ignored := folderIgnored || rules.ignore(w.Checkout.below+name, entry.IsDir())
		switch {
		case ignored && !w.isTracked(name, entry.IsDir()):
		case entry.IsDir():
			w.walk(name, rules, ignored)
		case !entry.Type().IsRegular():
			w.faults = append(w.faults, unreadable(name, errNotRegular))
		case w.isThere(name):
			w.names = append(w.names, name)
		}
	}
}

func (w *surveyor) matters(name string, entry fs.DirEntry) bool {
	if entry.IsDir() {
		return entry.Name() != ".git" && !w.Skips(name)
	}
	return entry.Type()&fs.ModeSymlink == 0 && w.Wants(name)
}

// isThere lets a recording of this search, whose folders list the ignored files too, give the same result.
func (w *surveyor) isThere(name string) bool {
	_, err := fs.Lstat(w.tree.FS, name)
	return !errors.Is(err, fs.ErrNotExist)
}
