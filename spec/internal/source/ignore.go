package source

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignoreRule is one line of a .gitignore file.
type ignoreRule struct {
	// folder is where the file lies, with a final "/", or "" at the root.
	folder, glob string
	// An anchored rule matches the path from its folder; any other, the last name alone.
	anchored, negated, foldersOnly bool
}

// ignoreRules holds the rules in force in a folder. A later one overrides an earlier one.
type ignoreRules []ignoreRule

func (rules ignoreRules) with(folder, text string) ignoreRules {
	rules = slices.Clip(rules)
	for line := range strings.SplitSeq(text, "\n") {
		glob := strings.TrimRight(line, " ")
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " "
		}
		if glob == "" || glob[0] == '#' {
			continue
		}
		rule := ignoreRule{folder: bytewise(folder)}
		glob, rule.negated = strings.CutPrefix(glob, "!")
		glob, rule.foldersOnly = strings.CutSuffix(glob, "/")
		rule.anchored = strings.Contains(glob, "/")
		rule.glob = globOfGit(strings.TrimPrefix(glob, "/"))
		if doublestar.ValidatePattern(rule.glob) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (rules ignoreRules) ignore(name string, isFolder bool) bool {
	name = bytewise(name)
	base := path.Base(name)
	for _, rule := range slices.Backward(rules) {
		subject := base
		if rule.anchored {
			subject = name[len(rule.folder):]
		}
		if (isFolder || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}
