package source

import (
	"fmt"
	"regexp"
	"strings"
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
	return p.Matcher(reach).MatchString(name)
}

// Matcher returns an expression for the whole paths that the pattern matches.
// The glob library backtracks, which takes exponential time; an expression never does.
func (p Pattern) Matcher(reach Reach) *regexp.Regexp {
	return regexp.MustCompile(p.expression(reach)) // NewPattern has tried it
}

func (p Pattern) expression(reach Reach) string {
	star := `[^/]*`
	if reach == AcrossFolders {
		star = `.*`
	}
	var out strings.Builder
	glob, braces := []rune(p), 0
	endsName := func(at int) bool { return at == len(glob) || braces > 0 && (glob[at] == ',' || glob[at] == '}') }
	startsName := func(at int) bool {
		return at == 0 || glob[at-1] == '/' || braces > 0 && (glob[at-1] == ',' || glob[at-1] == '{')
	}
	has := func(at int, text string) bool { return string(glob[at:min(at+len(text), len(glob))]) == text }
	for at := 0; at < len(glob); at++ {
		piece := regexp.QuoteMeta(string(glob[at]))
		switch c := glob[at]; {
		case has(at, "**/") && startsName(at):
			piece, at = `(?:.*/)?`, at+2
		case has(at, "/**") && endsName(at+3):
			piece, at = `(?:/.*)?`, at+2
		case has(at, "**") && startsName(at) && endsName(at+2):
			piece, at = `.*`, at+1
		case c == '*':
			piece = star
		case c == '?':
			piece = `[^/]`
		case c == '[':
			piece, at = classAt(glob, at)
		case c == '{':
			piece, braces = `(?:`, braces+1
		case c == ',' && braces > 0:
			piece = `|`
		case c == '}' && braces > 0:
			piece, braces = `)`, braces-1
		}
		out.WriteString(piece)
	}
	return `(?s)^` + out.String() + `$`
}

// classAt translates the class that opens at an offset, and returns the offset of its "]".
func classAt(glob []rune, at int) (class string, end int) {
	var members strings.Builder
	if at++; at < len(glob) && (glob[at] == '!' || glob[at] == '^') {
		members.WriteString("^/")
		at++
	}
	for ; at < len(glob) && glob[at] != ']'; at++ {
		low, high := glob[at], glob[at]
		if at+2 < len(glob) && glob[at+1] == '-' && glob[at+2] != ']' {
			high, at = max(low, glob[at+2]), at+2
		}
		fmt.Fprintf(&members, `\x{%x}-\x{%x}`, low, high)
	}
	return "[" + members.String() + "]", at
}
