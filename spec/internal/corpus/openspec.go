package corpus

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

var (
	currentPath = lazy.Regexp(`^((?:.*/)?openspec)/specs/(.+)/spec\.md$`)
	deltaPath   = lazy.Regexp(`^(((?:.*/)?openspec)/changes/(archive/)?[^/]+)/specs/(.+)/spec\.md$`)
)

// delta is where a file of an OpenSpec change stands.
type delta struct {
	// change is the change's folder, and target the feature that the file applies to, which may not exist yet.
	change, target string
	archived       bool
}

// deltaAt returns the zero value for any other file.
func deltaAt(specPath string) delta {
	if !strings.Contains(specPath, "openspec/changes/") {
		return delta{}
	}
	match := deltaPath().FindStringSubmatch(specPath)
	if match == nil {
		return delta{}
	}
	return delta{change: match[1], target: match[2] + "/specs/" + match[4], archived: match[3] != ""}
}

func (d delta) isOpen() bool { return d.change != "" && !d.archived }

// Change returns the folder of the OpenSpec change that the feature is part of, or "".
func (f *Feature) Change() string { return f.delta.change }

// block is an OpenSpec block with its sentences: the requirement, and then its scenarios.
type block struct {
	document.Block
	feature   *Feature
	sentences []*Requirement
}

// saysTheSame passes over how the lines are wrapped.
func (b *block) saysTheSame(other *block) bool {
	return slices.Equal(strings.Fields(b.Body), strings.Fields(other.Body))
}

func (b *block) brings() bool {
	return b.Operation == document.Added || b.Operation == document.Modified
}

// takeBlocks gives each block the sentences that stand in it.
func (f *Feature) takeBlocks(doc *document.Document) {
	f.file = doc.File
	for _, written := range doc.Blocks {
		f.blocks = append(f.blocks, &block{Block: written, feature: f})
	}
	for _, r := range f.Sentences {
		after, _ := slices.BinarySearchFunc(f.blocks, r.span.Start+1, func(b *block, offset int) int {
			return b.Start - offset
		})
		if after > 0 && r.span.Start < f.blocks[after-1].End {
			f.blocks[after-1].sentences = append(f.blocks[after-1].sentences, r)
		}
	}
}
