package source

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Reach says how far a lone `*` goes.
type Reach bool

const (
	// WithinFolder stops it at a "/".
	WithinFolder Reach = false
	// AcrossFolders does not.
	AcrossFolders Reach = true
)

// Matches reports whether the pattern matches a whole path.
func (p Pattern) Matches(name string, reach Reach) bool {
	if reach == WithinFolder {
		return doublestar.MatchUnvalidated(withoutSlashInClasses(string(p)), name)
	}
	return doublestar.MatchUnvalidated(flatten(p.forFlatNames()), flatten(name))
}

// flatten hides each "/" from the library, which would stop a star there. It also
// marks the end, where the library would not let `a*{,b}` match "a".
func flatten(text string) string { return strings.ReplaceAll(text, "/", "\x00") + "$" }

var (
	anyFolders   = regexp.MustCompile(`(^|[/{,])(\*\*/)+`)
	anythingIn   = regexp.MustCompile(`/\*\*($|[,}])`)
	oneCharacter = regexp.MustCompile(`\?|\[[^]]*]`)
)

// forFlatNames spells out what `**`, `?` and `[!..]` say about "/".
func (p Pattern) forFlatNames() string {
	glob := anyFolders.ReplaceAllString(string(p), "${1}{,*/}")
	return withoutSlashInClasses(anythingIn.ReplaceAllString(glob, "{,/*}${1}"))
}

func withoutSlashInClasses(glob string) string {
	if !strings.ContainsAny(glob, "?[") {
		return glob
	}
	return oneCharacter.ReplaceAllStringFunc(glob, func(class string) string {
		switch {
		case class == "?":
			return "[!/]"
		case class[1] == '!' || class[1] == '^':
			return "[!/-/" + class[2:] // a range, so that a "-" after it stays a character
		}
		return class
	})
}

// tries estimates how many combinations of alternatives the library goes on with, for one name.
func (p Pattern) tries() float64 {
	tries, afterWildcard := 1.0, false
	for part := range strings.SplitSeq(p.forFlatNames(), "{") {
		ways := overlapping(part)
		if afterWildcard {
			ways = max(ways, 2) // they may match at several places
		}
		tries *= float64(ways)
		afterWildcard = afterWildcard || strings.ContainsAny(part, "*[")
	}
	return tries
}

// overlapping bounds how many of the alternatives after a "{" can match at one place.
func overlapping(afterBrace string) int {
	group, rest, closed := strings.Cut(afterBrace, "}")
	if !closed || strings.Contains(rest, ",") || strings.ContainsAny(group, "*[") {
		return strings.Count(afterBrace, ",") + 1
	}
	alternatives, most := strings.Split(group, ","), 1
	for _, longest := range alternatives {
		others := slices.DeleteFunc(slices.Clone(alternatives), func(a string) bool { return !strings.HasPrefix(longest, a) })
		most = max(most, len(others))
	}
	return most
}
