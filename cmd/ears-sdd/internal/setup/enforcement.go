package setup

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	maxNamedFiles = 32
	maxScriptSize = 1 << 20
)

var (
	gateCall = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)ears-sdd(\.exe)?["']?[ \t]+(lint|validate)\b|validate --(phase|project)` +
			`|\buses:[ \t]*\S*/ears-sdd(@|/?["']?\s*$)`)
	})
	hookID = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)\bid:[ \t]*["']?ears-sdd["']?\s*([,}]|$)`)
	})
	comment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(^|[ \t])#.*$`) })
)

// gateRunner returns the first CI or hook file that runs the gate, from the top of the repository, or "".
func (s Site) gateRunner() string {
	root, err := os.OpenRoot(s.repository())
	if err != nil {
		return ""
	}
	defer func() { _ = root.Close() }() // nothing was written
	files := root.FS()
	workflows, _ := fs.Glob(files, workflowFolder+"/*") // the pattern is well formed
	workflows = slices.DeleteFunc(workflows, func(name string) bool {
		return path.Ext(name) != ".yml" && path.Ext(name) != ".yaml"
	})
	for _, name := range append(workflows, ".gitlab-ci.yml", preCommitPath) {
		if runsGate(files, name) {
			return name
		}
	}
	return s.hookRunner(files)
}

// runsGate reports whether the file calls the gate, or names a file that does.
func runsGate(files fs.FS, name string) bool {
	text := readScript(files, name)
	return name == preCommitPath && hookID().MatchString(text) || callsGate(files, text)
}

// callsGate is [runsGate] for a script's text.
func callsGate(files fs.FS, text string) bool {
	return gateCall().MatchString(text) ||
		slices.ContainsFunc(namedFiles(text), func(named string) bool {
			return gateCall().MatchString(readScript(files, named))
		})
}

// readScript returns a file without its comments, or "" for anything that cannot be a script.
func readScript(files fs.FS, name string) string {
	if path.Ext(name) == ".md" {
		return ""
	}
	return comment().ReplaceAllString(readSmallFile(files, name), "")
}

// readSmallFile returns "" for anything but a regular file of a script's size.
func readSmallFile(files fs.FS, name string) string {
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxScriptSize {
		return ""
	}
	content, _ := fs.ReadFile(files, name) // what cannot be read sets nothing up
	return string(content)
}

func namedFiles(text string) (names []string) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'`,;()", r) }
	for token := range strings.FieldsFuncSeq(text, separates) {
		if !strings.Contains(token, "/") || strings.Contains(token, "://") || token[0] == '-' || token[0] == '/' {
			continue
		}
		if name := strings.TrimRight(strings.TrimPrefix(token, "./"), ".:"); !slices.Contains(names, name) {
			names = append(names, name)
			if len(names) == maxNamedFiles {
				break
			}
		}
	}
	return names
}
