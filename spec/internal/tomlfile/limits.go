package tomlfile

import (
	"fmt"
	"strings"
)

const (
	maxDepth = 200
	// maxPathBytes bounds the decoder's memory, since it spells out the whole path of every key, once for each level.
	maxPathBytes = 128 << 20
	// ordinaryPath is what each key has free, so that only the size of its file limits an ordinary one.
	ordinaryPath = 512
)

// level is where a scan stands: how deep, how many bytes its path has, and whether it is in a key.
type level struct {
	depth, path int
	inKey       bool
}

// isMark holds the bytes that do more than lengthen a key.
var isMark = [256]bool{
	'"': true, '\'': true, '#': true, '.': true, '=': true, ',': true, '\n': true,
	'[': true, ']': true, '{': true, '}': true,
}

// overLimitAt returns the offset at which brackets and keys pass a limit, and which one, or -1.
// It runs first because the decoder has no limits. Size and depth alone would not do: a file of
// 1 MiB with one long header over many keys takes gigabytes.
func overLimitAt(text string) (offset int, limit string) {
	var (
		section  = level{inKey: true} // under the last [header]
		now      = section
		open     []level
		inHeader bool
		paths    int
	)
	for i := 0; i < len(text); i++ {
		if !isMark[text[i]] {
			if now.inKey {
				now.path++
			}
			continue
		}
		start := i
		if text[i] == '"' || text[i] == '\'' {
			i = stringEnd(text, i) - 1
		}
		if now.inKey {
			now.path += i + 1 - start
		}
		switch c := text[start]; {
		case c == '#':
			comment, _, _ := strings.Cut(text[i+1:], "\n")
			i += len(comment)
		case c == '.' && now.inKey:
			now.depth++
		case c == '=':
			now.inKey = false
			paths += max(now.path*(now.depth+1)-ordinaryPath, 0)
		case c == '[' || c == '{':
			if len(open) == 0 && now.inKey {
				now, inHeader = level{}, true
			}
			now.depth++
			now.inKey = inHeader || c == '{'
			open = append(open, now)
		case c == ']' || c == '}':
			if inHeader {
				section = level{now.depth, now.path, true}
				paths += max(now.path*now.depth-ordinaryPath, 0)
			}
			open = open[:max(len(open)-1, 0)]
		case c == ',' && len(open) > 0:
			now = open[len(open)-1]
		case c == '\n' && len(open) == 0:
			now, inHeader = section, false
		}
		if now.depth > maxDepth {
			return i, fmt.Sprintf("the TOML is nested deeper than the limit of %d", maxDepth)
		}
		if paths > maxPathBytes {
			return i, "the keys of this TOML, each spelt out from the top, are longer than the limit of 128 MiB"
		}
	}
	return -1, ""
}

// stringEnd returns the offset after the string that starts at start.
func stringEnd(text string, start int) int {
	mark := text[start]
	delimiter := openingQuotes(text[start:])
	for i := start + len(delimiter); i < len(text); i++ {
		switch {
		case text[i] == '\\' && mark == '"':
			i++
		case text[i] == '\n' && len(delimiter) == 1:
			return i
		case text[i] == mark && strings.HasPrefix(text[i:], delimiter):
			// A multi-line string may end in up to two quotation marks of its own.
			for len(delimiter) == 3 && i+3 < len(text) && text[i+3] == mark {
				i++
			}
			return i + len(delimiter)
		}
	}
	return len(text)
}

func openingQuotes(raw string) string {
	if len(raw) >= 3 && raw[1] == raw[0] && raw[2] == raw[0] {
		return raw[:3]
	}
	return raw[:1]
}
