package command

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func twoValuesOf(flag *pflag.Flag) (first, second string) {
	if value, isChoice := flag.Value.(interface{ names() []string }); isChoice {
		return value.names()[0], value.names()[1]
	}
	if flag.Value.Type() == "duration" {
		return "1s", "2s"
	}
	return "1", "2"
}

func TestNoFlagOfAnyCommandLosesAValueInSilence(t *testing.T) {
	gathering := []string{"agent", "formula", "formulas", "justice", "report", "severity"}
	refused := map[string]bool{}
	var visit func(c *cobra.Command)
	visit = func(c *cobra.Command) {
		for _, child := range c.Commands() {
			visit(child)
		}
		c.Flags().VisitAll(func(flag *pflag.Flag) {
			if c.HasSubCommands() || flag.Value.Type() == "bool" || slices.Contains(gathering, flag.Name) {
				return
			}
			// With --help last, the flags are read and nothing is run.
			given := func(a, b string) outcome {
				flags := []string{"--" + flag.Name, a, "--" + flag.Name + "=" + b, "--help"}
				return runWith("", append(strings.Fields(c.CommandPath())[1:], flags...)...)
			}
			first, second := twoValuesOf(flag)
			if same := given(first, first); same.exit != exitClean || same.err != "" {
				t.Errorf("%s --%s, the same twice: exit %d, %s", c.CommandPath(), flag.Name, same.exit, same.err)
			}
			differing := given(first, second)
			refused[flag.Name] = differing.exit == exitNoResult
			if !strings.Contains(differing.err, "--"+flag.Name) ||
				refused[flag.Name] == slices.Contains(overridable, flag.Name) {
				t.Errorf("%s --%s, two values: exit %d, %q", c.CommandPath(), flag.Name, differing.exit, differing.err)
			}
		})
	}
	visit(newTree(Streams{}).root)
	for _, name := range []string{"project", "feature", "output", "since", "baseline", "phase", "reason", "with"} {
		if !refused[name] {
			t.Errorf("a second --%s is not refused", name)
		}
	}
}
