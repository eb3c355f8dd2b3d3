package git

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

var (
	// The index of a hook may hold only the files of one commit, and its path may be from another folder.
	placeVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}
	// A partial clone would fetch what it lacks. The second stops a git that does not know the first.
	offline = []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0"}
)

// Command prepares git to run in a folder of the working tree.
func (r *Repository) Command(folder string, arguments ...string) *exec.Cmd {
	if r.isNamed {
		return command(folder, []string{"GIT_DIR=" + r.Own, "GIT_WORK_TREE=" + r.Top}, arguments...)
	}
	// Left to find the repository itself, git checks who owns it.
	return command(folder, nil, arguments...)
}

// Output runs git in a folder of the working tree. An error holds git's complaint.
func (r *Repository) Output(folder string, arguments ...string) (string, error) {
	return output(r.Command(folder, arguments...))
}

// Tracked maps each file of the index under a folder, by its path from there, to whether git skips it in the
// working tree, as it does outside a sparse checkout.
func (r *Repository) Tracked(folder string) (map[string]bool, error) {
	listing, err := r.Output(folder, "ls-files", "--cached", "-t", "-z")
	isSkipped := map[string]bool{}
	for line := range strings.SplitSeq(listing, "\x00") {
		if tag, name, found := strings.Cut(line, " "); found {
			isSkipped[name] = tag == "S"
		}
	}
	return isSkipped, err
}

func command(folder string, place []string, arguments ...string) *exec.Cmd {
	// Reading the index would start the repository's file monitor.
	git := exec.Command("git", append([]string{"-c", "core.fsmonitor="}, arguments...)...)
	git.Dir = folder
	inherited := slices.DeleteFunc(git.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(placeVariables, name)
	})
	git.Env = slices.Concat(inherited, place, offline)
	return git
}

func output(git *exec.Cmd) (string, error) {
	text, err := git.Output()
	if failed := new(exec.ExitError); errors.As(err, &failed) {
		complaint, _, _ := strings.Cut(strings.TrimSpace(string(failed.Stderr)), "\n")
		return "", fmt.Errorf("git says: %s", strings.TrimPrefix(complaint, "fatal: "))
	}
	return string(text), err
}
