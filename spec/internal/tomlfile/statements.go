package tomlfile

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// statement is a table's header or a `key = value`.
type statement struct {
	span
	// path is its whole key, and keys the extents of the last parts of that, which the statement itself spells.
	path   []string
	keys   []span
	header bool
	// floor is where the line after the previous statement starts.
	floor int
	// members holds the statements of an inline table at the top of the file.
	members []*statement
	inline  bool
	removed bool
}

func statementsOf(text string) (statements []*statement) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var section []string
	for floor := 0; parser.NextExpression(); {
		node := parser.Expression()
		var s *statement
		if node.Kind == unstable.KeyValue {
			s = newStatement(node, section)
		} else {
			s = newStatement(node, nil)
			s.header, section = true, s.path
			last := s.keys[len(s.keys)-1].end
			s.start = lineStart(text, s.keys[0].start)
			s.end = len(text) - len(strings.TrimLeft(text[last:], " \t]"))
		}
		if !s.header && len(s.path) == 1 && node.Value().Kind == unstable.InlineTable {
			s.inline = true
			for members := node.Value().Children(); members.Next(); {
				s.members = append(s.members, newStatement(members.Node(), s.path))
			}
		}
		s.floor, floor = floor, lineEnd(text, s.end)
		statements = append(statements, s)
	}
	return statements
}

func newStatement(node *unstable.Node, within []string) *statement {
	s := &statement{span: spanOf(node), path: slices.Clone(within)}
	for parts := node.Key(); parts.Next(); {
		s.path, s.keys = append(s.path, string(parts.Node().Data)), append(s.keys, spanOf(parts.Node()))
	}
	return s
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// lineEnd returns the offset after the line's end.
func lineEnd(text string, offset int) int {
	if length := strings.IndexByte(text[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(text)
}

// commentsAbove returns the lines of comment that touch a statement from above, each with its line end.
func (s *statement) commentsAbove(text string) (lines []span) {
	for end := lineStart(text, s.start); end > s.floor; {
		start := lineStart(text, end-1)
		if !strings.HasPrefix(strings.TrimSpace(text[start:end]), "#") {
			break
		}
		lines, end = append(lines, span{start, end}), start
	}
	slices.Reverse(lines)
	return lines
}

// commentsIn returns the comments of a text that holds no string, each as a line.
func commentsIn(text string) (comments string) {
	for line := range strings.Lines(text) {
		if start := strings.IndexByte(line, '#'); start >= 0 {
			comments += strings.TrimSuffix(line[start:], "\n") + "\n"
		}
	}
	return comments
}
