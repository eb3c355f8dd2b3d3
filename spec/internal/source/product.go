package source

import (
	"path"
	"slices"
	"strings"
)

// Product is the part of a project that is checked as one. Its zero value is the project's top.
// Paths and feature names are always from the top, except in the product's own files.
type Product struct {
	// Folder holds the product's .specify, .kiro or openspec. It is "" at the top.
	Folder string
	// Excluded holds what the products around it leave out.
	Excluded Exclusions
}

// FromTop turns a path or a feature's name, as the product's files give it, into one from the project's top.
func (p Product) FromTop(name string) string {
	if p.Folder == "" || path.IsAbs(name) {
		return name
	}
	return path.Join(p.Folder, name)
}

// Local undoes [Product.FromTop].
func (p Product) Local(name string) string {
	if p.Folder == "" {
		return name
	}
	return strings.TrimPrefix(name, p.Folder+"/")
}

// Holds reports whether a path from the top lies in the product's folder, or is that folder.
func (p Product) Holds(name string) bool {
	return p.Folder == "" || strings.HasPrefix(name+"/", p.Folder+"/")
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// PatternFromTop is [Product.FromTop] for a glob.
func (p Product) PatternFromTop(glob Pattern) Pattern {
	if p.Folder == "" {
		return glob
	}
	return Pattern(globEscaper.Replace(p.Folder)) + "/" + glob
}

// Exclusions are globs for the files, and the whole folders, that are left out.
type Exclusions []Pattern

// Cover reports whether one of them matches the path or a folder above it.
func (e Exclusions) Cover(name string) bool {
	for ; len(e) > 0 && name != "." && name != "/"; name = path.Dir(name) {
		if slices.ContainsFunc(e, func(glob Pattern) bool { return glob.Matches(name, WithinFolder) }) {
			return true
		}
	}
	return false
}
