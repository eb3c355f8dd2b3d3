package markdown

import (
	"iter"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// Line is one line of a text, without its end.
type Line struct {
	Text  string
	Start int
	// Fence is where the fenced block around the line starts, or -1.
	Fence int
}

// Lines tells fenced blocks by their fences alone. A last line with no text marks a block that is never closed.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		start, opened, fence := 0, -1, ""
		for raw := range strings.Lines(text) {
			line := Line{strings.TrimSuffix(raw, "\n"), start, opened}
			marks := fenceAt(line.Text)
			if opened < 0 && marks != "" {
				opened, fence, line.Fence = start, marks, start
			} else if opened >= 0 && strings.HasPrefix(marks, fence) {
				opened = -1
			}
			if start += len(raw); !yield(line) {
				return
			}
		}
		yield(Line{Start: start, Fence: opened})
	}
}

func fenceAt(line string) string {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
}

// readLines is the strict reading: a requirement is one line that starts with its id.
func readLines(text string) (document Document) {
	var foreign, swallowed []Unread
	var last Line
	continues := false
	for line := range Lines(text) {
		if last = line; line.Fence < 0 {
			swallowed = nil
		}
		body := withoutMarkers(line.Text)
		at := Span{line.Start + len(line.Text) - len(body), line.Start + len(strings.TrimRight(line.Text, " \t"))}
		id, sentence := splitLine(line.Text, body)
		unread := Unread{Text: body, Span: at}
		force := english.FindModal(body).Force
		switch isRequirement := ears.Strict.AllowsID(id) && sentence != ""; {
		case line.Fence >= 0:
			if isRequirement {
				unread.Reason = notRead(id, "it is in a fenced block that is never closed")
				swallowed = append(swallowed, unread)
			}
		case isRequirement:
			document.Requirements = append(document.Requirements, Requirement{id, sentence, at, true})
			continues = force > english.None && !strings.HasSuffix(sentence, ".")
			continue
		case force >= english.Graded && continues && strings.TrimSpace(line.Text) == body:
			unread.Reason = notRead("this line", "validate takes only the first line of a requirement")
			document.Unread = append(document.Unread, unread)
		case force >= english.Capital && startsWithID(body):
			unread.Reason = notRead("this line", "validate takes only lines such as `- REQ-001: The system shall ...`")
			foreign = append(foreign, unread)
		case force >= english.Capital:
			if seen := withoutMarkers(even(line.Text).text); startsWithID(seen) || hasMisspeltID(seen) {
				unread.Reason = notRead("this line", "validate takes only ids in capitals with a plain hyphen, and no invisible character or unusual space around them")
				foreign = append(foreign, unread)
			}
		}
		continues = false
	}
	// With no requirement at all, that is the one thing to say.
	if len(document.Requirements) > 0 {
		if document.Unread = append(document.Unread, foreign...); last.Fence >= 0 {
			document.Unread = append(document.Unread, swallowed...)
		}
	}
	return document
}

func withoutMarkers(line string) string {
	for {
		line = strings.TrimLeft(line, " \t>")
		afterHashes, afterDigits := strings.TrimLeft(line, "#"), strings.TrimLeft(line, "0123456789")
		switch {
		case strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "+ "):
			line = line[2:]
		case afterHashes != line && strings.HasPrefix(afterHashes, " "):
			line = afterHashes
		case afterDigits != line && (strings.HasPrefix(afterDigits, ". ") || strings.HasPrefix(afterDigits, ") ")):
			line = afterDigits[2:]
		default:
			return line
		}
	}
}

func splitLine(line, body string) (id, sentence string) {
	if cells := strings.SplitN(strings.TrimSpace(line), "|", 4); cells[0] == "" && len(cells) > 2 {
		return strings.Trim(cells[1], " \t*"), strings.Trim(cells[2], " \t*")
	}
	body = strings.TrimPrefix(body, "**")
	digits, prefixed := strings.CutPrefix(body, "REQ-")
	if !prefixed {
		return "", ""
	}
	rest := strings.TrimLeft(digits, "0123456789")
	id, rest = body[:len(body)-len(rest)], strings.TrimLeft(strings.TrimPrefix(rest, "**"), " \t")
	for _, separator := range []string{":", "-", "–", "—"} {
		if sentence, separated := strings.CutPrefix(rest, separator); separated {
			return id, strings.Trim(sentence, " \t*")
		}
	}
	return "", ""
}

// startsWithID reports whether a line opens, perhaps after a checkbox, with capitals, a hyphen and a number that no word follows directly.
func startsWithID(body string) bool {
	if len(body) > 4 && body[0] == '[' && body[2] == ']' {
		body = body[4:]
	}
	body = strings.TrimLeft(body, "|*_` ")
	number := strings.TrimLeft(body, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-")
	rest := strings.TrimLeft(strings.TrimLeft(number, "0123456789abcd"), "*_` ")
	return strings.HasSuffix(body[:len(body)-len(number)], "-") && number != "" && isDigit(number[0]) && rest != "" && (rest[0] < 'a' || rest[0] > 'z')
}
