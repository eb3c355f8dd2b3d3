package gate

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

const shortestRationale = 20

// checkTrace requires each requirement to have a test, or a reason why not.
func (g *gates) checkTrace(f *corpus.Feature) {
	trace := f.Trace
	if !trace.Exists {
		g.Add(report.TraceMissing, report.StartOf(trace.Path),
			f.Name+" has no traceability file, to say how each requirement is verified").Feature = f.Name
	}
	if !trace.Exists || trace.Refused {
		return
	}
	entered := map[string]bool{}
	for _, entry := range trace.Entries {
		id := entry.Place.Key
		entered[id] = true
		if f.ByID[id] == nil {
			f.Lacks(&g.List, report.TraceUnknownReq, entry.Place.AtKey(), id, id)
		} else if r := f.ByID[id]; !entry.Faulty && !r.Retired && !r.Statement {
			g.checkVerification(r.Subject, entry)
		}
	}
	for _, r := range f.Requirements {
		if !entered[r.Requirement] && f.ByID[r.Requirement] == r {
			added := g.AddAbout(r.Subject, report.TraceMissingReq, r.At(), r.Requirement+" has no entry in "+trace.Path)
			added.Related = []report.Related{{Location: report.StartOf(trace.Path), Message: "the traceability file"}}
		}
	}
}

func (g *gates) checkVerification(r report.Subject, entry modelfile.TraceEntry) {
	at := func(value tomlfile.String) report.Location {
		if value.Place == nil {
			return entry.Place.AtKey()
		}
		return value.Place.At()
	}
	isBlank := func(selector tomlfile.String) bool { return strings.TrimSpace(selector.Text) == "" }
	switch mode := entry.Verification.Text; {
	case mode == "manual":
		if utf8.RuneCountInString(strings.TrimSpace(entry.Rationale.Text)) < shortestRationale {
			g.AddAbout(r, report.TraceManual, at(entry.Rationale), fmt.Sprintf(
				"%s is verified by hand, and needs a `rationale` of %d characters or more", r.Requirement, shortestRationale))
		}
	case mode != "automated":
		g.AddAbout(r, report.TraceMode, at(entry.Verification),
			"the `verification` of "+r.Requirement+` must be "automated" or "manual"`)
	case len(entry.Tests) == 0 || slices.ContainsFunc(entry.Tests, isBlank):
		g.AddAbout(r, report.TraceTests, at(entry.Verification),
			r.Requirement+" is automated, and needs `tests` with no blank among them")
	default:
		for _, written := range entry.Tests {
			g.checkSelector(r, written)
		}
	}
}

type testFile struct {
	// problem is why the file cannot be used, or "".
	problem    string
	text, code Haystack
}

func readTestFile(tree source.Tree, name string) *testFile {
	relative, inside := tree.Relative(tree.Product.FromTop(name))
	if !inside || !tree.Exists(relative) {
		return &testFile{problem: "does not exist"}
	}
	var text string
	switch file, fault := tree.Read(relative); {
	case file != nil:
		text = file.Text
	case fault != nil && fault.Text != "":
		text = fault.Text // a name can be found in any encoding that extends ASCII
	case fault != nil:
		return &testFile{problem: fault.Message}
	}
	return &testFile{text: Haystack{Text: text}, code: Haystack{Text: WithoutComments(name, text)}}
}

func (g *gates) checkSelector(r report.Subject, written tomlfile.String) {
	selector := ParseSelector(written.Text)
	name := finding.Quote(selector.File)
	reject := func(code report.Code, message string) { g.AddAbout(r, code, written.Place.At(), message, written.Text) }
	if selector.Climbs() {
		reject(report.TraceTestRoot, "the test file "+name+" has `..` in its path")
		return
	}
	if roots := g.config.TestRoots; !selector.IsUnder(roots) {
		reject(report.TraceTestRoot,
			"the test file "+name+" is under none of `test_roots`: "+finding.Quote(strings.Join(roots, ", ")))
	}
	if !g.config.RequireTestFiles {
		return
	}
	if g.tests[selector.File] == nil {
		g.tests[selector.File] = readTestFile(g.tree, selector.File)
	}
	switch file := g.tests[selector.File]; {
	case file.problem != "":
		reject(report.TraceTestFile, "the test file "+name+" "+file.problem)
	case selector.IsIn(&file.code):
	case selector.IsIn(&file.text):
		reject(report.TraceTestName, name+" has "+finding.Quote(selector.Name)+" only in a comment")
	default:
		reject(report.TraceTestName, name+" has no test "+finding.Quote(selector.Name))
	}
}
