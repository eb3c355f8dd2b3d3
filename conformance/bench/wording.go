package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

var release = flag.String("release", "", "the `binary` of release 0.1.0, which the part wording runs beside this one")

// featureFolders is where the sample projects keep their features.
var featureFolders = []string{"specs", ".kiro/specs", "openspec/specs"}

// wording sets lint beside release 0.1.0 on real requirements with no model: as one project, and as they come.
func (b bench) wording() error {
	older, err := b.olderBinary()
	if err != nil {
		return err
	}
	projects, err := sharedPaths("data/labelled/*/LICENSE*")
	if err != nil {
		return err
	}
	for i, licence := range projects {
		projects[i] = filepath.Dir(licence)
	}
	whole := filepath.Join(b.folder, "wording")
	if err := mergeFeatures(whole, projects); err != nil {
		return err
	}
	fmt.Printf("\n%-28s %21s %8s %8s %6s\n", "real wording, CPU", "requirements", "ours", "0.1.0", "ratio")
	for _, row := range []struct {
		name     string
		projects []string
	}{{"one project", []string{whole}}, {fmt.Sprintf("%d projects", len(projects)), projects}} {
		if err := compareWording(row.name, row.projects, b.binary, older); err != nil {
			return err
		}
	}
	return nil
}

// olderBinary copies the release to the name by which costOf knows that exit code 1 is a verdict.
func (b bench) olderBinary() (string, error) {
	if *release == "" {
		return "", missing("the binary of release 0.1.0 (-release)")
	}
	program, err := os.ReadFile(*release)
	if err != nil {
		return "", err
	}
	older := filepath.Join(b.folder, "release", "ears-sdd")
	if err := os.MkdirAll(filepath.Dir(older), 0o755); err != nil {
		return "", err
	}
	return older, os.WriteFile(older, program, 0o755)
}

func mergeFeatures(whole string, projects []string) error {
	for _, project := range projects {
		for _, folder := range featureFolders {
			features, err := os.ReadDir(filepath.Join(project, folder))
			if err != nil && !os.IsNotExist(err) {
				return err
			}
			for _, feature := range features {
				if !feature.IsDir() {
					continue
				}
				to := filepath.Join(whole, folder, filepath.Base(project)+"-"+feature.Name())
				if err := os.CopyFS(to, os.DirFS(filepath.Join(project, folder, feature.Name()))); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func compareWording(name string, projects []string, ours, older string) error {
	read, err := requirementsRead(ours, projects)
	if err != nil {
		return err
	}
	readBefore, err := requirementsRead(older, projects)
	if err != nil {
		return err
	}
	if read < readBefore || readBefore == 0 {
		return fmt.Errorf("%s: %d requirements were read, and %d by the release", name, read, readBefore)
	}
	for _, format := range []string{"text", "json"} {
		var commands [][]string
		for _, project := range projects {
			for _, binary := range []string{ours, older} {
				commands = append(commands, []string{binary, "lint", "--all", "--format", format, "--project", project})
			}
		}
		costs, err := medians(commands...)
		if err != nil {
			return err
		}
		var total [2]time.Duration
		for i, c := range costs {
			total[i%2] += c.cpu
		}
		fmt.Printf("%-28s %21s %7.2fs %7.2fs %6.2f\n", name+", "+format, fmt.Sprintf("%d and %d", read, readBefore),
			total[0].Seconds(), total[1].Seconds(), ratio(total[0], total[1]))
	}
	return nil
}

// requirementsRead shows that a binary did the work, since passing over files would be fast too.
func requirementsRead(binary string, projects []string) (count int, err error) {
	for _, project := range projects {
		var output bytes.Buffer
		process := exec.Command(binary, "lint", "--all", "--json", "--project", project)
		process.Stdout = &output
		if _, err := costOf(process); err != nil {
			return 0, err
		}
		var report struct{ Summary summary }
		if err := json.Unmarshal(output.Bytes(), &report); err != nil {
			return 0, fmt.Errorf("%v: %w", process.Args, err)
		}
		count += report.Summary.Requirements
	}
	return count, nil
}
