package gate

import (
	"path"
	"slices"
	"strings"
)

// Selector names a test file, and perhaps a test in it.
type Selector struct{ File, Name string }

// ParseSelector reads FILE, FILE::NAME, FILE::CLASS::NAME or FILE#NAME.
func ParseSelector(text string) Selector {
	file, _, hasColons := strings.Cut(text, "::")
	file, name, _ := strings.Cut(file, "#")
	if hasColons {
		name = text[strings.LastIndex(text, "::")+2:]
	}
	return Selector{tidy(file), strings.TrimSpace(name)}
}

func tidy(name string) string {
	return strings.TrimLeft(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./"), "/")
}

// Climbs reports whether the file's path has a ".." in it.
func (s Selector) Climbs() bool { return slices.Contains(strings.Split(s.File, "/"), "..") }

// IsGoTest reports whether a file is one of Go's, which lie beside the code they test.
func IsGoTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// IsUnder reports whether the file is where tests may be. With no roots, that is anywhere.
func (s Selector) IsUnder(roots []string) bool {
	return len(roots) == 0 || IsGoTest(s.File) || slices.ContainsFunc(roots, func(root string) bool {
		root = path.Clean(tidy(root))
		return root == "." || strings.HasPrefix(s.File, root+"/")
	})
}

// IsIn reports whether a text holds the test's name. Go spells a subtest's with slashes and underscores.
func (s Selector) IsIn(text *Haystack) bool {
	if text.contains(s.Name) {
		return true
	}
	isAbsent := func(part string) bool {
		return !text.contains(part) && !text.contains(strings.ReplaceAll(part, "_", " "))
	}
	return IsGoTest(s.File) && strings.Contains(s.Name, "/") && !slices.ContainsFunc(strings.Split(s.Name, "/"), isAbsent)
}
