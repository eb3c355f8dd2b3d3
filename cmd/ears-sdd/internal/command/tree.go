package command

import (
	"fmt"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// tree is the commands as cobra runs them. It keeps the outcome, since cobra's hooks return no exit code.
type tree struct {
	root    *cobra.Command
	streams Streams
	exit    Exit
	helpErr error
}

// configureCobra sets cobra's globals, which all runs in one process share.
var configureCobra = sync.OnceFunc(func() {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // or cobra refuses to run when Windows Explorer starts the program
})

func newTree(streams Streams) *tree {
	configureCobra()
	t := &tree{streams: streams}
	root := t.build(program)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().BoolP("help", "h", false, "describe this command")
	root.Flags().Bool("version", false, "print the version")
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(func(c *cobra.Command, _ []string) { t.helpErr = write(streams.Out, helpText(c)) })
	t.root = root
	return t
}

func (t *tree) build(c command) *cobra.Command {
	built := &cobra.Command{
		Use: c.name + " " + c.usage, Short: c.summary, Example: c.examples,
		Args: cobra.ArbitraryArgs, ValidArgsFunction: c.offers, RunE: runGroup,
	}
	built.Flags().SortFlags = false
	for _, member := range c.subcommands {
		child := t.build(member)
		built.AddCommand(child)
		if c.name != program.name {
			acceptFlagsOf(child, built)
		}
	}
	if c.prepare != nil {
		act := c.prepare(built.Flags())
		built.RunE = func(_ *cobra.Command, arguments []string) (err error) {
			t.exit, err = act(arguments, t.streams)
			return err
		}
	}
	return built
}

// acceptFlagsOf lets a flag come before its subcommand, as in `model --all draft`.
func acceptFlagsOf(child, group *cobra.Command) {
	child.Flags().VisitAll(func(flag *pflag.Flag) {
		if group.Flags().Lookup(flag.Name) == nil {
			hidden := *flag
			hidden.Hidden = true
			group.Flags().AddFlag(&hidden)
		}
	})
}

// runGroup runs when cobra found no subcommand. It does not look after `--`, as in `model --all -- draft`.
func runGroup(group *cobra.Command, arguments []string) error {
	if len(arguments) == 0 {
		return fmt.Errorf("expected a command; see `%s --help`", group.CommandPath())
	}
	child, err := subcommand(group, arguments[0])
	if err != nil {
		return err
	}
	var given []string
	group.Flags().Visit(func(flag *pflag.Flag) { given = append(given, "--"+flag.Name+"="+flag.Value.String()) })
	if err := child.ParseFlags(given); err != nil {
		return flagError(child, err)
	}
	return child.RunE(child, arguments[1:])
}

func subcommand(group *cobra.Command, name string) (*cobra.Command, error) {
	var names []string
	for _, child := range group.Commands() {
		if child.Name() == name {
			return child, nil
		}
		names = append(names, child.Name())
	}
	return nil, fmt.Errorf("unknown command `%s`%s; see `%s --help`", name, didYouMean(name, names), group.CommandPath())
}

func flagError(c *cobra.Command, err error) error {
	if c.Flags().Changed("help") {
		return pflag.ErrHelp
	}
	return fmt.Errorf("%w; see `%s --help`", err, c.CommandPath())
}

func helpText(c *cobra.Command) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s.\n\nUsage:\n  %s%s\n", c.Short, c.CommandPath(), strings.TrimPrefix(c.Use, c.Name()))
	if c.HasSubCommands() {
		text.WriteString("\nCommands:\n")
	} else if c.HasAvailableLocalFlags() {
		text.WriteString("\nFlags:\n" + c.LocalFlags().FlagUsagesWrapped(100))
	}
	for _, child := range c.Commands() {
		fmt.Fprintf(&text, "  %-13s %s\n", child.Name(), child.Short)
	}
	return text.String() + "\nExamples:" + c.Example
}
