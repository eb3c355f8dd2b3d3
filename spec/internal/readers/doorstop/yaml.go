package doorstop

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const (
	mostBytes  = 1 << 20
	mostValues = 20_000
)

// decode reads the YAML that a file starts with. Aliases are measured before anything follows them.
func decode[Fields any](file *source.File, text string, into *Fields) *source.Fault {
	if len(text) > mostBytes {
		return file.Fault(0, "the YAML is larger than the limit of 1 MiB")
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return faultOf(file, err)
	}
	if len(root.Content) == 0 {
		return nil
	}
	top := root.Content[0]
	if top.Kind != yaml.MappingNode && top.Tag != "!!null" {
		return file.Fault(offsetOf(file, top.Line, top.Column), "this is not a YAML mapping of attributes")
	}
	left := allowance{mostValues, mostBytes}
	for _, node := range top.Content {
		if !left.spend(node) {
			return file.Fault(offsetOf(file, node.Line, node.Column),
				"with its aliases written out, the YAML is past the limit of 20,000 values or 1 MiB")
		}
	}
	if err := top.Decode(into); err != nil {
		return faultOf(file, err)
	}
	return nil
}

type allowance struct{ values, bytes int }

// spend stops as soon as the allowance is gone, so an alias that holds itself ends too.
func (a *allowance) spend(node *yaml.Node) bool {
	a.values--
	a.bytes -= len(node.Value)
	if a.values < 0 || a.bytes < 0 {
		return false
	}
	if node.Alias != nil {
		return a.spend(node.Alias)
	}
	for _, child := range node.Content {
		if !a.spend(child) {
			return false
		}
	}
	return true
}

// The library gives a position only in the words of its error.
var placedError = lazy.Regexp(`line ([0-9]+): (.*)`)

func faultOf(file *source.File, err error) *source.Fault {
	line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if parts := placedError().FindStringSubmatch(cause); parts != nil {
		line, _ = strconv.Atoi(parts[1]) // only digits
		cause = parts[2]
	}
	if strings.HasPrefix(cause, "cannot unmarshal") {
		cause = "this value is not of the kind that Doorstop keeps here"
	}
	return file.Fault(offsetOf(file, line, 1), "the YAML cannot be read: "+finding.Clip(cause, 2*finding.LongestName))
}

// offsetOf takes a column in code points.
func offsetOf(file *source.File, line, column int) int {
	start := file.LineStart(line)
	for offset := range file.Text[start:] {
		if column--; column <= 0 {
			return start + offset
		}
	}
	return len(file.Text)
}
