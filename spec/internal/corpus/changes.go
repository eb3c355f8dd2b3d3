package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// capability is a current OpenSpec specification, and what the open changes do to it.
type capability struct {
	name string
	// current has its blocks by name, and added those that open changes add.
	current, added map[string]*block
	// touching has the blocks of open changes, under the name that their requirement has now.
	touching  map[string][]*block
	suggester finding.Suggester
}

// applyChanges marks what each open change replaces, and reports the changes that OpenSpec could not apply.
func (c *Corpus) applyChanges(tree source.Tree) {
	if !slices.ContainsFunc(c.Features, func(f *Feature) bool { return f.InScope && f.delta.isOpen() }) {
		return
	}
	deltas := map[string][]*Feature{}
	for _, f := range c.Features {
		if f.delta.isOpen() {
			deltas[f.delta.target] = append(deltas[f.delta.target], c.withSentences(tree, f))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(deltas)) {
		target := capability{
			name: name, current: map[string]*block{}, added: map[string]*block{}, touching: map[string][]*block{},
		}
		current := c.Named(name)
		if current == nil { // the configuration may leave it out
			current = unlistedFeature(name)
		}
		if tree.Exists(current.SpecPath) {
			current = c.withSentences(tree, current)
			if !current.Read {
				continue
			}
		}
		for _, b := range current.blocks {
			target.current[b.Name] = b
		}
		target.apply(deltas[name])
	}
}

func (c *capability) apply(deltas []*Feature) {
	for _, f := range deltas {
		for _, b := range f.blocks {
			if b.Operation == document.Added && c.added[b.Name] == nil {
				c.added[b.Name] = b
			}
		}
	}
	for _, f := range deltas {
		// OpenSpec renames first, so the other sections use the new names.
		formerNames := map[string]string{}
		for _, b := range f.blocks {
			if b.Operation == document.Renamed && c.rename(b, formerNames) {
				formerNames[b.Name] = cmp.Or(formerNames[b.From], b.From)
			}
		}
		for _, b := range f.blocks {
			if b.Operation != document.Renamed && b.Operation != document.NoOperation {
				c.applyBlock(b, cmp.Or(formerNames[b.Name], b.Name))
			}
		}
		f.leaveOutApplied()
	}
}

// rename reports whether the renaming is still to be done. It replaces nothing: the text stays in force.
func (c *capability) rename(b *block, formerNames map[string]string) bool {
	from := cmp.Or(formerNames[b.From], b.From)
	switch {
	case c.current[from] != nil:
		c.touch(b, from)
		return true
	case c.current[b.Name] == nil:
		c.reportUnknown(b, b.From)
	}
	return false
}

func (c *capability) applyBlock(b *block, name string) {
	old := c.current[name]
	c.touch(b, name)
	switch {
	case old != nil && b.brings() && name == b.Name && b.saysTheSame(old):
		b.feature.markApplied(b.sentences)
	case b.Operation == document.Added && old != nil:
		b.report(report.ChangeCollision, fmt.Sprintf("%s is added, but %s has it with another text; list it under MODIFIED",
			finding.Quote(name), c.name), name).Related = old.asRelated("the current requirement")
	case b.Operation == document.Added:
	case old != nil:
		b.replace(old)
	default:
		c.reportUnknown(b, name)
		if earlier := c.added[name]; earlier != nil && earlier.feature != b.feature {
			b.replace(earlier)
		}
	}
}

// replace keeps an old block from being compared with the change that holds b.
func (b *block) replace(old *block) {
	change := b.feature.delta.change
	successors := map[string]*Requirement{}
	for _, r := range b.sentences {
		successors[r.Requirement] = r
	}
	for _, r := range old.sentences {
		if at, listed := slices.BinarySearch(r.ReplacedBy, change); !listed {
			r.ReplacedBy = slices.Insert(r.ReplacedBy, at, change)
		}
		if successor := successors[r.Requirement]; successor != nil {
			r.Successors = append(r.Successors, successor)
		}
	}
}

var verbs = map[document.Operation]string{
	document.Added: "adds", document.Modified: "modifies", document.Removed: "removes", document.Renamed: "renames",
}

// touch reports a block that disagrees with an earlier change's on the same requirement.
func (c *capability) touch(b *block, name string) {
	earlier := c.touching[name]
	c.touching[name] = append(earlier, b)
	first := slices.IndexFunc(earlier, b.collidesWith)
	if first < 0 {
		return
	}
	own, other := b, earlier[first]
	if !own.feature.InScope {
		own, other = other, own
	}
	how := "too, in another way"
	if own.Operation != other.Operation {
		how = "instead"
	}
	message := fmt.Sprintf("this change %s %s, and the open change %s %s it %s; the one that is archived later "+
		"fails or undoes the other", verbs[own.Operation], finding.Quote(name),
		finding.Quote(path.Base(other.feature.delta.change)), verbs[other.Operation], how)
	own.report(report.ChangeCollision, message, name, other.feature.Name).Related = other.asRelated("the other change")
}

func (b *block) collidesWith(other *block) bool {
	switch {
	case b.feature == other.feature:
		return false
	case b.Operation != other.Operation:
		// A change that builds on another's addition has a finding of its own.
		return b.Operation != document.Added && other.Operation != document.Added
	case b.brings():
		return !b.saysTheSame(other)
	}
	return b.Name != other.Name
}

func (c *capability) reportUnknown(b *block, name string) {
	message := fmt.Sprintf("this change %s %s, but %s has no requirement of that name",
		verbs[b.Operation], finding.Quote(name), c.name)
	if adding := c.added[name]; adding != nil && adding.feature != b.feature {
		message += " until the change " + finding.Quote(path.Base(adding.feature.delta.change)) + " is archived"
		b.report(report.ChangeTargetUnknown, message, name).Related = adding.asRelated("where it is added")
		return
	}
	added := b.report(report.ChangeTargetUnknown, message, name)
	if nearest := c.nearest(name); nearest != "" {
		finding.Suggest(added, nearest)
		added.Related = c.current[nearest].asRelated("the nearest name")
	}
}

// nearest looks for a slip in the spelling, and then for the title with most words in common.
func (c *capability) nearest(name string) string {
	names := slices.Sorted(maps.Keys(c.current))
	if misspelt := c.suggester.Nearest(name, names); misspelt != "" {
		return misspelt
	}
	words := strings.Fields(strings.ToLower(name))
	best, most := "", 0
	for _, candidate := range names {
		shared := 0
		for word := range strings.FieldsSeq(strings.ToLower(candidate)) {
			if slices.Contains(words, word) {
				shared++
			}
		}
		if shared > most {
			best, most = candidate, shared
		}
	}
	return best
}

func (b *block) at() report.Location { return b.feature.file.Locate(b.Heading.Start, b.Heading.End) }

func (b *block) subject() report.Subject {
	if len(b.sentences) > 0 {
		return b.sentences[0].Subject
	}
	return report.Subject{Feature: b.feature.Name}
}

func (b *block) asRelated(message string) []report.Related {
	return []report.Related{{Location: b.at(), Subject: b.subject(), Message: message}}
}

func (b *block) report(code report.Code, message string, identity ...string) *report.Finding {
	added := b.feature.Findings.Add(code, b.at(), message, identity...)
	added.Subject = b.subject()
	return added
}

// markApplied notes sentences of a change that the current specification has taken over.
func (f *Feature) markApplied(sentences []*Requirement) {
	if f.applied == nil {
		f.applied = map[string]*Requirement{}
	}
	for _, r := range sentences {
		f.applied[r.Requirement] = r
	}
}

// leaveOutApplied keeps a block that was synced early from being a second requirement.
func (f *Feature) leaveOutApplied() {
	if f.applied == nil {
		return
	}
	f.Sentences = slices.DeleteFunc(f.Sentences, func(r *Requirement) bool { return f.applied[r.Requirement] == r })
	maps.DeleteFunc(f.ByID, func(id string, r *Requirement) bool { return f.applied[id] == r })
	f.dropFormFindings(func(id string) bool { return f.applied[id] != nil })
	f.sortSentences()
}
