package markdown

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

// OpenSpec reads its files line by line, and not as Markdown. These are the lines that it knows.
var (
	sectionLine = lazy.Regexp(`^##\s+(.+)$`)
	blockLine   = lazy.Regexp(`(?i)^###\s*Requirement:\s*(.+)$`)
	removalLine = lazy.Regexp("^\\s*[-*+]\\s*`?###\\s*Requirement:\\s*(.+?)`?\\s*$")
	renameLine  = lazy.Regexp("^\\s*[-*+]?\\s*(FROM|TO):\\s*`?###\\s*Requirement:\\s*(.+?)`?\\s*$")
	closingRun  = lazy.Regexp(`[ \t]+#+\s*$`)
)

var operations = map[string]document.Operation{
	"added requirements":    document.Added,
	"modified requirements": document.Modified,
	"removed requirements":  document.Removed,
	"renamed requirements":  document.Renamed,
}

func blockName(written string) string {
	return strings.TrimSpace(closingRun().ReplaceAllString(written, ""))
}

// blockScanner goes through the lines of an OpenSpec file.
type blockScanner struct {
	text      string
	blocks    []document.Block
	operation document.Operation
	// inBlock is true while the last block has not ended, and from is a FROM line that awaits its TO.
	inBlock bool
	from    *document.Block
}

// openSpecBlocks returns the blocks of a current specification or of a change, in the order they are written.
func openSpecBlocks(text evened) []document.Block {
	s := blockScanner{text: text.text}
	for line := range Lines(text.text) {
		if line.Fence < 0 && strings.Contains(line.Text, "##") { // every line that it knows has these
			s.scan(line)
		}
	}
	s.endBlock(len(text.text))
	for i, block := range s.blocks {
		s.blocks[i].Span, s.blocks[i].Heading = text.writtenSpan(block.Span), text.writtenSpan(block.Heading)
	}
	return s.blocks
}

func (s *blockScanner) scan(line Line) {
	at := document.Span{Start: line.Start, End: line.Start + len(strings.TrimRight(line.Text, " \t\r"))}
	named := func(name string) document.Block {
		return document.Block{Operation: s.operation, Name: blockName(name), Span: at, Heading: at}
	}

	if match := sectionLine().FindStringSubmatch(line.Text); match != nil {
		s.endBlock(line.Start)
		s.operation, s.from = operations[strings.ToLower(strings.TrimSpace(match[1]))], nil
		return
	}
	if s.operation == document.Renamed {
		switch match := renameLine().FindStringSubmatch(line.Text); {
		case match == nil:
		case match[1] == "FROM":
			s.from = new(named(match[2]))
		case s.from != nil:
			s.from.From, s.from.Name = s.from.Name, blockName(match[2])
			s.blocks, s.from = append(s.blocks, *s.from), nil
		}
		return
	}
	if match := blockLine().FindStringSubmatch(line.Text); match != nil {
		s.endBlock(line.Start)
		s.blocks, s.inBlock = append(s.blocks, named(match[1])), true
	} else if match := removalLine().FindStringSubmatch(line.Text); match != nil && s.operation == document.Removed {
		s.endBlock(line.Start)
		s.blocks = append(s.blocks, named(match[1]))
	}
}

func (s *blockScanner) endBlock(offset int) {
	if s.inBlock {
		last := &s.blocks[len(s.blocks)-1]
		last.End, last.Body = offset, s.text[last.Heading.End:offset]
	}
	s.inBlock = false
}
