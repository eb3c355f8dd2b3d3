package gate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const largestSource = 2_000_000

// separation looks for requirements' ids and texts in production code.
type separation struct {
	*gates
	requirements []*corpus.Requirement
	scanner      *Scanner
	found        finding.List
}

func (g *gates) checkSeparation(requirements []*corpus.Requirement) {
	sought := make([]Requirement, len(requirements))
	for i, r := range requirements {
		sought[i] = Requirement{ID: r.Requirement, Text: r.Text}
	}
	s := separation{gates: g, requirements: requirements, scanner: NewScanner(sought)}
	patterns, anyExempt := g.exemptPatterns(), false
	for _, name := range s.sourceFiles() {
		local := g.tree.Product.Local(name)
		exempt := slices.ContainsFunc(patterns, func(p source.Pattern) bool { return p.Matches(local, source.AcrossFolders) })
		if file := s.read(name); file != nil {
			s.scan(file, exempt)
			anyExempt = anyExempt || exempt
		}
	}
	if len(patterns) > 0 && !anyExempt {
		s.found.Add(report.SeparationExemptStale, g.placeInConfig(g.config.Exempt[0]),
			"no glob of `separation_exempt` matches a file that was scanned")
	}
	compare := func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Path, b.Path), a.Line-b.Line,
			cmp.Compare(a.Feature, b.Feature), cmp.Compare(a.Requirement, b.Requirement))
	}
	slices.SortStableFunc(s.found, compare)
	g.List = append(g.List, slices.CompactFunc(s.found, func(a, b report.Finding) bool { return compare(a, b) == 0 })...)
}

// exemptPatterns reports a faulty glob only when it is about to be used.
func (g *gates) exemptPatterns() (patterns []source.Pattern) {
	for _, written := range g.config.Exempt {
		if pattern, err := source.NewPattern(written.Text); err == nil {
			patterns = append(patterns, pattern)
		} else {
			g.Add(report.ConfigInvalid, written.Place.At(),
				"this glob of `separation_exempt` is not usable: "+err.Error(), written.Text)
		}
	}
	return patterns
}

func (s *separation) sourceFiles() (names []string) {
	isSource := func(name string) bool {
		isItsExtension := func(listed string) bool { return strings.EqualFold(listed, path.Ext(name)) }
		return !IsGoTest(name) && slices.ContainsFunc(s.config.Extensions, isItsExtension)
	}
	for _, root := range s.config.ProductionRoots {
		written := s.tree.Product.FromTop(cmp.Or(root.Text, "."))
		folder, inside := s.tree.Relative(written)
		if !inside || !s.tree.IsFolder(folder) {
			added := s.found.Add(report.ProductionRootMissing, report.StartOf(written),
				"this entry of `production_roots` is no folder of the project, so nothing in it was scanned")
			added.Related = []report.Related{{Location: s.placeInConfig(root), Message: "where to list the real ones"}}
			continue
		}
		found, faults := s.tree.Sources(folder, isSource)
		for _, fault := range faults {
			s.found.Add(report.SourceSkipped, fault.At, "not scanned: "+fault.Message)
		}
		names = append(names, found...)
	}
	return names
}

// read returns nil for a file that is not to be scanned, and says why.
func (s *separation) read(name string) *source.File {
	switch file, fault := s.tree.Read(name); {
	case fault != nil:
		s.found.Add(report.SourceSkipped, fault.At, "not scanned: "+fault.Message)
	case file == nil || len(file.Text) > largestSource:
		s.found.Add(report.SourceSkipped, report.StartOf(name), "not scanned: it is larger than 2,000,000 bytes")
	default:
		return file
	}
	return nil
}

func (s *separation) scan(file *source.File, exempt bool) {
	s.seen.FilesScanned++
	hits, markers := s.scanner.Scan(file.Text)
	used := make([]bool, len(markers))
	for _, hit := range hits {
		r, at := s.requirements[hit.Requirement], report.StartOf(file.Path)
		if hit.Line > 0 {
			at = file.Locate(hit.Start, hit.End)
		}
		code, what := report.CodeReqID, "names "+r.Requirement
		if hit.IsText {
			code, what = report.CodeReqProse, "copies the text of "+r.Requirement
		}
		// Only the earliest marker that covers the line counts.
		first, _ := slices.BinarySearchFunc(markers, hit.Line-1, func(m Exemption, line int) int { return m.Line - line })
		marked := !exempt && first < len(markers) && markers[first].Line <= hit.Line && markers[first].HasReason
		if marked {
			used[first] = true
		}
		if exempt || marked {
			s.seen.Exempted++
			s.found.Add(report.SeparationExempt, at, "this "+what+", and is exempt", r.Sentence)
			continue
		}
		added := s.found.AddAbout(r.Subject, code, at, "production code "+what+"; trace it through a test instead")
		added.Related = []report.Related{{Location: r.At(), Subject: r.Subject, Message: "the requirement"}}
	}
	for i, marker := range markers {
		switch at := file.Locate(marker.Start, marker.End); {
		case !marker.HasReason:
			s.found.Add(report.SeparationExemptNoReason, at,
				"this marker exempts nothing until a colon and a reason of 10 characters or more follow it")
		case !used[i]:
			s.found.Add(report.SeparationExemptUnused, at, "this marker exempts nothing on its line or the next")
		}
	}
}
