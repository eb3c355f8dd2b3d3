package conformance

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/ears-sdd/ears-sdd/"

// TestImportRules holds each package to what it may depend on, directly or not.
// Above all, whatever states a question must be free of the kernel that answers it.
func TestImportRules(t *testing.T) {
	for name, allowed := range map[string][]string{
		"bdd":                         nil,
		"bdd/circuit":                 nil,
		"bdd/ctl":                     {"bdd/circuit"},
		"bdd/smv":                     {"bdd/circuit", "bdd/ctl", "bdd/input"},
		"bdd/fsm":                     {"bdd/circuit", "bdd/ctl", "bdd/input"},
		"bdd/certify":                 {"bdd/circuit", "bdd/ctl"},
		"intentions":                  nil,
		"schemas":                     nil,
		"schemas/report":              nil,
		"conformance/internal/oracle": nil,
		"guard":                       {"bdd/circuit", "bdd/ctl", "guard/visible"},
		"conflict/internal/search": {
			"bdd/circuit", "bdd/ctl", "guard", "guard/visible", "intentions", "schemas/report", "spec", "spec/git",
			"conflict/internal/demand", "conflict/internal/partition",
		},
		"spec":     {"bdd/circuit", "bdd/ctl", "guard", "intentions", "guard/visible", "schemas/report", "spec/git"},
		"spec/git": nil,
	} {
		for _, ours := range dependenciesOf(t, name) {
			owner, _, _ := strings.Cut(ours, "/internal/")
			if ours == "bdd/internal/cone" {
				owner = "bdd/ctl"
			}
			if owner != name && !slices.Contains(allowed, ours) && !slices.Contains(allowed, owner) {
				t.Errorf("%s depends on %s", name, ours)
			}
		}
	}
}

func TestEveryPackageIsInOneOfTheTopFolders(t *testing.T) {
	folders := []string{"bdd", "cmd", "conflict", "conformance", "guard", "intentions", "schemas", "spec"}
	for _, name := range dependenciesOf(t, "cmd/ears-sdd") {
		if top, _, _ := strings.Cut(name, "/"); !slices.Contains(folders, top) {
			t.Errorf("%s is outside %v", name, folders)
		}
	}
}

// stages lists the packages of spec, each with those under it. One may import only those before it.
var stages = []string{
	"lazy", "parallel", "source", "finding", "tomlfile", "english", "document", "ears", "settings", "readers", "discover",
	"modelfile", "corpus", "resolve", "wording", "gate", "turtle", "vocab", "edit", "work",
}

func TestStagesImportOnlyEarlierOnes(t *testing.T) {
	const prefix = "spec/internal/"
	position := func(name string) int {
		stage, _, _ := strings.Cut(strings.TrimPrefix(name, prefix), "/")
		return slices.Index(stages, stage)
	}
	for _, name := range dependenciesOf(t, "spec") {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		if position(name) < 0 {
			t.Errorf("%s is no stage", name)
		}
		for _, imported := range dependenciesOf(t, name) {
			if position(imported) > position(name) {
				t.Errorf("%s depends on the later %s", name, imported)
			}
		}
	}
}

func TestNothingThatTheVerifierRunsImportsTheKernel(t *testing.T) {
	dependencies := dependenciesOf(t, "cmd/ears-sdd/internal/proof")
	if slices.Contains(dependencies, "bdd") || !slices.Contains(dependencies, "conflict/analysis") || !slices.Contains(dependencies, "bdd/smv") {
		t.Errorf("the verifier's side depends on %v", dependencies)
	}
}

// dependenciesOf returns our packages that a package imports, directly or not.
func dependenciesOf(t *testing.T, name string) (packages []string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+name).Output()
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	for dependency := range strings.FieldsSeq(string(output)) {
		if ours, isOurs := strings.CutPrefix(dependency, module); isOurs && ours != name {
			packages = append(packages, ours)
		}
	}
	return packages
}
