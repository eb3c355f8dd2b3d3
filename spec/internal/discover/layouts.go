package discover

import (
	"path"
	"regexp"
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// layout says where a tool keeps its specifications.
type layout struct {
	tool document.Layout
	// glob finds them in their usual place, whatever git ignores, and anywhere finds them at any depth.
	glob, anywhere source.Pattern
	// main is true if files in the usual place show that the product's other documents are no specifications.
	main bool
}

var layouts = []layout{
	{document.SpecKit, "specs/*/spec.md", "**/specs/*/**/spec.md", true},
	{document.Kiro, ".kiro/specs/*/requirements.md", "**/.kiro/specs/*/**/requirements.md", true},
	{document.Kiro, ".kiro/specs/*/bugfix.md", "**/.kiro/specs/*/**/bugfix.md", false},
	{document.OpenSpec, "openspec/specs/**/spec.md", "**/openspec/specs/**/spec.md", true},
	{document.OpenSpec, "openspec/changes/*/specs/**/spec.md", "**/openspec/changes/*/specs/**/spec.md", false},
}

// layoutAt returns the layout that a file belongs to, or the zero value. The later ones are the more particular.
func layoutAt(name string) layout {
	for _, known := range slices.Backward(layouts) {
		if path.Base(name) == path.Base(string(known.glob)) && known.anywhere.Matches(name, source.WithinFolder) {
			return known
		}
	}
	return layout{}
}

func layoutOf(specPath string) document.Layout { return layoutAt(specPath).tool }

func isLayoutGlob(product source.Product, glob source.Pattern) bool {
	return slices.ContainsFunc(layouts, func(known layout) bool { return product.PatternFromTop(known.glob) == glob })
}

// archivedFeature matches a group of finished features, which is named and not compared unasked.
var archivedFeature = regexp.MustCompile(`(?i)(^|/)specs/[._]?archived?/[^/]+/`)
