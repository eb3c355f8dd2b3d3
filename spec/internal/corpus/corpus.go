// Package corpus reads the specifications that were discovered, and the files beside them.
package corpus

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/parallel"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Corpus is all that a project's files say, before any name in them is looked up.
type Corpus struct {
	Config  settings.Config
	Product source.Product
	Scope   report.Scope
	Orphans []discover.Orphan
	// Features holds them all, in scope or not, by name.
	Features   []*Feature
	Vocabulary *modelfile.Vocabulary
	Intentions *modelfile.Intentions
	// VocabulariesInScope holds the project's and those beside the scope, with all their terms and faults.
	VocabulariesInScope []*modelfile.Vocabulary
	// formerNames leads from the name that an archived delta had to that of the specification it was applied to.
	formerNames map[string]string
}

// Read does all reading and decoding, on every core. It reports the faults of the files that some layer uses.
func Read(tree source.Tree, config settings.Config, found discover.Result) (*Corpus, finding.List) {
	c := &Corpus{Config: config, Product: tree.Product, Scope: found.Scope, Orphans: found.Orphans}
	c.Features = make([]*Feature, len(found.Features))
	parallel.Each(2+len(c.Features), func(i int) {
		switch i {
		case 0:
			c.Vocabulary = modelfile.ReadVocabulary(tree, tree.Product.FromTop(modelfile.VocabularyPath))
		case 1:
			c.Intentions = modelfile.ReadIntentions(tree, !config.OneLayout)
		default:
			c.Features[i-2] = readFeature(tree, config, found.Features[i-2])
		}
	})
	if !config.OneLayout {
		c.applyChanges(tree)
		c.readArchive(tree)
		c.readAbandoned(tree)
	}
	c.VocabulariesInScope = c.vocabulariesInScope()
	if config.WholeFiles {
		c.refuseFaultyFiles()
	}
	c.bind(tree)
	findings := c.supersede(tree)
	for _, f := range c.Features {
		f.restRetired()
	}

	admit := func(file tomlfile.Input, used bool) {
		if used {
			findings = append(findings, file.Findings...)
		}
	}
	admit(c.Vocabulary.Input, config.UsesVocabulary())
	admit(c.Intentions.Input, config.UsesVocabulary())
	for _, f := range c.Features {
		findings = append(findings, f.Findings...)
		admit(f.Vocabulary.Input, config.UsesVocabulary())
		admit(f.Model.Input, config.Enabled(report.Constraints))
		admit(f.Trace.Input, config.UsesVocabulary() || config.Tracing())
	}
	return c, findings
}

// add takes features that discovery did not return.
func (c *Corpus) add(features []*Feature) {
	c.Features = append(c.Features, features...)
	slices.SortStableFunc(c.Features, func(a, b *Feature) int { return cmp.Compare(a.Name, b.Name) })
}

func (c *Corpus) vocabulariesInScope() []*modelfile.Vocabulary {
	unlisted := map[string]*modelfile.Vocabulary{}
	for _, f := range c.Features {
		if f.Vocabulary.Exists {
			unlisted[path.Dir(f.SpecPath)] = f.Vocabulary
		}
	}
	files := []*modelfile.Vocabulary{c.Vocabulary}
	for _, f := range c.Features {
		if folder := path.Dir(f.SpecPath); f.InScope && unlisted[folder] != nil {
			files = append(files, unlisted[folder])
			delete(unlisted, folder)
		}
	}
	return files
}

// refuseFaultyFiles leaves each file that has a fault with its first finding and no content.
func (c *Corpus) refuseFaultyFiles() {
	if c.Vocabulary.Faulty {
		c.Vocabulary = &modelfile.Vocabulary{Input: c.Vocabulary.Refusal()}
	}
	if c.Intentions.Faulty {
		c.Intentions = &modelfile.Intentions{Input: c.Intentions.Refusal(), Dismissals: c.Intentions.Dismissals}
	}
	for _, f := range c.Features {
		if f.Vocabulary.Faulty {
			f.Vocabulary = &modelfile.Vocabulary{Input: f.Vocabulary.Refusal()}
		}
		if f.Model.Faulty {
			f.Model.Input, f.Model.Entries = f.Model.Refusal(), nil
		}
		if f.Trace.Faulty {
			f.Trace = &modelfile.Trace{Input: f.Trace.Refusal()}
		}
	}
}

// Named returns the feature with that very name, or nil.
func (c *Corpus) Named(name string) *Feature {
	i, found := slices.BinarySearchFunc(c.Features, name, func(f *Feature, name string) int {
		return strings.Compare(f.Name, name)
	})
	if !found {
		return nil
	}
	return c.Features[i]
}

// NamedWithin is [Corpus.Named] for a name as the product's own files give it.
func (c *Corpus) NamedWithin(name string) *Feature {
	if c.Product.Folder != "" && name == discover.RootFeature {
		return c.Named(c.Product.Folder)
	}
	return c.Named(c.Product.FromTop(name))
}

// Reference returns FEATURE:ID as the product's own files give it, which holds from whichever folder it is checked.
func (c *Corpus) Reference(r *Requirement) string {
	if r.Feature == c.Product.Folder {
		return discover.RootFeature + ":" + r.Requirement
	}
	return c.Product.Local(r.Feature) + ":" + r.Requirement
}

// CutID parts FEATURE:ID at its last colon. With no colon, it is all the feature.
func CutID(name string) (feature, id string, found bool) {
	colon := strings.LastIndexByte(name, ':')
	if colon < 0 {
		return name, "", false
	}
	return name[:colon], name[colon+1:], true
}

// Called returns the features that a user may mean by a name: the one with that
// very name, or else those whose name or specification's path ends in it.
func (c *Corpus) Called(name string) (features []*Feature) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if f := cmp.Or(c.NamedWithin(name), c.Named(name)); f != nil {
		return []*Feature{f}
	}
	for _, f := range c.Features {
		if !f.Archived && (strings.HasSuffix(f.Name, "/"+name) || strings.HasSuffix("/"+f.SpecPath, "/"+name)) {
			features = append(features, f)
		}
	}
	if features == nil {
		return c.heirsCalled(name)
	}
	// Opening a change must not make the name of its specification ambiguous.
	current := slices.DeleteFunc(slices.Clone(features), func(f *Feature) bool { return f.delta.isOpen() })
	if len(current) == 1 {
		return current
	}
	return features
}
