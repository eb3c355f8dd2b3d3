package spec

import (

	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

var gateKeys = []string{"require_test_files", "test_command", "production_roots", "test_roots", "source_extensions", "separation_exempt"}

// gateConfig is the part of the configuration that only the gates use.
type gateConfig struct {
	requireTestFiles      bool
	testCommand           tomlfile.String
	productionRoots       []tomlfile.String
	testRoots, extensions []string
	exempt                []tomlfile.String
}

func defaultGates() gateConfig {
	return gateConfig{
		requireTestFiles: true, productionRoots: []tomlfile.String{{Text: "src"}, {Text: "app"}, {Text: "lib"}}, testRoots: []string{"tests"},
		extensions: strings.Fields(".c .cc .cpp .cs .go .java .js .jsx .kt .php .ps1 .py .rb .rs .ts .tsx"),
	}
}

func (g *gateConfig) read(root tomlfile.Table) {
	if required, ok := root.Get("require_test_files").Bool(); ok {
		g.requireTestFiles = required
	}
	g.testCommand = root.Get("test_command").Located()
	if roots, ok := root.Get("production_roots").Strings(); ok {
		g.productionRoots = roots
	}
	readTexts := func(key string, into *[]string) {
		if texts, ok := root.Get(key).Strings(); ok {
			*into = nil
			for _, text := range texts {
				*into = append(*into, text.Text)
			}
		}
	}
	readTexts("test_roots", &g.testRoots)
	readTexts("source_extensions", &g.extensions)
	g.exempt, _ = root.Get("separation_exempt").Strings()
}

// exemptPatterns reports a faulty glob only when it is about to be used.
func (l *loader) exemptPatterns() (patterns []source.Pattern) {
	for _, written := range l.config.gates.exempt {
		if pattern, err := source.NewPattern(written.Text); err == nil {
			patterns = append(patterns, pattern)
		} else {
			l.findings.add(report.ConfigInvalid, written.Place.At(), "this glob of `separation_exempt` is not usable: "+err.Error(), written.Text)
		}
	}
	return patterns
}

// placeInConfig falls back on the file for a value that is a default.
func placeInConfig(value tomlfile.String) report.Location {
	if value.Place == nil {
		return report.StartOf(configPath)
	}
	return value.Place.At()
}
