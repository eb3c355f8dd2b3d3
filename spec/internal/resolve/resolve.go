// Package resolve looks up the names in a project's models, and turns their entries into rules.
//
// Every entry that it leaves out has an error finding, its own or that of the file it needs.
package resolve

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/parallel"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Project is a corpus with its names looked up.
type Project struct {
	// Features and Constitutions are those in scope, by name.
	Features, Constitutions []report.Feature
	// Requirements holds their sentences in force, by feature: its requirements as written, and then its statements.
	Requirements []*Requirement
	Retired      []*corpus.Requirement
	// Terms holds the declarations in use, and InferredTerms the other terms, both by name.
	Terms, InferredTerms []*modelfile.Term
	Effects              Effects
	// Rules holds the confirmed ones, by feature and then id, in byte order.
	Rules      []*Rule
	World      World
	Precedence *intentions.Order
	Dismissals []Dismissal
}

// Requirement is a sentence and what the project's files say of it.
type Requirement struct {
	*corpus.Requirement
	Intent intentions.ID
	// Rules is nil unless it has a usable model entry.
	Rules []*Rule
	// Draft is true when nobody has confirmed that entry, and Reworded when it is a draft of another sentence.
	Draft, Reworded bool
	// Current is true when it has an entry, usable or not, that is neither a draft nor stale.
	Current bool
	// Infers is true when the model that holds its entry does.
	Infers bool
	// Skip and Unclear are what its entry says under those keys.
	Skip, Unclear string
	Overrides     intentions.Overrides

	// written lacks the line of entryPlace, which takes parsing the model again.
	written report.Written
	// intentPlace is where the intent was last named, and entryPlace is nil unless it has a usable entry.
	intentPlace, entryPlace *tomlfile.Place
}

// Written returns how the requirement stands in the project's files.
func (r *Requirement) Written() report.Written {
	written := r.written
	if r.entryPlace != nil {
		written.EntryLine = r.entryPlace.At().Line
	}
	return written
}

// log is what the tables of names share.
type log struct {
	finding.List
	finding.Suggester
	config settings.Config
	// The words of refused files and entries. A name among them may be declared
	// or used there, so its absence elsewhere is not a second fault.
	maybeDeclared, maybeUsed wordSet
	// retiredEffects has the words that retired sentences demand. Overrides and precedence may still name them.
	retiredEffects wordSet
}

// resolver is one feature's view of the names of the project.
type resolver struct {
	*log
	terms   *termTable
	effects *effectTable
	intents *intentTable
	corpus  *corpus.Corpus
	feature *corpus.Feature
}

// in returns another feature's view.
func (r resolver) in(f *corpus.Feature) resolver {
	r.feature = f
	return r
}

// Resolve returns the project, and what is wrong with its names.
func Resolve(c *corpus.Corpus) (*Project, finding.List) {
	l := &log{config: c.Config, maybeDeclared: wordSet{}, maybeUsed: wordSet{}, retiredEffects: wordSet{}}
	l.maybeDeclared.add(c.Vocabulary.LostText)
	for _, f := range c.Features {
		l.maybeDeclared.add(f.Vocabulary.LostText, f.Model.LostText)
		l.maybeUsed.add(f.Model.LostText, f.Trace.LostText)
		l.retiredEffects.add(f.RetiredDemands()...)
	}
	terms, effects, intents := declareTerms(l, c), declareEffects(l, c), declareIntents(l, c.Intentions)
	inferredTerms := infer(c, terms, effects)
	effects.declareClashes(c)
	resolvers := make([]resolver, len(c.Features))
	for i, f := range c.Features {
		resolvers[i] = resolver{l, terms, effects, intents, c, f}
	}

	p := &Project{Terms: terms.sorted, InferredTerms: inferredTerms, Effects: effects.Effects}
	allUsable := p.addFeatures(resolvers)
	p.countSharing()
	if c.Config.Enabled(report.Constraints) {
		p.World.add(resolvers, allUsable)
		p.World.doubt(l, c.Orphans)
		p.Dismissals = resolveDismissals(c)
	}
	p.Precedence = intents.order(effects)
	intents.markRankable(p.Requirements)
	if c.Config.Enabled(report.Vocabulary) {
		terms.check()
		// What looks unused in a narrowed run may be used outside it.
		if c.Config.ScopeOnly || c.Scope.Source == report.FromGlob && c.Config.Enabled(report.Constraints) {
			terms.checkUnused()
			intents.checkUnserved()
		}
	}
	return p, l.List
}

// addFeatures takes those in scope, and reports whether every model entry of the project was usable.
func (p *Project) addFeatures(all []resolver) (allUsable bool) {
	inScope := slices.DeleteFunc(slices.Clone(all), func(r resolver) bool { return !r.feature.InScope })
	// What makes no finding can be done on every core.
	own, typed := make([][]*Requirement, len(inScope)), make([][][]typedClause, len(inScope))
	parallel.Each(len(inScope), func(i int) {
		own[i], typed[i] = inScope[i].newRequirements(), inScope[i].typeEntries()
	})

	specifications := len(inScope)
	if slices.ContainsFunc(inScope, func(r resolver) bool { return r.feature.Constitution }) {
		specifications--
	}
	allUsable = !slices.ContainsFunc(all, func(r resolver) bool { return !r.feature.InScope && !r.feature.Archived })
	for i, r := range inScope {
		coverage, usable := r.addFeature(p, own[i], typed[i])
		allUsable = allUsable && usable
		if r.feature.Constitution {
			p.Constitutions = append(p.Constitutions, coverage)
			continue
		}
		if specifications > 1 && r.config.Enabled(report.Constraints) && coverage.Modelled == 0 && r.feature.IsInForce() {
			r.reportUnmerged()
		}
		p.Features = append(p.Features, coverage)
	}
	return allUsable
}

// reportUnmerged tells of a feature that takes no part in the merge for want of a model.
func (r resolver) reportUnmerged() {
	f, cause := r.feature, "has no usable model"
	if !f.Model.Exists && len(f.Bindings) == 0 {
		cause = "has no model"
	} else if len(f.Model.Findings) == 0 {
		return
	}
	r.Add(report.MergeUnmerged, report.StartOf(f.SpecPath),
		fmt.Sprintf("%s %s, so it is not compared exactly with the other features", f.Name, cause)).Feature = f.Name
}

// wordSet holds whatever could be a name in some texts.
type wordSet map[string]bool

func (words wordSet) add(texts ...string) {
	separates := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	for word := range strings.FieldsFuncSeq(strings.Join(texts, " "), separates) {
		words[word] = true
		for part := range strings.SplitSeq(word, ".") {
			words[part] = true
		}
	}
}
