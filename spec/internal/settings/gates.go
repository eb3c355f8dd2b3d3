package settings

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

var gateKeys = []string{
	"require_test_files", "test_command", "production_roots", "test_roots", "source_extensions", "separation_exempt",
}

// Gates is the part of the configuration that only the gates use. A default has no place.
type Gates struct {
	RequireTestFiles        bool
	TestCommand             tomlfile.String
	ProductionRoots, Exempt []tomlfile.String
	TestRoots, Extensions   []string
}

func defaultGates() Gates {
	return Gates{
		RequireTestFiles: true,
		ProductionRoots:  []tomlfile.String{{Text: "src"}, {Text: "app"}, {Text: "lib"}},
		TestRoots:        []string{"tests"},
		Extensions:       strings.Fields(".c .cc .cpp .cs .go .java .js .jsx .kt .php .ps1 .py .rb .rs .ts .tsx"),
	}
}

func (g *Gates) read(root tomlfile.Table) {
	if required, ok := root.Get("require_test_files").Bool(); ok {
		g.RequireTestFiles = required
	}
	g.TestCommand = root.Get("test_command").Located()
	if roots, ok := root.Get("production_roots").Strings(); ok {
		g.ProductionRoots = roots
	}
	if roots, ok := root.Get("test_roots").Strings(); ok {
		g.TestRoots = tomlfile.Texts[string](roots)
	}
	if extensions, ok := root.Get("source_extensions").Strings(); ok {
		g.Extensions = tomlfile.Texts[string](extensions)
	}
	g.Exempt, _ = root.Get("separation_exempt").Strings()
}
