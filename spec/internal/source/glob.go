package source

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Pattern is a valid glob over paths from the project root.
type Pattern string

const (
	longestPattern = 1000
	mostTries      = 10_000
)

// NewPattern reads a glob, with "\" taken as "/".
func NewPattern(text string) (Pattern, error) {
	text = path.Clean(strings.ReplaceAll(text, `\`, "/"))
	switch {
	case !fs.ValidPath(text) || text == ".":
		return "", errors.New("a glob must name files under the project root")
	case !doublestar.ValidatePattern(text):
		return "", errors.New("the glob has an unclosed or empty `[` or `{`")
	case len(text) > longestPattern:
		return "", errors.New("the glob is longer than the limit of 1,000 bytes")
	case Pattern(text).tries() > mostTries:
		return "", errors.New("the glob's `{` and `**` combine in more ways than the limit of 10,000; " +
			"write it as several globs")
	}
	return Pattern(text), nil
}

// Beside returns the pattern for files of the given name in the folders that p matches files in.
func (p Pattern) Beside(name string) (Pattern, bool) {
	beside, err := NewPattern(path.Join(path.Dir(string(p)), name))
	return beside, err == nil
}

// mostForks is how many "{" and "**" the glob library is given. Each multiplies its work.
const mostForks = 3

// widened returns a pattern that is quick to search for, and matches all that p does.
func (p Pattern) widened(reach Reach) Pattern {
	text := string(p)
	crosses := reach == AcrossFolders && strings.Contains(text, "*")
	if !crosses && strings.Count(text, "{")+strings.Count(text, "**") <= mostForks {
		return p
	}
	folder, _ := path.Split(text[:strings.IndexAny(text, "*{[")])
	name := path.Base(text)
	if strings.ContainsAny(name, "*?[]{}") {
		name = "*"
	}
	return Pattern(folder + "**/" + name)
}

// Found is the result of a search. Each list is in byte order.
type Found struct {
	Names []string
	// Faults has each place that could hold a match but could not be searched.
	Faults []*Fault
	// Lookalikes has what would match, or be searched, on a system that ignores letter case and the encoding of accents.
	Lookalikes []*Fault
}

// Glob searches for the names that match any of the patterns.
func (t Tree) Glob(patterns []Pattern, reach Reach) Found {
	matches, faults, lookalikes := map[string]bool{}, map[string]*Fault{}, map[string]*Fault{}
	for _, pattern := range patterns {
		view := &globView{
			tree: t, pattern: pattern, reach: reach,
			faults: faults, lookalikes: lookalikes, resolved: map[string]string{},
		}
		sought := pattern.widened(reach)
		if strings.Contains(string(sought), "**") {
			view.entered = map[string]string{}
		}
		err := doublestar.GlobWalk(view, string(sought), func(name string, entry fs.DirEntry) error {
			if (!entry.IsDir() || path.Ext(name) == ".md") && (sought == pattern || pattern.Matches(name, reach)) {
				matches[name] = true
			}
			return nil
		})
		view.note(".", err)
	}
	maps.DeleteFunc(lookalikes, func(name string, _ *Fault) bool { return matches[name] })
	return Found{slices.Sorted(maps.Keys(matches)), byPath(faults), byPath(lookalikes)}
}

func byPath(faults map[string]*Fault) []*Fault {
	return slices.SortedFunc(maps.Values(faults), func(a, b *Fault) int { return strings.Compare(a.At.Path, b.At.Path) })
}

// globView is the tree as the glob library sees it. The library passes over
// errors in silence, so the view records them.
type globView struct {
	tree               Tree
	faults, lookalikes map[string]*Fault
	pattern            Pattern
	reach              Reach
	// entered maps a folder to the first link that led to it. A recursive
	// pattern takes no second way in, so loops end.
	entered map[string]string
	// resolved maps each folder that was read to its path without links, to spare its children the way down.
	resolved map[string]string
}

func (v *globView) resolve(name string) (string, fs.FileInfo, error) {
	if parent, known := v.resolved[path.Dir(name)]; known && name != "." {
		return v.tree.follow(parent, path.Base(name), new(int))
	}
	return v.tree.resolve(name)
}

func (v *globView) note(name string, err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		v.faults[name] = unreadable(name, err)
	}
}

func (v *globView) noteLookalike(name string, err error) {
	if !errors.Is(err, fs.ErrNotExist) {
		return
	}
	if lookalike := v.tree.Lookalike(name); lookalike != nil {
		v.lookalikes[lookalike.At.Path] = lookalike
	}
}

// Open is never needed for a search, and opening a FIFO would block.
func (v *globView) Open(string) (fs.File, error) { return nil, errors.ErrUnsupported }

// Stat lets a broken or outward link match, so that reading it reports it.
func (v *globView) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(v.tree.FS, name)
	if err == nil {
		return info, nil
	}
	info, err = fs.Lstat(v.tree.FS, name)
	// Under "**" every broken link of the project would count as a lost folder.
	if mayBeFolder := path.Ext(name) == "" && v.entered == nil; err != nil || mayBeFolder {
		_, _, cause := v.tree.resolve(name)
		v.note(name, cause)
		v.noteLookalike(name, cause)
	}
	return info, err
}

// isUnderAnyFolders reports whether only a "**" can have led to the folder.
func (v *globView) isUnderAnyFolders(folder string) bool {
	before, _, isRecursive := strings.Cut(string(v.pattern), "**")
	return isRecursive && strings.Count(prefixOf(folder), "/") > strings.Count(before, "/")
}

// isTemporary knows the files of a command that is still writing, or was killed.
func isTemporary(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".ears-sdd-") && strings.HasSuffix(entry.Name(), ".tmp")
}

// list keeps nothing for a pattern that may go through the whole project.
func (v *globView) list(folder string) ([]fs.DirEntry, error) {
	if v.entered != nil && strings.IndexAny(string(v.pattern), "*{[") == 0 {
		return fs.ReadDir(v.tree.FS, folder)
	}
	return v.tree.readDirOnce(folder)
}

func (v *globView) ReadDir(name string) ([]fs.DirEntry, error) {
	folder, info, err := v.resolve(name)
	if err != nil {
		v.note(name, err)
		v.noteLookalike(name, err)
		return nil, err
	}
	if !info.IsDir() || path.Base(folder) == ".git" {
		return nil, nil
	}
	if v.entered != nil && folder != name {
		if first, seen := v.entered[folder]; seen && first != name {
			return nil, nil
		}
		v.entered[folder] = name
	}
	v.resolved[name] = folder
	entries, err := v.list(folder)
	v.note(name, err)
	if v.isUnderAnyFolders(name) && v.tree.isLinkedWorktree(folder, entries) {
		return nil, nil
	}
	entries = slices.DeleteFunc(slices.Clone(entries), isTemporary)
	base := path.Base(string(v.pattern))
	lookalike := lookalikeAmong(entries, name, base)
	if lookalike != nil && v.pattern.Matches(path.Join(name, base), v.reach) {
		v.lookalikes[lookalike.At.Path] = lookalike
	}
	return entries, err
}
