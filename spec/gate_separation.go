package spec

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/gate"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const largestSource = 2_000_000

// separation looks for requirements' ids and texts in production code.
type separation struct {
	*loader
	gates        *report.Gates
	requirements []*requirement
	scanner      *gate.Scanner
	found        findingList
}

func (l *loader) checkSeparation(gates *report.Gates) {
	s := separation{loader: l, gates: gates}
	var sought []gate.Requirement
	for _, f := range l.features {
		for _, r := range f.requirements {
			s.requirements, sought = append(s.requirements, r), append(sought, gate.Requirement{ID: r.Requirement, Text: r.text})
		}
	}
	if len(sought) == 0 {
		return
	}
	s.scanner = gate.NewScanner(sought)
	patterns, anyExempt := l.exemptPatterns(), false
	for _, name := range s.sourceFiles() {
		exempt := slices.ContainsFunc(patterns, func(p source.Pattern) bool { return p.Matches(name, source.AcrossFolders) })
		anyExempt = s.scan(name, exempt) && exempt || anyExempt
	}
	if len(patterns) > 0 && !anyExempt {
		s.found.add(report.SeparationExemptStale, placeInConfig(l.config.gates.exempt[0]), "no glob of `separation_exempt` matches a file that was scanned")
	}
	compare := func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Feature, b.Feature), cmp.Compare(a.Requirement, b.Requirement))
	}
	slices.SortStableFunc(s.found, compare)
	l.findings = append(l.findings, slices.CompactFunc(s.found, func(a, b report.Finding) bool { return compare(a, b) == 0 })...)
}

func (s *separation) sourceFiles() (names []string) {
	isSource := func(name string) bool {
		return !gate.IsGoTest(name) && slices.ContainsFunc(s.config.gates.extensions, func(listed string) bool { return strings.EqualFold(listed, path.Ext(name)) })
	}
	for _, root := range s.config.gates.productionRoots {
		folder, inside := s.tree.Relative(cmp.Or(root.Text, "."))
		if !inside || !s.tree.IsFolder(folder) {
			finding := s.found.add(report.ProductionRootMissing, report.StartOf(cmp.Or(root.Text, ".")), "this entry of `production_roots` is no folder of the project, so nothing in it was scanned")
			finding.Related = []report.Related{{Location: placeInConfig(root), Message: "where to list the real ones"}}
			continue
		}
		found, faults := s.tree.Sources(folder, isSource)
		for _, fault := range faults {
			s.found.add(report.SourceSkipped, fault.At, "not scanned: "+fault.Message)
		}
		names = append(names, found...)
	}
	return names
}

// scan reports whether the file could be read.
func (s *separation) scan(name string, exempt bool) bool {
	file, fault := s.tree.Read(name)
	switch {
	case fault != nil:
		s.found.add(report.SourceSkipped, fault.At, "not scanned: "+fault.Message)
		return false
	case file == nil || len(file.Text) > largestSource:
		s.found.add(report.SourceSkipped, report.StartOf(name), "not scanned: it is larger than 2,000,000 bytes")
		return false
	}
	s.gates.FilesScanned++
	hits, markers := s.scanner.Scan(file.Text)
	used := make([]bool, len(markers))
	for _, hit := range hits {
		r, at := s.requirements[hit.Requirement], report.StartOf(name)
		if hit.Line > 0 {
			at = file.Locate(hit.Start, hit.End)
		}
		code, what := report.CodeReqID, "names"
		if hit.IsText {
			code, what = report.CodeReqProse, "copies the text of"
		}
		// Only the earliest marker that covers the line counts.
		first, _ := slices.BinarySearchFunc(markers, hit.Line-1, func(m gate.Exemption, line int) int { return m.Line - line })
		marked := !exempt && first < len(markers) && markers[first].Line <= hit.Line && markers[first].HasReason
		if marked {
			used[first] = true
		}
		if exempt || marked {
			s.gates.Exempted++
			s.found.add(report.SeparationExempt, at, fmt.Sprintf("this %s %s, and is exempt", what, r.Requirement), r.Sentence)
			continue
		}
		finding := s.found.addAbout(r, code, at, fmt.Sprintf("production code %s %s; trace it through a test instead", what, r.Requirement))
		finding.Related = []report.Related{{Location: r.at(), Subject: r.Subject, Message: "the requirement"}}
	}
	for i, marker := range markers {
		switch at := file.Locate(marker.Start, marker.End); {
		case !marker.HasReason:
			s.found.add(report.SeparationExemptNoReason, at, "this marker exempts nothing until a colon and a reason of 10 characters or more follow it")
		case !used[i]:
			s.found.add(report.SeparationExemptUnused, at, "this marker exempts nothing on its line or the next")
		}
	}
	return true
}
