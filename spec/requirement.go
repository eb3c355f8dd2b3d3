package spec

import (
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

type requirement struct {
	report.Subject
	// text is the whole of what Sentence clips. Items or table rows after a colon are joined with "; ".
	text string

	file       *source.File
	start, end int

	intent intentions.ID
	// intentPlace is where the intent was last named.
	intentPlace *tomlfile.Place
}

func (r *requirement) at() report.Location { return r.file.Locate(r.start, r.end) }

// specFile is a Markdown file as read. With a fault, the document is only what could be made out.
type specFile struct {
	document.Document
	source *source.File
	fault  *source.Fault
}

func readSpecFile(tree source.Tree, name string, dialect ears.Dialect) *specFile {
	read := readers.Read(tree, name, layoutOf(name), dialect)
	return &specFile{*read, read.File, read.Fault}
}

func (f *feature) readRequirements(tree source.Tree, c conventions) {
	if f.written == nil {
		f.written = readSpecFile(tree, f.specPath, c.dialect)
	}
	if fault := f.written.fault; fault != nil {
		f.findings.add(report.SpecUnreadable, fault.At, fault.Message).Feature = f.name
		return
	}

	file, document := f.written.source, f.written.Document
	f.specRead = true
	f.byID = make(map[string]*requirement, len(document.Requirements))
	for _, written := range document.Requirements {
		f.addRequirement(file, written, c)
	}
	digests := make([]string, len(f.requirements))
	for i, r := range f.requirements {
		digests[i] = r.Digest()
	}
	f.digests = strings.Join(digests, " ")
	for _, unread := range document.Unread {
		f.findings.add(report.ReqUnread, file.Locate(unread.Start, unread.End), unread.Reason, unread.Text).Feature = f.name
	}
	if len(f.requirements) == 0 {
		f.findings.add(report.ReqNone, report.StartOf(f.specPath),
			"no requirement was found; write each as `- REQ-001: The system shall ...`").Feature = f.name
	}
}

func (f *feature) addRequirement(file *source.File, written document.Requirement, c conventions) {
	r := &requirement{
		Subject: report.Subject{Feature: f.name, Requirement: written.ID, Sentence: clip(written.Sentence, longestSentence)},
		text:    written.Sentence,
		file:    file, start: written.Start, end: written.End,
	}
	if first := f.byID[written.ID]; first != nil {
		finding := f.findings.addAbout(r, report.ReqDuplicate, r.at(), fmt.Sprintf("%s is already used on line %d", written.ID, first.at().Line))
		finding.Related = []report.Related{{Location: first.at(), Subject: first.Subject, Message: "the first use"}}
		if c.dropsRepeats {
			return
		}
	} else {
		f.byID[written.ID] = r
	}
	f.requirements = append(f.requirements, r)
	for _, flaw := range c.dialect.Check(written.Sentence) {
		f.findings.addAbout(r, flaw.Code, r.at(), flaw.Message)
	}
}
