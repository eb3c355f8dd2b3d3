// Package settings decides what a run checks, from its rule set and the project's configuration.
package settings

import (
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Path is where a project keeps its configuration.
const Path = ".specify/ears-sdd.toml"

var (
	layers = []report.Layer{report.Traceability, report.Vocabulary, report.Constraints, report.Tasks, report.Separation}

	keys = tomlfile.Keys{Optional: slices.Concat(gateKeys, []string{
		tomlfile.VersionKey, "spec_glob", "traceability_file", "state_space_budget", "step_budget", "budget_scope",
		"require_model", "checks",
	})}
)

// Config is what a run checks, and within which limits.
type Config struct {
	Conventions
	Phase            report.Phase
	Gates            Gates
	Budgets          Budgets
	TraceabilityFile string
	RequireModel     bool
	// Globs is nil unless the file sets them. LateGlob is one that is checked only if the scope needs it.
	Globs    []source.Pattern
	LateGlob tomlfile.String
	// WrittenGlobs has the entry that each of Globs came from, and Excluded the entries that start with "!".
	WrittenGlobs []tomlfile.String
	Excluded     source.Exclusions
	// IDColumns and TextColumns hold the headers that settle a table's columns.
	IDColumns, TextColumns []string
	// Levels holds the entries of [severity].
	Levels map[report.Code]report.Level
	// Doubtful is true when a fault may have cost the project its own glob.
	Doubtful bool
	// setsStates is true when the file sets the state budget.
	setsStates bool
	// switches holds only those that the file sets.
	switches map[report.Layer]bool
}

func (c Config) isOff(layer report.Layer) bool {
	on, set := c.switches[layer]
	return !on && (set || slices.Contains(c.optIn, layer))
}

// Enabled reports whether a layer runs: it is not off, and belongs to the phase.
func (c Config) Enabled(layer report.Layer) bool {
	return !c.isOff(layer) && (c.Phase != report.SpecPhase || !slices.Contains(c.optIn, layer))
}

// Disabled returns the layers that are off.
func (c Config) Disabled() []report.Layer {
	return slices.DeleteFunc(slices.Clone(layers), func(layer report.Layer) bool { return !c.isOff(layer) })
}

// UsesVocabulary reports whether some layer that runs needs terms and intentions.
func (c Config) UsesVocabulary() bool {
	return c.Enabled(report.Vocabulary) || c.Enabled(report.Constraints)
}

// Tracing reports whether the traceability gate runs.
func (c Config) Tracing() bool {
	return c.Phase != "" && c.Phase != report.SpecPhase && c.Enabled(report.Traceability)
}

// WithModels returns the configuration with model entries read, whatever the file says.
func (c Config) WithModels() Config {
	c.switches = maps.Clone(c.switches)
	c.switches[report.Constraints] = true
	return c
}

func defaults(conventions Conventions, phase report.Phase) Config {
	return Config{
		Conventions: conventions, Phase: phase, Gates: defaultGates(), TraceabilityFile: "traceability.toml",
		Budgets:  Budgets{States: 1_000_000, Steps: 50_000_000, EveryPair: conventions.budgetsEveryPair},
		switches: map[report.Layer]bool{},
	}
}

// Read keeps the default for any key that is absent or faulty.
func Read(tree source.Tree, conventions Conventions, phase report.Phase) (Config, finding.List) {
	c := defaults(conventions, phase)
	file := tomlfile.Open(tree, tree.Product.FromTop(Path), report.ConfigUnreadable, report.ConfigInvalid)
	if !file.Exists && c.needsConfig {
		file.Findings.Add(report.ConfigMissing, report.StartOf(Path),
			"there is no configuration, so the defaults apply; `ears-sdd init` writes one")
	}
	c.Doubtful = file.Refused && !c.WholeFiles
	c.readBudgets(file.Root)
	c.RequireModel, _ = file.Root.Get("require_model").Bool()
	c.readSwitches(file)
	c.Gates.read(file.Root)
	if c.WholeFiles {
		if faults := file.Report(); len(faults) > 0 {
			return defaults(conventions, phase), faults[:1]
		}
	}
	c.Excluded = slices.Clone(tree.Product.Excluded)
	c.readGlobs(tree.Product, file.Root.Get("spec_glob"))
	c.readTraceabilityFile(tree, file.Root.Get("traceability_file"))
	known := keys
	if !c.OneLayout {
		c.IDColumns, c.TextColumns = readHeaders(file.Root.Get("id_column")), readHeaders(file.Root.Get("text_column"))
		c.Levels = readLevels(file.Root.Get(severityKey))
		known.Optional = slices.Concat(keys.Optional, []string{"id_column", "text_column", severityKey})
	} else if file.Root.Get(severityKey).Present() {
		// `validate` shares the file with `lint`, and neither obeys this table nor offers it.
		known.Optional = slices.Concat(keys.Optional, []string{severityKey})
	}
	file.Report()
	file.Root.Strict(known)
	file.ReportAs(report.ConfigUnknownKey)
	return c, file.Close("").Findings
}

// readHeaders takes one header, or a list of them for tables that differ.
func readHeaders(value tomlfile.Value) (headers []string) {
	items := []tomlfile.Value{value}
	if value.IsArray() {
		items, _ = value.Items()
	}
	for _, item := range items {
		if header, ok := item.Text(); ok {
			headers = append(headers, header)
		}
	}
	return headers
}

func (c *Config) readTraceabilityFile(tree source.Tree, value tomlfile.Value) {
	if text, ok := value.Text(); ok {
		if name, inside := tree.Relative(text); inside && name != "." {
			c.TraceabilityFile = name
		} else {
			value.Reject("must name a file in the specification's folder")
		}
	}
}

func (c *Config) readGlobs(product source.Product, value tomlfile.Value) {
	items := []tomlfile.Value{value}
	switch {
	case !value.Present():
		return
	case value.IsArray():
		items, _ = value.Items()
	case c.OneLayout:
		c.LateGlob = value.Located()
		return
	}
	if len(items) == 0 {
		value.Reject("must hold at least one glob")
	}
	exclusions := 0
	for _, item := range items {
		text, ok := item.Text()
		if !ok {
			continue
		}
		excludes := strings.HasPrefix(text, "!") && !c.OneLayout
		if excludes {
			text = text[1:]
		}
		switch glob, err := source.NewPattern(text); {
		case err != nil:
			item.Reject("is not usable: " + err.Error())
		case excludes:
			c.Excluded = append(c.Excluded, product.PatternFromTop(glob))
			exclusions++
		default:
			c.Globs, c.WrittenGlobs = append(c.Globs, product.PatternFromTop(glob)), append(c.WrittenGlobs, item.Located())
		}
	}
	c.Doubtful = c.Globs == nil && (exclusions == 0 || exclusions < len(items))
	if c.Doubtful && c.OneLayout {
		c.Globs = []source.Pattern{}
	}
}

func (c *Config) readSwitches(file *tomlfile.Reader) {
	checks, _ := file.Root.Get("checks").Table()
	var keys tomlfile.Keys
	for _, layer := range layers {
		keys.Optional = append(keys.Optional, string(layer))
		if on, ok := checks.Get(string(layer)).Bool(); ok {
			c.switches[layer] = on
		}
	}
	checks.Strict(keys)
	if on, set := c.switches[report.Constraints]; c.RequireModel && set && !on {
		file.Findings.Add(report.CheckDependency, file.Root.Get("require_model").AtKey(),
			"`require_model` is on and `constraints` is off, so no model would be read")
	}
	if c.switches[report.Constraints] && c.isOff(report.Vocabulary) {
		file.Findings.Add(report.CheckDependency, checks.Get(string(report.Constraints)).AtKey(),
			"`constraints` is on and `vocabulary` is off, but guards are written over the vocabulary's terms")
	}
}
