package doorstop

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

type item struct {
	file                       *source.File
	active, normative, retired bool
	level                      []int
	header, text               string
	// textStart is where the text's first word is written.
	textStart int
}

// attributes are those of an item that matter here. A status is a project's own, and may be of any kind.
type attributes struct {
	Active, Normative, Level, Header string
	Text, Status, State              yaml.Node
}

var (
	frontMatter = lazy.Regexp(`(?s)\A\s*---+[ \t]*\n(.*?\n)??---+[ \t]*(?:\n|\z)`)
	openingMark = lazy.Regexp(`\A\s*---+[ \t]*\n`)
	headerLine  = lazy.Regexp(`\A\s*# +(.*)`)
	// unspoken is a picture, a comment or a block of code.
	unspoken = lazy.Regexp("!\\[[^\\]\n]*\\]\\([^)\n]*\\)|(?s:<!--.*?-->)|(?ms:^```.*?^```)")
)

func readItem(tree source.Tree, name string) (item, *source.Fault) {
	file, fault := tree.Require(name)
	if fault != nil {
		return item{}, fault
	}
	data, bodyStart := file.Text, 0
	if isMarkdown(name) {
		data = ""
		if found := frontMatter().FindStringSubmatchIndex(file.Text); found != nil {
			data, bodyStart = file.Text[:max(found[3], 0)], found[1]
		} else if openingMark().MatchString(file.Text) {
			return item{}, file.Fault(0, "the front matter is never closed by `---`")
		}
	}
	written := attributes{Active: "true", Normative: "true", Level: "1"}
	if fault := decode(file, data, &written); fault != nil {
		return item{}, fault
	}
	it := item{
		file: file, active: isTrue(written.Active), normative: isTrue(written.Normative),
		retired: record.Retires(written.Status.Value) || record.Retires(written.State.Value),
		level:   levelOf(written.Level), header: written.Header,
	}
	if isMarkdown(name) {
		it.takeBody(bodyStart)
		return it, nil
	}
	return it, it.takeText(&written.Text)
}

func (it *item) takeBody(start int) {
	if found := headerLine().FindStringSubmatch(it.file.Text[start:]); found != nil {
		it.header, start = found[1], start+len(found[0])
	}
	it.text = strings.TrimLeft(it.file.Text[start:], " \t\n")
	if it.text != "" {
		it.textStart = len(it.file.Text) - len(it.text)
	}
}

func (it *item) takeText(node *yaml.Node) *source.Fault {
	if node.IsZero() {
		return nil
	}
	it.textStart = offsetOf(it.file, node.Line, node.Column)
	if err := node.Decode(&it.text); err != nil {
		return it.file.Fault(it.textStart, "`text` is not a string; write it on the lines under `text: |`")
	}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && it.text != "" {
		below := it.file.Text[it.file.LineStart(node.Line+1):]
		it.textStart = len(it.file.Text) - len(strings.TrimLeft(below, " \n"))
	}
	return nil
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "enabled", "1"}, strings.ToLower(strings.TrimSpace(value)))
}

func levelOf(written string) (level []int) {
	for part := range strings.SplitSeq(written, ".") {
		number, _ := strconv.Atoi(part) // a level only orders the items
		level = append(level, number)
	}
	return level
}

// addTo is given where the item's file starts in the document's text.
func (it *item) addTo(b *record.Builder, offset int) {
	depth := len(it.level)
	isHeading := depth > 1 && it.level[depth-1] == 0
	if isHeading {
		depth--
	}
	b.Close(depth, offset)
	if !it.normative {
		if firstLine, _, _ := strings.Cut(it.text, "\n"); isHeading {
			b.Heading(depth, record.Marked(cmp.Or(it.header, firstLine)), offset)
		}
		return
	}
	text := record.Marked(unspoken().ReplaceAllString(it.text, ""))
	if text == "" && record.Binds(it.header) {
		text = record.Marked(it.header)
	}
	field := document.Span{Start: offset + it.textStart, End: offset + len(it.file.Text)}
	b.Add(record.Record{ID: uidOf(it.file.Path), Text: text, Retired: it.retired, At: field, Field: field})
}
