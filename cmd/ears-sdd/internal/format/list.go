package format

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// List is what the list command shows.
type List struct {
	Requirements []report.Requirement `json:"requirements"`
	// Statements is nil unless they were asked for.
	Statements []report.Requirement        `json:"statements,omitzero"`
	Retired    []report.RetiredRequirement `json:"retired,omitempty"`
}

// WriteList writes a list.
func WriteList(to io.Writer, list List, asJSON bool) error {
	if asJSON {
		return WriteIndented(to, list)
	}
	p := printer{out: bufio.NewWriterSize(to, 1<<16)}
	for _, r := range slices.Concat(list.Requirements, list.Statements) {
		p.listed(r)
	}
	for _, r := range list.Retired {
		state := "retired"
		if r.SupersededBy != "" {
			state = "retired: superseded by " + r.SupersededBy
		}
		p.line(plain(fmt.Sprintf("%s:%d: %s:%s (%s)", r.Path, r.Line, r.Feature, r.ID, state)))
		p.line(plain(`    "` + r.Text + `"`))
	}
	total := Counted(len(list.Requirements), "requirement", "requirements")
	if list.Statements != nil {
		total += ", " + Counted(len(list.Statements), "statement", "statements")
	}
	if list.Retired != nil {
		total += fmt.Sprintf(", %d retired", len(list.Retired))
	}
	p.line(plain(total))
	return p.out.Flush()
}

func (p printer) listed(r report.Requirement) {
	kind := r.Pattern
	if r.Statement {
		kind = "statement, " + kind
	}
	p.line(plain(fmt.Sprintf("%s:%d: %s:%s (%s)", r.Path, r.Line, r.Feature, r.ID, kind)))
	p.line(plain(`    "` + r.Text + `"`))
	for _, reading := range r.Readings {
		p.reading(reading)
	}
	if r.Skip != "" {
		p.line(label("    skipped:"), plain(" "+r.Skip))
	}
	if r.Unclear != "" {
		p.line(label("    unclear:"), plain(" "+r.Unclear))
	}
}

// WriteHeadline writes a finding on one line.
func WriteHeadline(to io.Writer, finding *report.Finding) error {
	p := printer{out: bufio.NewWriter(to)}
	p.headline(finding)
	return p.out.Flush()
}

var basisLabels = map[report.Basis]string{
	report.FromProse: "read as:", report.FromDraft: "drafted as:", report.FromModel: "modelled as:",
}

func (p printer) reading(r report.Reading) {
	p.line(label("    "+basisLabels[r.Basis]), plain(" "+describeReading(r)))
	for _, words := range r.Unclear {
		p.line(label("    not understood:"), plain(` "`+words+`"`))
	}
}

func describeReading(r report.Reading) string {
	switch {
	case r.Then == "":
		return r.When
	case r.When == "true":
		return "always " + r.Then
	}
	return "when " + r.When + ", " + r.Then
}
