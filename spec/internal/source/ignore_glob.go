package source

import (
	"strings"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

// gitToken matches an escape, a character class, a run of stars, or a brace.
var gitToken = lazy.Regexp(`\\.|\[[!^]?\]?(?:\[:[a-z]+:\]|\\.|[^\]])*\]|\*+|[{}]`)

var namedClasses = strings.NewReplacer(
	"[:digit:]", "0-9", "[:xdigit:]", "0-9a-fA-F", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9",
	"[:upper:]", "A-Z", "[:lower:]", "a-z", "[:blank:]", " \t", "[:space:]", " \t\n\r", "[:cntrl:]", "\x01-\x1f\x7f",
	"[:punct:]", "\\!-.:-@\\[-`\\{-~", "[:graph:]", `\!-.0-~`, "[:print:]", " -.0-~",
)

// globOfGit spells one of git's patterns as the glob library needs it, for names that went through [bytewise].
func globOfGit(pattern string) string {
	pattern = bytewise(pattern)
	var glob strings.Builder
	done := 0
	for _, span := range gitToken().FindAllStringIndex(pattern, -1) {
		before, token, after := pattern[:span[0]], pattern[span[0]:span[1]], pattern[span[1]:]
		isSegment := (before == "" || strings.HasSuffix(before, "/")) && (after == "" || after[0] == '/')
		switch {
		case token == "{", token == "}":
			token = `\` + token
		case token[0] == '[':
			token = classOfGit(token)
		case token[0] != '*':
		case token == "*" || !isSegment:
			token = "*"
		case after == "":
			token = "**/*" // what is inside, and not the folder itself
		default:
			token = "**"
		}
		glob.WriteString(before[done:] + token)
		done = span[1]
	}
	return glob.String() + pattern[done:]
}

// classOfGit takes a first "]" as a member, and keeps a negated class from matching "/".
func classOfGit(class string) string {
	opening, members := "[", class[1:]
	if members[0] == '!' || members[0] == '^' {
		opening, members = "[!/-/", members[1:]
	}
	if members[0] == ']' {
		members = `\` + members
	}
	return opening + namedClasses.Replace(members)
}

// bytewise makes a character of each byte, since git's "?" and classes match one byte.
func bytewise(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	characters := make([]rune, len(text))
	for i := range len(text) {
		characters[i] = rune(text[i])
	}
	return string(characters)
}
