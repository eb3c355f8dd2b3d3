package markdown

import (
	"iter"
	"strings"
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
			start += len(raw)
			if !yield(line) {
				return
			}
		}
		yield(Line{Start: start, Fence: opened})
	}
}

func fenceAt(line string) string {
	line = strings.TrimSpace(line)
	if !isFence(line) {
		return ""
	}
	return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
}

func isFence(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}
