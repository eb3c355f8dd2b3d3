package conformance

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ears-sdd/ears-sdd/conformance/internal/runner"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var binary = flag.String("binary", "", "absolute path of the binary to judge; by default this checkout is built")

func TestMain(m *testing.M) {
	flag.Parse()
	if err := withBinary(func() { m.Run() }); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func withBinary(run func()) error {
	if *binary != "" {
		run()
		return nil
	}
	folder, err := os.MkdirTemp("", "ears-sdd-conformance")
	if err != nil {
		return err
	}
	*binary = filepath.Join(folder, "ears-sdd.exe")
	if output, err := exec.Command("go", "build", "-o", *binary, "../cmd/ears-sdd").CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, output)
	}
	run()
	return os.RemoveAll(folder)
}

func newRunner(t *testing.T) *runner.Runner {
	t.Helper()
	r, err := runner.New(*binary)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func caseFolders(t *testing.T) []string {
	t.Helper()
	folders, err := filepath.Glob("cases/*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	return folders
}

func TestCases(t *testing.T) {
	r := newRunner(t)
	for _, folder := range caseFolders(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			if err := r.Check(t.Context(), folder); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestEveryCodeHasACase(t *testing.T) {
	// No project can cause this one. The tests of package conflict cause it with a lying solver.
	covered := map[report.Code]bool{report.ModelInternal: true}
	// No JSON report holds this one. The tests of the other formats expect it.
	covered[report.RunIncomplete], covered[report.RunTuned] = true, true
	// This one needs a git repository. The command's script git_sparse makes one.
	covered[report.SpecNotCheckedOut] = true
	ofValidate, _ := filepath.Glob("validate/*")
	for _, folder := range append(caseFolders(t), ofValidate...) {
		var expected report.Report
		data, err := os.ReadFile(filepath.Join(folder, "expected.json"))
		if err == nil {
			err = json.Unmarshal(data, &expected)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range expected.Findings {
			covered[finding.Code] = true
		}
	}
	for _, entry := range report.Catalogue() {
		if !covered[entry.Code] {
			t.Errorf("no case expects %s", entry.Code)
		}
	}
}
