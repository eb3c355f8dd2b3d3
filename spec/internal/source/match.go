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

// tries bounds how many combinations of alternatives the library goes through for one name.
func (p Pattern) tries() float64 {
	tries, afterWildcard := 1.0, false
	for part := range strings.SplitSeq(p.forFlatNames(), "{") {
		afterWildcard = afterWildcard || strings.ContainsAny(part, "*[")
		if afterWildcard || !exclusive(part) {
			tries *= float64(strings.Count(part, ",") + 1)
		}
	}
	return tries
}

// exclusive reports whether at most one of the alternatives after a "{" can match at one place.
func exclusive(afterBrace string) bool {
	group, rest, closed := strings.Cut(afterBrace, "}")
	alternatives := slices.Sorted(strings.SplitSeq(group, ","))
	for i, later := range alternatives[1:] {
		if strings.HasPrefix(later, alternatives[i]) {
			return false
		}
	}
	return closed && !strings.Contains(rest, ",")
}
