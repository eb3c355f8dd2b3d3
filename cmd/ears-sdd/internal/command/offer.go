package command

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
)

// offerRequest is the first argument by which the completion scripts ask for an offer.
const offerRequest = cobra.ShellCompRequestCmd

// writeOffer has cobra complete the last word, and answers in the form that installed scripts read: a line for the
// kind of path to offer, one for the start of the word that stays, and one for each candidate, with a tab after it.
func writeOffer(root *cobra.Command, words []string, to io.Writer) error {
	current := ""
	if len(words) > 0 {
		words, current = words[:len(words)-1], words[len(words)-1]
	}
	// The shell does the matching, which may be looser than cobra's, so cobra is asked for everything that fits here.
	var settled, asked string
	switch name, _, hasValue := strings.Cut(current, "="); {
	case hasValue && strings.HasPrefix(name, "-"):
		settled, asked = name+"=", current
	case hasValue:
		asked = current
	case strings.HasPrefix(current, "-"):
		asked = "--"
	}

	var answer strings.Builder
	prepareForOffers(root)
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.SetOut(&answer)
	root.SetErr(io.Discard)
	root.SetArgs(append(append([]string{offerRequest}, words...), asked))
	if err := root.Execute(); err != nil {
		return err
	}

	lines := strings.Split(strings.TrimSpace(answer.String()), "\n")
	candidates, directive := lines[:len(lines)-1], lines[len(lines)-1]
	switch directive {
	case fmt.Sprint(":", cobra.ShellCompDirectiveDefault):
		return write(to, "files\n"+settled+strings.Join(candidates, "")+"\n")
	case fmt.Sprint(":", cobra.ShellCompDirectiveFilterDirs):
		return write(to, "folders\n"+settled+"\n")
	}
	// The first half of a value such as CODE=LEVEL stays too.
	half := ""
	first, _, isHalved := strings.Cut(strings.TrimPrefix(current, settled), "=")
	if isHalved && len(candidates) > 0 && strings.HasPrefix(candidates[0], first+"=") {
		half = first + "="
	}
	offer := "\n" + settled + half + "\n"
	for _, candidate := range candidates {
		word, description, _ := strings.Cut(strings.TrimPrefix(candidate, half), "\t")
		offer += word + "\t" + description + "\n"
	}
	return write(to, offer)
}

// prepareForOffers completes each flag by the name that the help gives its value.
func prepareForOffers(c *cobra.Command) {
	c.FParseErrWhitelist.UnknownFlags = true
	c.Flags().VisitAll(func(flag *pflag.Flag) {
		placeholder, usage := pflag.UnquoteUsage(flag)
		offers := map[string]completer{
			"FILE": files, "DIR": folders, "FORMAT=FILE": formatThenFile, "CODE=LEVEL": codeThenLevel,
		}[placeholder]
		if value, isChoice := flag.Value.(interface{ names() []string }); isChoice {
			offers = oneOf(value.names()...)
		}
		_ = c.RegisterFlagCompletionFunc(flag.Name, offers) // the flag exists, and is registered once
		flag.Usage, flag.Value = usage, unchecked{flag.Value}
	})
	if c.HasParent() && c.HasSubCommands() {
		c.PersistentFlags().AddFlagSet(c.Flags()) // or cobra offers no subcommand after one of them
	}
	for _, child := range c.Commands() {
		prepareForOffers(child)
	}
}

// unchecked takes any value, any number of times: the shell has not yet expanded the words of the line.
type unchecked struct{ pflag.Value }

func (unchecked) Set(string) error   { return nil }
func (unchecked) GetSlice() []string { return nil }

// completer offers words or paths. A word that comes with files is the start of the value, which stays.
type completer = cobra.CompletionFunc

var (
	files   = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	folders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
)

// oneOf offers words, each of which may have a tab and a description after it.
func oneOf(words ...string) completer {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// once is for a command that takes one argument.
func once(offers completer) completer {
	return func(c *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(given) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return offers(c, given, typed)
	}
}

// listed is oneOf for words that take work to find.
func listed(words func() []string) completer {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return words(), cobra.ShellCompDirectiveNoFileComp
	}
}

func formatThenFile(_ *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if name, _, chosen := strings.Cut(typed, "="); chosen {
		return []string{name + "="}, cobra.ShellCompDirectiveDefault
	}
	for _, name := range format.Names {
		names = append(names, string(name)+"=")
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
