package corpus

import (
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Feature is a specification and the files beside it. Out of scope, it has only its vocabulary and model.
type Feature struct {
	*discover.Feature
	// HasGaps is true when a part of the specification could not be read, so that it may have more sentences.
	HasGaps bool
	// Read is true when the specification is in scope and could be read.
	Read bool
	// Archived is true of a delta in OpenSpec's archive, which is there only for its model. It counts as read.
	Archived bool
	// Abandoned is true of a model whose specification has moved. It counts as read if its entries may be moved too.
	Abandoned bool
	// Sentences holds the requirements, then the statements, and then what the document retires.
	Sentences []*Requirement
	// Requirements holds those of them that are requirements in force, and Retired those that were.
	Requirements, Retired []*Requirement
	// ByID has the first of the sentences that share an id.
	ByID    map[string]*Requirement
	Digests string
	Outline document.Outline
	// Findings are those on the specification itself.
	Findings finding.List

	// Bindings has the entries that belong to its sentences, by the sentence's id in byte order.
	Bindings []Binding
	// Resting is like Bindings for the retired sentences, which that leaves out.
	Resting []Binding
	// Strays holds the entries of its model that belong to no sentence.
	Strays []*modelfile.Entry
	// follows has the sentence of each of its model's keys, where that has another id or feature, or nil where it is gone.
	follows map[string]*Requirement
	// renumbered marks the ids of its sentences that its model has under another key.
	renumbered map[string]bool
	// superseded marks the strays that are only drafts of a sentence that has an entry.
	superseded map[*modelfile.Entry]bool
	dormant    map[*modelfile.Entry]bool

	delta  delta
	blocks []*block
	file   *source.File
	// applied has, by id, the sentences of a change that the current specification has taken over.
	applied map[string]*Requirement
	// removed has the letters of each title that an archived change removed.
	removed   []string
	renamings []document.Block

	Vocabulary *modelfile.Vocabulary
	Model      *modelfile.Model
	Trace      *modelfile.Trace
}

// Requirement is a sentence of a feature.
type Requirement struct {
	report.Subject
	// Text is the whole of what Sentence clips. Items or table rows after a colon are joined with "; ".
	Text string
	// Index is its position among its feature's.
	Index int
	// Statement is true of a scenario or the like, and Owner is then the id of its requirement, if it has one.
	Statement bool
	Owner     string
	// Retired is true when it is compared with nothing.
	// SupersededBy and Supersession are set when a [[supersede]] says so.
	Retired      bool
	SupersededBy string
	Supersession *modelfile.Supersession
	// Change is the folder of the open change that holds it. ReplacedBy has those of the changes that modify
	// or remove it, in byte order, and Successors what they put in its place.
	Change     string
	ReplacedBy []string
	Successors []*Requirement

	file *source.File
	span document.Span
}

// At returns the position of the requirement's first line.
func (r *Requirement) At() report.Location { return r.file.Locate(r.span.Start, r.span.End) }

// Stamp stands for the requirement's wording, however it is wrapped.
func (r *Requirement) Stamp() string {
	const length = 16
	return report.Fingerprint(strings.Fields(norm.NFC.String(r.Text))...)[:length]
}

// Above returns the headings over one of the feature's requirements, outermost first, and its user story.
func (f *Feature) Above(r *Requirement) (headings []string, story string) {
	return f.Outline.Above(r.span.Start)
}

// Lacks adds the finding that something refers to an id which the feature does not have.
func (f *Feature) Lacks(list *finding.List, code report.Code, at report.Location, id string, identity ...string) {
	added := list.Add(code, at, f.SpecPath+" holds no requirement "+finding.Quote(id), identity...)
	added.Subject = report.Subject{Feature: f.Name, Requirement: finding.Clip(id, finding.LongestName)}
}

func readFeature(tree source.Tree, config settings.Config, found *discover.Feature) *Feature {
	f := &Feature{Feature: found, Vocabulary: &modelfile.Vocabulary{}, Trace: &modelfile.Trace{}}
	if !config.OneLayout {
		f.delta = deltaAt(f.SpecPath)
	}
	name := path.Join(path.Dir(f.SpecPath), "vocabulary.toml")
	if f.OwnsFolder && name != tree.Product.FromTop(modelfile.VocabularyPath) {
		f.Vocabulary = modelfile.ReadVocabulary(tree, name)
	}
	entries := modelfile.CheckEntries
	if !config.Enabled(report.Constraints) {
		entries = modelfile.SkipEntries
	} else if !f.InScope {
		entries = modelfile.ReadEntries
	}
	f.Model = modelfile.ReadModel(tree, f.Companion(tree, discover.ModelName), f.Name, entries)
	if !f.InScope {
		return f
	}
	f.take(f.Document(tree, config), config.Conventions)
	if !config.TagsRule || config.Tracing() {
		f.Trace = modelfile.ReadTrace(tree, f.Companion(tree, config.TraceabilityFile), f.Name, config)
	}
	return f
}

func (f *Feature) take(doc *document.Document, conventions settings.Conventions) {
	if doc.Fault != nil {
		f.Findings.Add(report.SpecUnreadable, doc.Fault.At, doc.Fault.Message).Feature = f.Name
		return
	}
	f.Read, f.Outline = true, doc.Outline
	gaps, more := finding.Listed(doc.Gaps)
	for _, gap := range gaps {
		f.Findings.Add(report.SpecUnreadable, gap.At, gap.Message).Feature = f.Name
	}
	f.Findings.NoteMore(more)
	f.HasGaps = len(gaps) > 0
	f.ByID = make(map[string]*Requirement, len(doc.Requirements))
	saidForeign := false
	for _, written := range doc.Requirements {
		r := f.newSentence(doc, written)
		if !f.claimID(r) && conventions.DropsRepeats {
			continue
		}
		f.Sentences = append(f.Sentences, r)
		if written.Fragment {
			continue
		}
		for _, flaw := range conventions.Dialect.Check(written.Sentence) {
			if flaw.Code == report.ReqUnread {
				if saidForeign || f.Model != nil && f.Model.Entry(r.Requirement) != nil {
					continue
				}
				saidForeign = true
			}
			at := doc.Locate(written, flaw.Words)
			f.Findings.AddAbout(r.Subject, flaw.Code, doc.File.Locate(at.Start, at.End), flaw.Message)
		}
	}
	f.takeOthers(doc)
	f.sortSentences()
	f.takeBlocks(doc)
	for _, unread := range doc.Unread {
		at := doc.File.Locate(unread.Start, unread.End)
		f.Findings.Add(report.ReqUnread, at, unread.Reason, unread.Text).Feature = f.Name
	}
	isWritten := len(f.Requirements)+len(f.Retired) > 0 || f.delta.isOpen() && len(f.blocks) > 0
	if !isWritten && !f.HasGaps && !f.Constitution {
		message := "no requirement was found"
		if readers.IsMarkdown(f.SpecPath) || !readers.Knows(f.SpecPath) {
			message += "; write each as `- REQ-001: The system shall ...`"
		}
		f.Findings.Add(report.ReqNone, report.StartOf(f.SpecPath), message).Feature = f.Name
	}
}

// claimID reports whether the requirement is the first with its id.
func (f *Feature) claimID(r *Requirement) bool {
	first := f.ByID[r.Requirement]
	if first == nil {
		f.ByID[r.Requirement] = r
		return true
	}
	added := f.Findings.AddAbout(r.Subject, report.ReqDuplicate, r.At(),
		fmt.Sprintf("%s is already used on line %d", r.Requirement, first.At().Line))
	added.Related = []report.Related{{Location: first.At(), Subject: first.Subject, Message: "the first use"}}
	return false
}
