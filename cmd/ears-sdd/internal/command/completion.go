package command

import (
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

var shells = []string{"bash", "zsh", "fish"}

// The scripts know no command or flag. They ask the binary, so an installed one never goes stale.
// They are not cobra's, whose bash script needs the bash-completion package.
//
//go:embed completion.bash completion.zsh completion.fish
var completionScripts embed.FS

var completionCommand = command{
	name:    "completion",
	summary: "Print the script that completes ears-sdd's commands in a shell",
	usage:   strings.Join(shells, "|"),
	examples: `
  eval "$(ears-sdd completion bash)"   in ~/.bashrc
  eval "$(ears-sdd completion zsh)"    in ~/.zshrc, after compinit
  ears-sdd completion fish | source    in ~/.config/fish/config.fish
`,
	offers:  once(oneOf(shells...)),
	prepare: func(*pflag.FlagSet) action { return printCompletionScript },
}

func printCompletionScript(arguments []string, streams Streams) (Exit, error) {
	advice := "choose one of " + strings.Join(shells, ", ")
	if len(arguments) != 1 {
		return exitNoResult, errors.New("completion takes one shell; " + advice)
	}
	script, err := completionScripts.ReadFile("completion." + arguments[0])
	if err != nil {
		return exitNoResult, fmt.Errorf("unknown shell `%s`%s; %s", arguments[0], didYouMean(arguments[0], shells), advice)
	}
	return exitClean, write(streams.Out, string(script))
}
