package corpus

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

var archiveFolder = lazy.Regexp(`/changes/archive/([0-9]{4}-[0-9]{2}-[0-9]{2}-)?`)

// unlistedFeature stands for an OpenSpec folder that discovery did not return.
func unlistedFeature(name string) *Feature {
	return &Feature{Feature: &discover.Feature{Name: name, SpecPath: name + "/spec.md", OwnsFolder: true}}
}

// readArchive adds a feature for each delta of an archived change that has a model. It has no sentences,
// but its declarations and assumptions still hold, and its entries follow their sentences.
func (c *Corpus) readArchive(tree source.Tree) {
	roots := map[string]bool{}
	for _, f := range c.Features {
		if strings.Contains(f.SpecPath, "openspec/specs/") {
			if match := currentPath().FindStringSubmatch(f.SpecPath); match != nil {
				roots[match[1]] = true
			}
		}
	}
	var patterns []source.Pattern
	for _, root := range slices.Sorted(maps.Keys(roots)) {
		patterns = append(patterns, source.Product{Folder: root}.PatternFromTop("changes/archive/*/specs/**/spec.md"))
	}
	c.formerNames = map[string]string{}
	specPaths, isModelled := tree.Glob(patterns, source.WithinFolder).Names, map[string]bool{}
	for _, specPath := range specPaths {
		if tree.Exists(path.Join(path.Dir(specPath), discover.ModelName)) {
			isModelled[deltaAt(specPath).change] = true
		}
	}
	var archived []*Feature
	for _, specPath := range specPaths {
		name, delta := path.Dir(specPath), deltaAt(specPath)
		c.formerNames[archiveFolder().ReplaceAllString(name, "/changes/")] = delta.target
		target := c.Named(delta.target)
		if c.Named(name) != nil || !isModelled[delta.change] && (target == nil || !target.Model.Exists) {
			continue
		}
		history := unlistedFeature(name)
		history.take(readers.Read(tree, specPath, document.OpenSpec, c.Config), c.Config.Conventions)
		if target != nil {
			target.noteHistory(history.blocks)
		}
		if isModelled[delta.change] {
			f := readFeature(tree, c.Config, history.Feature)
			f.Archived, f.Read, f.blocks = true, true, history.blocks
			f.markApplied(history.Sentences)
			archived = append(archived, f)
		}
	}
	c.add(archived)
}

// Heir returns the feature with that very name or, for the name that an
// archived change had, the specification that it was applied to. It is nil if there is none.
func (c *Corpus) Heir(name string) *Feature {
	if f := c.Named(name); f != nil {
		return f
	}
	return c.Named(c.formerNames[name])
}

// heirsCalled is [Corpus.Heir] for the tail of a name.
func (c *Corpus) heirsCalled(tail string) (heirs []*Feature) {
	for _, former := range slices.Sorted(maps.Keys(c.formerNames)) {
		heir := c.Heir(former)
		if heir != nil && strings.HasSuffix("/"+former, "/"+tail) && !slices.Contains(heirs, heir) {
			heirs = append(heirs, heir)
		}
	}
	return heirs
}

// bequeaths reports whether an entry was written for a change that has been applied.
func (f *Feature) bequeaths(entry *modelfile.Entry) bool {
	return f.Archived || f.applied[entry.Place.Key] != nil
}

// bindBequeathed gives such entries the current sentences that read as theirs did, the newest change first.
// Those that find none are history.
func bindBequeathed(binders []*binder) {
	byName := make(map[string]*binder, len(binders))
	for _, b := range binders {
		byName[b.Name] = b
	}
	for _, home := range slices.Backward(binders) {
		heir := byName[home.delta.target]
		for _, entry := range home.bequeathed {
			if heir == nil || !heir.inherit(home.Feature, entry) {
				home.markDormant(entry)
			}
		}
	}
	for _, home := range binders {
		if heir := byName[home.delta.target]; heir != nil && home.Archived {
			heir.displaceOutdated(home.Feature)
		}
	}
}

func (b *binder) inherit(home *Feature, entry *modelfile.Entry) bool {
	key, isStamped := entry.Place.Key, entry.Sentence.Place != nil
	binding := Binding{Entry: entry, Home: home, Requirement: b.freeSentence(key, entry.Sentence.Text)}
	if was := home.applied[key]; binding.Requirement == nil && was != nil {
		binding.Requirement, binding.Stale = b.freeSentence(key, was.Stamp()), isStamped
	}
	r := binding.Requirement
	if r == nil {
		return false
	}
	if own := b.Model.Entry(r.Requirement); own != nil && slices.Contains(b.loose, own) {
		// Only a change that modified the sentence can have outdated the entry that the specification has.
		if !home.modified(key) {
			return false
		}
		b.displaced = append(b.displaced, own)
	}
	b.bound[r], home.follows[key] = binding, r
	return true
}

// freeSentence returns a sentence with a stamp that has no entry yet, by preference the one with an id, or nil.
func (b *binder) freeSentence(id, stamp string) *Requirement {
	if b.byStamp == nil {
		b.byStamp = map[string][]*Requirement{}
		for _, r := range b.sentences.Sentences {
			if b.sentences.ByID[r.Requirement] == r {
				b.byStamp[r.Stamp()] = append(b.byStamp[r.Stamp()], r)
			}
		}
	}
	var first *Requirement
	for _, r := range b.byStamp[stamp] {
		if b.bound[r].Entry == nil && (first == nil || r.Requirement == id) {
			first = r
		}
	}
	return first
}

func (f *Feature) modified(id string) bool {
	return slices.ContainsFunc(f.blocks, func(b *block) bool {
		return b.Operation == document.Modified && slices.Contains(b.sentences, f.applied[id])
	})
}

// displaceOutdated keeps the entry of a text that a change replaced from standing, stale, for the new text.
// It could contradict the entries that came with the change, which it was never compared with.
func (b *binder) displaceOutdated(change *Feature) {
	for _, entry := range b.loose {
		id := entry.Place.Key
		was, is := change.applied[id], b.sentences.ByID[id]
		if was != nil && is != nil && entry.Sentence.Place != nil && was.Stamp() == is.Stamp() && change.modified(id) {
			b.displaced = append(b.displaced, entry)
		}
	}
}

// noteHistory takes the blocks of the archived changes, the oldest first.
func (f *Feature) noteHistory(blocks []*block) {
	for _, b := range blocks {
		switch b.Operation {
		case document.Removed:
			f.removed = append(f.removed, lettersOf(b.Name))
		case document.Renamed:
			f.renamings = append(f.renamings, b.Block)
		default:
		}
	}
}

// renamed returns the sentence whose id an archived change took away by renaming it or its owner, or nil.
func (f *Feature) renamed(id string) *Requirement {
	if f.renamings == nil || f.ByID[id] != nil {
		return nil
	}
	owner, scenario, _ := strings.Cut(id, ".")
	title := lettersOf(owner)
	for _, renaming := range f.renamings {
		if lettersOf(renaming.From) == title {
			title = lettersOf(renaming.Name)
		}
	}
	if title == lettersOf(owner) {
		return nil
	}
	for _, r := range f.Sentences {
		if owner, name, _ := strings.Cut(r.Requirement, "."); name == scenario && lettersOf(owner) == title {
			return r
		}
	}
	return nil
}

// wasRemoved reports whether an archived change removed the requirement with an id, or a scenario's owner.
func (f *Feature) wasRemoved(id string) bool {
	owner, _, _ := strings.Cut(id, ".")
	return f.ByID[owner] == nil && slices.Contains(f.removed, lettersOf(owner))
}

// lettersOf returns what a title and its id have in common.
func lettersOf(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}
