package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// completions holds lines as typed, and their last word after one press of Tab.
var completions = [][2]string{
	{"lin", "lint"},
	{"help sch", "schema"},
	{"--vers", "--version"},
	{"lint --all --max", "--max-findings"},
	{"lint --fail-on w", "warning"},
	{"lint --format=sa", "--format=sarif"},
	{"lint --format=json --color n", "never"},
	{"lint --project no", "nook/"},
	{"lint --project=no", "--project=nook/"},
	{"lint --output not", "notes.md"},
	{"lint --baseline not", "notes.md"},
	{"lint --max-findings not", "not"},
	{"lint --report sa", "sarif="},
	{"lint --report=sa", "--report=sarif="},
	{"lint --report sarif=not", "sarif=notes.md"},
	{"lint --report=sarif=nook/", "--report=sarif=nook/lift.smv"},
	{"lint --severity PROSE_CONF", "PROSE_CONFLICT="},
	{"lint --severity PROSE_CONFLICT=e", "PROSE_CONFLICT=error"},
	{"lint --severity=PROSE_CONFLICT=o", "--severity=PROSE_CONFLICT=off"},
	{"dismiss a b --rea", "--reason"},
	{"lint --all nook not", "notes.md"},
	{"check --formula 'AG a = b' nook/l", "nook/lift.smv"},
	{"check lift.smv not", "not"},
	{"explain MODEL_DEAD_G", "MODEL_DEAD_GUARD"},
	{"schema voc", "vocabulary"},
	{"model --project nook st", "stamp"},
	{"model draft not", "notes.md"},
	{"model stamp no", "nook/"},
	{"export ", "smv"},
	{"completion z", "zsh"},
	{"nothing not", "not"},
}

// Each driver loads $SCRIPT, takes the lines as arguments, and prints the last word of each between << and >>.
// For bash and zsh it types them into the line editor, followed by Tab, Ctrl-A and the name `show`.
var completionDrivers = map[string]string{
	"bash": `((BASH_VERSINFO >= 4)) || exit 77
		{
			echo 'source "$SCRIPT"; show() { printf "<%s>\n" "<${@: -1}>"; }'
			printf 'ears-sdd %s\t\001show \n' "$0" "$@"
		} | bash --norc -i 2>/dev/null`,
	"zsh": `zmodload zsh/zpty; zpty editor zsh -f -i
		zpty -w editor 'bindkey -e; autoload compinit; compinit -u -D; source "$SCRIPT"; show() { printf "<%s>\n" "<$@[-1]>" }'
		zpty -w editor 'setopt no_auto_remove_slash; zle-line-init() { print -n RE""ADY }; zle -N zle-line-init'
		zpty -r editor screen '*READY'
		for line in "$0" "$@"; do
			zpty -w editor "ears-sdd $line"$'\t\C-a'"show "
			zpty -r editor screen '*READY'; print -r -- $screen
		done`,
	"fish": `source $SCRIPT
		for line in $argv
			set typed (string split ' ' -- $line)[-1]
			set found (complete -C "ears-sdd $line" | string split -f1 \t | string match -- "$typed*")
			set -q found[1]; or set found $typed
			echo "<<$found>>"
		end`,
}

func TestCompletionInRealShells(t *testing.T) {
	completeInRealShells(t, func(t *testing.T, shell string) string { return printed(t, "completion", shell) })
}

// Users saved these scripts, and the release archives hold them.
func TestCompletionByReleasedScripts(t *testing.T) {
	completeInRealShells(t, func(t *testing.T, shell string) string {
		script, err := os.ReadFile("testdata/completion/0.1.0." + shell)
		if err != nil {
			t.Fatal(err)
		}
		return string(script)
	})
}

// What the released scripts read, checked on machines that lack their shells too.
func TestCompletionKeepsItsProtocol(t *testing.T) {
	for line, want := range map[string]string{
		"completion ":                 "\n\nbash\t\nzsh\t\nfish\t\n",
		"lint --color=n":              "\n--color=\nauto\t\nalways\t\nnever\t\n",
		"lint --format $F --color ":   "\n\nauto\t\nalways\t\nnever\t\n",
		"lint --project=no":           "folders\n--project=\n",
		"lint --report sarif=a":       "files\nsarif=\n",
		"lint --report=sarif=a=b":     "files\n--report=sarif=\n",
		"lint --severity MODEL_GAP=":  "\nMODEL_GAP=\noff\t\nadvisory\t\nwarning\t\nerror\t\n",
		"lint a=b":                    "files\n\n",
		"lint -- --":                  "files\n\n",
		"model --project nook stamp ": "folders\n\n",
		"nothing ":                    "\n\n",
	} {
		if got := printed(t, strings.Split("__complete "+line, " ")...); got != want {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
}

func printed(t *testing.T, arguments ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), *binary, arguments...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func completeInRealShells(t *testing.T, scriptFor func(t *testing.T, shell string) string) {
	for shell, driver := range completionDrivers {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil || runtime.GOOS == "windows" {
				t.Skipf("needs %s on Unix", shell)
			}
			home, work := t.TempDir(), t.TempDir()
			script := filepath.Join(home, "script")
			for _, err := range []error{
				os.WriteFile(script, []byte(scriptFor(t, shell)), 0o644),
				os.Symlink(*binary, filepath.Join(home, "ears-sdd")),
				os.Mkdir(filepath.Join(work, "nook"), 0o755),
				os.WriteFile(filepath.Join(work, "nook", "lift.smv"), nil, 0o644),
				os.WriteFile(filepath.Join(work, "notes.md"), nil, 0o644),
			} {
				if err != nil {
					t.Fatal(err)
				}
			}
			arguments := []string{"-c", driver}
			if shell == "fish" {
				arguments = append(arguments, "--")
			}
			for _, c := range completions {
				arguments = append(arguments, c[0])
			}
			command := exec.CommandContext(t.Context(), shell, arguments...)
			command.Dir = work
			command.Env = []string{"HOME=" + home, "PATH=" + home + ":" + os.Getenv("PATH"), "TERM=vt100", "SCRIPT=" + script}
			output, err := command.CombinedOutput()
			if command.ProcessState.ExitCode() == 77 {
				t.Skipf("needs a newer %s", shell)
			}
			words := regexp.MustCompile(`<<(.*)>>`).FindAllStringSubmatch(string(output), -1)
			if err != nil || len(words) != len(completions) {
				t.Fatalf("%d answers (%v):\n%s", len(words), err, output)
			}
			for i, c := range completions {
				if words[i][1] != c[1] {
					t.Errorf("%q gave %q, want %q", c[0], words[i][1], c[1])
				}
			}
		})
	}
}

func TestCompletionOffersEveryFlagInTheHelp(t *testing.T) {
	flags := 0
	for pending := []string{""}; len(pending) > 0; pending = pending[1:] {
		path := strings.Fields(pending[0])
		help := printed(t, append([]string{"help"}, path...)...)
		for _, command := range regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z][a-z]`).FindAllStringSubmatch(help, -1) {
			pending = append(pending, pending[0]+" "+command[1])
		}
		offered := printed(t, strings.Fields("__complete "+pending[0]+" --")...)
		for _, flag := range regexp.MustCompile(`(?m)^ {6}(--\S+)`).FindAllStringSubmatch(help, -1) {
			flags++
			if !strings.Contains(offered, "\n"+flag[1]+"\t") {
				t.Errorf("%s %s is not offered", pending[0], flag[1])
			}
		}
	}
	if flags == 0 {
		t.Error("no flag was found")
	}
}
