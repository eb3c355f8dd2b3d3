// Package strict is the reader of `validate`, for which a requirement is one line that starts with its id.
package strict

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Read returns a file's requirements in the order they are written. It is the same for every layout, and never fails.
func Read(file *source.File, _ document.Layout) (read document.Document, _ *source.Fault) {
	var foreign, swallowed []document.Unread
	continues := false
	for line := range markdown.Lines(file.Text) {
		if line.Fence < 0 {
			swallowed = nil
		}
		body := withoutMarkers(line.Text)
		at := document.Span{
			Start: line.Start + len(line.Text) - len(body),
			End:   line.Start + len(strings.TrimRight(line.Text, " \t")),
		}
		unread := func(what, reason string) document.Unread {
			return document.Unread{Reason: document.NotRead(what, reason), Text: body, Span: at}
		}
		id, sentence := splitLine(line.Text, body)
		force := english.FindModal(body).Force
		switch isRequirement := ears.Strict.AllowsID(id) && sentence != ""; {
		case line.Fence >= 0:
			if isRequirement {
				swallowed = append(swallowed, unread(id, "it is in a fenced block that is never closed"))
			}
		case isRequirement:
			read.Requirements = append(read.Requirements,
				document.Requirement{ID: id, Sentence: sentence, Span: at, Binds: true})
			continues = force > english.None && !strings.HasSuffix(sentence, ".")
			continue
		case force >= english.Graded && continues && strings.TrimSpace(line.Text) == body:
			read.Unread = append(read.Unread, unread("this line", "validate takes only the first line of a requirement"))
		case force >= english.Capital && markdown.StartsWithID(body):
			foreign = append(foreign, unread("this line", "validate takes only lines such as `- REQ-001: The system shall ...`"))
		case force >= english.Capital && seemsToStartWithID(line.Text):
			foreign = append(foreign, unread("this line",
				"validate takes only ids in capitals with a plain hyphen, and no invisible character or unusual space around them"))
		}
		continues = false
	}
	// With no requirement at all, that is the one thing to say.
	if len(read.Requirements) > 0 {
		read.Unread = slices.Concat(read.Unread, foreign, swallowed)
	}
	return read, nil
}

func seemsToStartWithID(line string) bool {
	seen := withoutMarkers(markdown.AsSeen(line))
	return markdown.StartsWithID(seen) || markdown.HasMisspeltID(seen)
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
