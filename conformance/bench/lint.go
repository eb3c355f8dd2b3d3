package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

func (b bench) generate(shape string, size int) (string, error) {
	generator, err := sharedPaths("tools/genproject")
	project := filepath.Join(b.folder, shape+strconv.Itoa(size))
	if err == nil {
		err = os.RemoveAll(project)
	}
	if err == nil {
		err = prepare(generator[0], shape, strconv.Itoa(size), project)
	}
	return project, err
}

// summary is what shows that a run did the work, since refusing it would be fast too.
type summary struct {
	Requirements, Modelled int
	codes                  map[string]bool
}

// tryLint reads the report as a stream, to keep this process small.
func (b bench) tryLint(project string) (command []string, s summary, err error) {
	command, s.codes = []string{b.binary, "lint", "--all", "--json", "--project", project}, map[string]bool{}
	saved := filepath.Join(b.folder, "report.json")
	if _, err := costOf(exec.Command(command[0], append(command[1:], "--output", saved)...)); err != nil {
		return nil, s, err
	}
	file, err := os.Open(saved)
	if err != nil {
		return nil, s, err
	}
	defer func() { _ = file.Close() }() // it was only read
	err = s.read(json.NewDecoder(bufio.NewReader(file)))
	return command, s, err
}

func (s *summary) read(report *json.Decoder) error {
	_, err := report.Token()
	for err == nil && report.More() {
		var key json.Token
		switch key, err = report.Token(); {
		case err != nil:
		case key == "summary":
			err = report.Decode(s)
		case key == "findings":
			err = s.readCodes(report)
		default:
			err = report.Decode(&json.RawMessage{})
		}
	}
	return err
}

func (s *summary) readCodes(findings *json.Decoder) error {
	if _, err := findings.Token(); err != nil {
		return err
	}
	for findings.More() {
		var finding struct{ Code string }
		if err := findings.Decode(&finding); err != nil {
			return err
		}
		s.codes[finding.Code] = true
	}
	_, err := findings.Token()
	return err
}

func (b bench) lintCommand(project string, requirements, modelled int) ([]string, error) {
	command, s, err := b.tryLint(project)
	if err == nil && (s.Requirements != requirements || s.Modelled != modelled || s.codes["MODEL_BUDGET_EXCEEDED"] || s.codes["PROSE_UNCOMPARED"] || s.codes["FINDINGS_TRUNCATED"]) {
		err = fmt.Errorf("%s was not analysed whole: %+v", project, s)
	}
	return command, err
}

// atTwoSizes returns the commands that lint 10,000 and 100,000 requirements, and the larger project.
func (b bench) atTwoSizes(shape string, withModels bool) (commands [][]string, project string, err error) {
	for _, size := range []int{10_000, 100_000} {
		if project, err = b.generate(shape, size); err != nil {
			return nil, "", err
		}
		modelled := size
		if !withModels {
			if modelled = 0; prepare("find", project, "-name", "*.toml", "-delete") != nil {
				return nil, "", missing("find")
			}
		}
		command, err := b.lintCommand(project, size, modelled)
		if err != nil {
			return nil, "", err
		}
		commands = append(commands, command)
	}
	return commands, project, nil
}

func (b bench) lint() error {
	fmt.Printf("\n%-12s %8s %8s %6s %8s %12s %6s\n", "lint, wall", "10,000", "100,000", "ratio", "floor", "over floor", "MB")
	for _, shape := range []string{"portfolio", "table"} {
		commands, project, err := b.atTwoSizes(shape, true)
		if err != nil {
			return err
		}
		c, err := medians(append(commands, []string{b.self, "floor", project})...)
		if err != nil {
			return err
		}
		fmt.Printf("%-12s %7.2fs %7.2fs %6.1f %7.2fs %12.2f %6d\n", shape, c[0].wall.Seconds(), c[1].wall.Seconds(), ratio(c[1].wall, c[0].wall),
			c[2].wall.Seconds(), ratio(c[1].wall, c[2].wall), c[1].megabytes)
	}
	return nil
}

func (b bench) prose() error {
	fmt.Printf("\n%-12s %8s %8s %6s %6s\n", "prose, wall", "10,000", "100,000", "ratio", "MB")
	for _, shape := range []string{"portfolio", "table"} {
		commands, _, err := b.atTwoSizes(shape, false)
		if err != nil {
			return err
		}
		c, err := medians(commands...)
		if err != nil {
			return err
		}
		fmt.Printf("%-12s %7.2fs %7.2fs %6.1f %6d\n", shape, c[0].wall.Seconds(), c[1].wall.Seconds(), ratio(c[1].wall, c[0].wall), c[1].megabytes)
	}
	return nil
}

func (b bench) small() error {
	registry, err := sharedPaths("data/projects/package-registry")
	if err != nil {
		return err
	}
	samples, err := sharedPaths("data/specs/*")
	if err != nil {
		return err
	}
	fmt.Printf("\n%-52s %12s %8s\n", "real projects", "requirements", "wall")
	for _, project := range append(registry, samples...) {
		if info, err := os.Stat(project); err != nil || !info.IsDir() {
			continue
		}
		command, s, err := b.tryLint(project)
		if err != nil {
			return err
		}
		c, err := medians(command)
		if err != nil {
			return err
		}
		fmt.Printf("%-52s %12d %5d ms\n", filepath.Base(project), s.Requirements, c[0].wall.Milliseconds())
	}
	return nil
}

func (b bench) storm() error {
	project, err := b.generate("storm", 10_000)
	if err != nil {
		return err
	}
	command, s, err := b.tryLint(project)
	if err == nil && !s.codes["FINDINGS_TRUNCATED"] {
		err = fmt.Errorf("the storm was not cut short: %+v", s)
	}
	if err != nil {
		return err
	}
	c, err := medians(command)
	if err == nil {
		fmt.Printf("\nstorm of 10,000: FINDINGS_TRUNCATED in %.2fs and %d MB\n", c[0].wall.Seconds(), c[0].megabytes)
	}
	return err
}

// writeProject writes a project of one feature, and returns the command that lints it.
func (b bench) writeProject(name, spec, model string, requirements int) ([]string, error) {
	project := filepath.Join(b.folder, name)
	if err := writeFeature(filepath.Join(project, "specs", name), spec, model); err != nil {
		return nil, err
	}
	return b.lintCommand(project, requirements, requirements)
}

func writeFeature(folder, spec, model string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for file, text := range map[string]string{"spec.md": spec, "model.toml": model} {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
