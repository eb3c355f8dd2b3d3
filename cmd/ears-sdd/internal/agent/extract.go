package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// deepestWrapper bounds how far inside other JSON the lines are looked for.
const deepestWrapper = 8

var (
	lineKeys = []string{"when", "then", "skip", "unclear", "assume", "overrides", "holds"}
	// startsAsLine knows what was meant for a line, however it is quoted.
	startsAsLine = regexp.MustCompile(`^\{\s*["'“]?(id|when|then|assume)["'”]?\s*:`)
)

// extractLines returns each line for `model add` in an answer, once, whatever chatter, fence, array or object is
// around it. One that is not valid JSON is returned too, so that it is refused and not lost.
func extractLines(answer string) (lines []string) {
	seen := map[string]bool{}
	for _, found := range linesInText(answer, 0) {
		if !seen[found] {
			lines, seen[found] = append(lines, found), true
		}
	}
	return lines
}

// linesInText takes an object in the middle of a sentence for a mention, unless there are only such.
func linesInText(text string, depth int) (lines []string) {
	var mentioned []string
	for at := 0; ; {
		skipped := strings.IndexByte(text[at:], '{')
		if skipped < 0 && lines == nil {
			return mentioned
		} else if skipped < 0 {
			return lines
		}
		start := at + skipped
		var object json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		err := decoder.Decode(&object)
		if err == nil {
			before := text[at:start]
			at = start + int(decoder.InputOffset())
			if found := linesInValue(object, depth); !beginsLine(before) && wordsFollow(text[at:]) {
				mentioned = append(mentioned, found...)
			} else {
				lines = append(lines, found...)
			}
			continue
		}
		// The byte that it stumbled on may begin the next line.
		at = len(text)
		if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
			at = start + max(int(syntax.Offset)-1, 1)
		}
		standsAlone := beginsLine(text[:start]) || endsLine(text[at:])
		if standsAlone && startsAsLine.MatchString(text[start:min(len(text), start+lastWordsBytes)]) {
			if rest, _, _ := strings.Cut(text[at:], "\n"); !strings.HasPrefix(rest, "{") {
				at += len(rest)
			}
			lines = append(lines, strings.Join(strings.Fields(text[start:at]), " "))
		}
	}
}

// beginsLine is true when no word stands between the last line break and what follows the text.
func beginsLine(before string) bool {
	before = strings.TrimRight(before, " \t-*>`[,.)0123456789")
	return before == "" || strings.HasSuffix(before, "\n")
}

// endsLine is true when the line on which an object broke off ends as an object does.
func endsLine(after string) bool {
	const longestLine = 4096
	rest, _, _ := strings.Cut(after[:min(len(after), longestLine)], "\n")
	return !strings.Contains(rest, "{") && strings.HasSuffix(strings.TrimRight(rest, " \t\r`*,."), "}")
}

// wordsFollow is true when a letter comes before the next line or object.
func wordsFollow(after string) bool {
	next := strings.IndexFunc(after, func(r rune) bool { return r == '\n' || r == '{' || unicode.IsLetter(r) })
	return next >= 0 && after[next] != '\n' && after[next] != '{'
}

// linesInValue also looks in strings, since some agents' commands wrap their answer in JSON of their own.
func linesInValue(value json.RawMessage, depth int) (lines []string) {
	var text string
	var members []json.RawMessage
	var object map[string]json.RawMessage
	switch {
	case depth > deepestWrapper:
		return nil
	case json.Unmarshal(value, &text) == nil:
		return linesInText(text, depth+1)
	case json.Unmarshal(value, &members) == nil:
	case json.Unmarshal(value, &object) == nil:
		if slices.ContainsFunc(lineKeys, func(key string) bool { return object[key] != nil }) {
			return []string{compact(value)}
		}
		for _, key := range slices.Sorted(maps.Keys(object)) {
			members = append(members, object[key])
		}
	}
	for _, member := range members {
		lines = append(lines, linesInValue(member, depth+1)...)
	}
	// A requirement's id with no key that we know is a line with a fault.
	if lines == nil && bytes.Contains(object["id"], []byte(":")) {
		return []string{compact(value)}
	}
	return lines
}

func compact(value json.RawMessage) string {
	var compacted bytes.Buffer
	_ = json.Compact(&compacted, value) // it has been decoded
	return compacted.String()
}
