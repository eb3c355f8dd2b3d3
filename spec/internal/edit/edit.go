// Package edit works out changes to model files, which keep every other byte. It writes nothing.
package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Edit is a change to one file.
type Edit struct {
	Path    string
	Content []byte
	Added   string
	Entries int
}

// project is a project as read for editing.
type project struct {
	*resolve.Project
	tree   source.Tree
	corpus *corpus.Corpus
	// findings holds all that reading and resolving found.
	findings finding.List
	// scopeFault is why some specification that was asked for is missing from it, or nil.
	scopeFault error
}

// load reads model entries even where the configuration has lint leave them out.
func load(tree source.Tree, conventions settings.Conventions, request discover.Request) project {
	product := discover.Open(tree, conventions, "")
	product.Config = product.Config.WithModels()
	found, scopeFindings := discover.Find(product, request)
	read, fileFindings := corpus.Read(tree, product.Config, found)
	resolved, nameFindings := resolve.Resolve(read)
	findings := slices.Concat(product.Findings, scopeFindings, fileFindings, nameFindings)
	return project{resolved, tree, read, findings, findings.AsError(
		report.ConfigInvalid, report.ConfigUnreadable, report.FeatureMissing, report.SpecOutsideProject,
		report.SpecNone, report.SpecUnreadable)}
}

var errTooLarge = errors.New("larger than the limit of 16 MiB")

// apply refuses changes that would leave the file unreadable.
func (p project) apply(path string, changes ...source.Change) (Edit, error) {
	content, err := p.tree.Splice(path, changes)
	if err != nil {
		return Edit{}, fmt.Errorf("%s: %w", path, err)
	}
	if len(content) > source.MaxFileSize {
		return Edit{}, fmt.Errorf("%s would be %w; split its feature", path, errTooLarge)
	}
	file, fault := source.Decode(path, content)
	if fault == nil {
		fault = tomlfile.CheckStrictly(file)
	}
	if fault != nil {
		return Edit{}, fmt.Errorf("%s: left as it is, since the change would break it (%s); "+
			"write its inline tables as [tables]",
			path, fault.Message)
	}
	return Edit{Path: path, Content: content}, nil
}
