package command

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
)

// overridable holds the flags that say how to work, for which a wrapper gives a default and its user another value.
// Any other flag says what to check or write, and a second value would drop the first.
var overridable = []string{
	"color", "engine", "error-bound", "fail-on", "format", "limit", "max-findings", "priority", "prover-timeout",
	"step-budget", "timeout",
}

// watchRepeats keeps every flag that takes one value from losing it in silence.
func watchRepeats(c *cobra.Command, remarks io.Writer) {
	c.Flags().VisitAll(func(flag *pflag.Flag) {
		_, isList := flag.Value.(pflag.SliceValue)
		isSwitch := flag.NoOptDefVal != ""
		if !isList && !isSwitch {
			flag.Value = singleValue{flag.Value, flag, remarks}
		}
	})
	for _, child := range c.Commands() {
		watchRepeats(child, remarks)
	}
}

type singleValue struct {
	pflag.Value
	flag    *pflag.Flag
	remarks io.Writer
}

// Set lets --report and --severity gather their values, since those never show one.
func (v singleValue) Set(text string) error {
	before := v.String()
	if err := v.Value.Set(text); err != nil {
		return err
	}
	switch {
	case !v.flag.Changed || v.means(before):
		return nil
	case slices.Contains(overridable, v.flag.Name):
		remark := fmt.Sprintf("ears-sdd: --%s %s replaces --%[1]s %[3]s", v.flag.Name, text, before)
		return write(v.remarks, format.Plain(remark)+"\n")
	}
	return fmt.Errorf("it takes one value, and already has %q", before)
}

func (v singleValue) means(other string) bool {
	placeholder, _ := pflag.UnquoteUsage(v.flag)
	isPath := (placeholder == "DIR" || placeholder == "FILE") && other != "" && v.String() != ""
	return v.String() == other || isPath && filepath.Clean(v.String()) == filepath.Clean(other)
}
