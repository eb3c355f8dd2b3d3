package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// agent measures how the cost grows for models of the shape that coding agents write.
func (b bench) agent() error {
	var commands [][]string
	for _, size := range []int{1_000, 10_000} {
		project := filepath.Join(b.folder, fmt.Sprint("agent", size))
		if err := writeAgentProject(project, size); err != nil {
			return err
		}
		command, err := b.lintCommand(project, size, size)
		if err != nil {
			return err
		}
		commands = append(commands, command)
	}
	c, err := medians(commands...)
	if err != nil {
		return err
	}
	fmt.Printf("\n%-12s %8s %8s %6s %6s\n", "lint, CPU", "1,000", "10,000", "ratio", "MB")
	fmt.Printf("%-12s %7.2fs %7.2fs %6.1f %6d\n", "agent", c[0].cpu.Seconds(), c[1].cpu.Seconds(), ratio(c[1].cpu, c[0].cpu), c[1].megabytes)
	return nil
}

// modelled measures what their models add to the cost of the projects that -modelled names.
func (b bench) modelled() error {
	if len(modelledProjects) == 0 {
		return missing("-modelled DIR")
	}
	fmt.Printf("\n%-52s %12s %8s %9s %9s %6s\n", "lint, CPU", "requirements", "modelled", "no model", "model", "ratio")
	for i, project := range modelledProjects {
		bare := filepath.Join(b.folder, fmt.Sprint("bare", i))
		if err := copyWithoutModels(project, bare); err != nil {
			return err
		}
		with, s, err := b.tryLint(project)
		if err != nil {
			return err
		}
		if s.Modelled == 0 || s.codes["MODEL_BUDGET_EXCEEDED"] || s.codes["FINDINGS_TRUNCATED"] {
			return fmt.Errorf("%s has no model, or was not analysed whole: %+v", project, s)
		}
		without, err := b.lintCommand(bare, s.Requirements, 0)
		if err != nil {
			return err
		}
		c, err := medians(without, with)
		if err != nil {
			return err
		}
		fmt.Printf("%-52s %12d %8d %6d ms %6d ms %6.1f\n", filepath.Base(project), s.Requirements, s.Modelled,
			c[0].cpu.Milliseconds(), c[1].cpu.Milliseconds(), ratio(c[1].cpu, c[0].cpu))
	}
	return nil
}

func copyWithoutModels(project, to string) error {
	if err := os.CopyFS(to, os.DirFS(project)); err != nil {
		return err
	}
	return filepath.WalkDir(to, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "model.toml" {
			return os.Remove(name)
		}
		return err
	})
}

const requirementsPerFeature = 50

// writeAgentProject writes a seeded project. Its events, states and effects grow in number with its
// size, so each requirement meets about as many others at every size.
func writeAgentProject(project string, size int) error {
	m := agentModel{rand.New(rand.NewPCG(1, 2)), size}
	for feature := range size / requirementsPerFeature {
		var spec, model strings.Builder
		model.WriteString("schema_version = \"1.2\"\ninfer = true\n")
		for number := range requirementsPerFeature {
			id, position := fmt.Sprintf("REQ-%03d", number+1), feature*requirementsPerFeature+number
			fmt.Fprintf(&spec, "- %s: When request %d arrives, the service shall produce result %[2]d.\n", id, position)
			fmt.Fprintf(&model, "\n[requirements.%s]\n%s", id, m.entry(position))
		}
		folder := filepath.Join(project, "specs", fmt.Sprintf("%03d-feature", feature))
		if err := writeFeature(folder, spec.String(), model.String()); err != nil {
			return err
		}
	}
	return nil
}

type agentModel struct {
	*rand.Rand
	size int
}

// near returns one of every so many numbers, mostly close to a position and sometimes anywhere.
func (m agentModel) near(position, every int) int {
	if m.IntN(10) == 0 {
		return m.IntN(m.size / every)
	}
	return (position + m.IntN(requirementsPerFeature)) % m.size / every
}

func (m agentModel) entry(position int) string {
	switch position {
	case 0:
		return "when = \"reduced-motion\"\nthen = \"not *-animated\"\noverrides = [\"*-animated\"]\n"
	case 1:
		return "when = \"private-mode\"\nthen = \"*-store == 'memory'\"\noverrides = [\"*-store\"]\n"
	case 2:
		return "then = \"*-seconds <= 60\"\n"
	}
	var parts []string
	for range 1 + m.IntN(6) {
		parts = append(parts, m.ownPart(m.near(position, 1)))
	}
	if m.IntN(12) == 0 {
		return fmt.Sprintf("then = %q\n", parts[0])
	}
	conditions := []string{fmt.Sprintf("event == 'event-%d'", m.near(position, 3))}
	for range m.IntN(4) {
		conditions = append(conditions, m.condition(m.near(position, 8)))
	}
	parts = append(parts, m.sharedParts(position)...)
	return fmt.Sprintf("when = %q\nthen = %q\n", strings.Join(conditions, " and "), strings.Join(parts, " and "))
}

func (m agentModel) condition(state int) string {
	switch {
	case state%5 == 0:
		return fmt.Sprintf("count-%d >= %d", state, m.IntN(10))
	case state%5 == 1:
		return fmt.Sprintf("mode-%d == 'mode-%d'", state, m.IntN(3))
	case m.IntN(2) == 0:
		return fmt.Sprintf("not state-%d", state)
	}
	return fmt.Sprintf("state-%d", state)
}

// ownPart names an effect that a few requirements share. They mostly agree, and one never disagrees with itself.
func (m agentModel) ownPart(effect int) string {
	switch effect % 20 {
	case 0:
		return fmt.Sprintf("thing-%d-animated", effect)
	case 1:
		return fmt.Sprintf("thing-%d-store != 'disk'", effect)
	case 2:
		return fmt.Sprintf("thing-%d-seconds <= %d.5", effect, m.IntN(90))
	case 3, 4, 5, 6, 7:
		return fmt.Sprintf("thing-%d-outcome in ['done', 'result-%d']", effect, m.IntN(3))
	}
	return fmt.Sprintf("thing-%d-shown", effect)
}

// sharedParts names the effects that a tenth of all requirements share.
func (m agentModel) sharedParts(position int) (parts []string) {
	if m.IntN(10) == 0 {
		parts = append(parts, fmt.Sprintf("status-code == %d", 200+10*m.IntN(30)))
	}
	switch screen := m.near(position, 20); m.IntN(100) {
	case 0:
		parts = append(parts, fmt.Sprintf("screen in ['screen-%d', 'screen-%d']", screen, m.near(position, 20)))
	case 1:
		parts = append(parts, fmt.Sprintf("screen != 'screen-%d'", screen))
	case 2, 3, 4, 5, 6, 7, 8, 9:
		parts = append(parts, fmt.Sprintf("screen == 'screen-%d'", screen))
	}
	switch kind := m.IntN(1000); {
	case kind < 2:
		parts = append(parts, fmt.Sprintf("(error-shown or status-code == %d)", 200+10*m.IntN(30)))
	case kind < 60:
		parts = append(parts, "error-shown")
	case kind < 100:
		parts = append(parts, "not error-shown")
	}
	return parts
}
