package markdown

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

const (
	maxDepth = 200
	// maxLines counts a line once for each block that it is in, as the parser's memory does.
	maxLines = 2_000_000
)

var linesKey = parser.NewContextKey()

// excess is a limit that a document passes, and where.
type excess struct {
	offset  int
	message string
}

// blockParser reads block structure only. Tables are left as lines: the
// parser's own would cut a row at a "|" in a code span, and lose the rest.
var blockParser = func() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		if inner, ok := block.Value.(parser.BlockParser); ok {
			blocks[i].Value = limited{inner}
		}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(util.Prioritized(noInlines{}, 0)),
		parser.WithParagraphTransformers(util.Prioritized(linkDefinitions{}, 100)),
	)
}()

// parseBlocks returns the document's tree, or the limit that it passes.
func parseBlocks(source []byte) (root ast.Node, passed *excess) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *excess:
			passed = cause
		case *ast.Document:
			root = cause
		default:
			panic(cause)
		}
	}()
	context := parser.NewContext()
	context.Set(linesKey, new(int))
	return blockParser.Parse(text.NewReader(source), parser.WithContext(context)), nil
}

// noInlines ends the parse, by a panic with the tree, as soon as the parser turns from the blocks to the text in them.
type noInlines struct{}

// Trigger is a space, which also stands for the start of a line.
func (noInlines) Trigger() []byte { return []byte{' '} }

func (noInlines) Parse(block ast.Node, _ text.Reader, _ parser.Context) ast.Node {
	panic(block.OwnerDocument())
}

// limited abandons the parse at a limit, by a panic since the parser has no other way out.
// It takes quadratic time in the depth, so checking the finished tree is too late.
type limited struct{ parser.BlockParser }

func (l limited) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, position := reader.Position()
	node, state := l.BlockParser.Open(parent, reader, context)
	if node == nil {
		return nil, state
	}
	if nests(node) && depthOf(parent) >= maxDepth {
		panic(&excess{position.Start, fmt.Sprintf("the Markdown is nested deeper than the limit of %d", maxDepth)})
	}
	countLine(context, position.Start)
	return node, state
}

func (l limited) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	_, position := reader.Position()
	countLine(context, position.Start)
	return l.BlockParser.Continue(node, reader, context)
}

func countLine(context parser.Context, offset int) {
	lines, _ := context.Get(linesKey).(*int)
	*lines++
	if *lines > maxLines {
		panic(&excess{offset, "the Markdown passes the limit of 2,000,000 lines, " +
			"where a line counts once for each block that it is in or ends; split the file"})
	}
}

// linkDefinitions drops "[REQ-001]: https://…", but not "[REQ-001]: It shall …", which is no definition.
type linkDefinitions struct{}

// linkDefinition is a name, a target and perhaps a title, with nothing after that.
var linkDefinition = lazy.Regexp(`^\[[^\]]*\]:\s*\S+(?:\s+(?:"[^"]*"|'[^']*'|\([^()]*\)))?$`)

func isLinkDefinition(line []byte) bool {
	line = bytes.TrimSpace(line)
	return bytes.HasPrefix(line, []byte("[")) && linkDefinition().Match(line)
}

func (linkDefinitions) Transform(node *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines, definitions := node.Lines(), 0
	for ; definitions < lines.Len(); definitions++ {
		if segment := lines.At(definitions); !isLinkDefinition(segment.Value(reader.Source())) {
			break
		}
	}
	lines.SetSliced(definitions, lines.Len())
}

func nests(node ast.Node) bool {
	return node.Kind() == ast.KindList || node.Kind() == ast.KindBlockquote
}

func depthOf(node ast.Node) (depth int) {
	for ; node != nil; node = node.Parent() {
		if nests(node) {
			depth++
		}
	}
	return depth
}
