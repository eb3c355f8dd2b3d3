package spec

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/gate"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/vocab"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
)

// Options chooses the specifications. The first of these that is set decides:
// All; Specs and Feature; EnvironmentFeature; .specify/feature.json. With none, all are checked.
type Options struct {
	// All takes every specification of the project, and Specs besides.
	All bool
	// Specs and Feature name specification files or their folders, from the project root.
	Specs   []string
	Feature string
	// EnvironmentFeature is the value of SPECIFY_FEATURE_DIRECTORY.
	EnvironmentFeature string
	// Root is the project's absolute path on disk. When it is empty, every
	// absolute path and link target counts as outside the project.
	Root string
	// Phase adds the gates of that phase, and Rules chooses how the project is read.
	Phase report.Phase
	Rules RuleSet
	// Levels wins over [severity] in every product. An unknown code or level is passed over.
	Levels map[report.Code]report.Level
}

func (o Options) request() discover.Request {
	return discover.Request{All: o.All, Feature: o.Feature, Specs: o.Specs, EnvironmentFeature: o.EnvironmentFeature}
}

// RuleSet names the rules that a project is read by.
type RuleSet string

// The rule sets.
const (
	// Lint, the zero value, takes documents as people write them.
	Lint RuleSet = ""
	// Validate reads a project as version 0.4 of spec-kit-ears-tdd does.
	Validate RuleSet = "validate"
)

var conventions = map[RuleSet]settings.Conventions{Validate: settings.Validate}

func newTree(files fs.FS, root string) source.Tree {
	return source.Tree{FS: files, Root: root, Folders: &sync.Map{}}
}

// Load reads the project at the root of files. Each file is read once. When
// files is an [fs.ReadLinkFS], no symbolic link is followed out of it.
func Load(files fs.FS, options Options) *Project {
	products := discover.Products(newTree(files, options.Root), conventions[options.Rules], options.Phase)
	shares, ofRequest := options.request().Divide(products)
	loaded := make([]*Project, len(shares))
	for i, share := range shares {
		loaded[i] = loadProduct(share)
		loaded[i].tunings = tuningsOf(loaded[i].folder, share.Config.Levels, options)
	}
	loaded[0].findings = append(loaded[0].findings, ofRequest...)
	if options.Rules != Validate {
		excuseUnwritten(loaded)
	}
	return joinProducts(loaded)
}

func loadProduct(share discover.Share) *Project {
	tree, config := share.Tree, share.Config
	found, ofScope := discover.Find(share.Product, share.Request)
	read, ofFiles := corpus.Read(tree, config, found)
	resolved, ofNames := resolve.Resolve(read)
	sentences := sync.OnceValue(func() wording.Sentences { return wording.Read(resolved) })
	guesses, ofWording := wording.Guess(resolved, config, sentences)
	gates, ofGates := gate.Run(tree, read)

	rules := make(ruleViews, len(resolved.Rules))
	return &Project{
		folder: tree.Product.Folder,
		config: config, scope: found.Scope, resolved: resolved, sentences: sentences, gates: gates,
		vocabulary: vocab.SourcesOf(read),
		rules:      rules.of(resolved.Rules), world: rules.world(resolved.World), guesses: rules.guesses(guesses),
		findings: slices.Concat(share.Findings, ofScope, ofFiles, ofNames, ofWording, ofGates),
	}
}
