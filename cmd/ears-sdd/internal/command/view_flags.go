package command

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// viewFlags chooses between JSON, one page of a text, and all of it.
type viewFlags struct {
	asJSON bool
	page   string
}

// viewable is an answer for a coding agent, whose shell may cut a long one.
type viewable interface {
	JSON() string
	Text() string
	Pages(command string) []string
}

func (v *viewFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&v.page, "page", "", "show page `N` of the text, or \"all\" (default 1)")
	flags.BoolVar(&v.asJSON, "json", false, "write JSON")
}

// show is given the words after `model` that ask for the same answer again.
func (v viewFlags) show(answer viewable, scope scopeFlags, again []string, to io.Writer) error {
	switch {
	case v.asJSON && v.page != "":
		return errors.New("JSON is never paged, so --json takes no --page")
	case v.asJSON:
		return write(to, answer.JSON())
	case v.page == "all":
		return write(to, answer.Text())
	}
	if scope.project != "" {
		again = append(again, "--project", scope.project)
	}
	pages := answer.Pages("ears-sdd model " + shellWords(again))
	if v.page == "" {
		return write(to, pages[0])
	}
	number, err := strconv.Atoi(v.page)
	if err != nil || number < 1 || number > len(pages) {
		return fmt.Errorf("there is no page `%s`; the last is %d, and --page all shows them all", v.page, len(pages))
	}
	return write(to, pages[number-1])
}

// shellWords quotes what a POSIX shell would act on.
func shellWords(words []string) string {
	isPlain := regexp.MustCompile(`^[A-Za-z0-9_./:-]+$`).MatchString
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !isPlain(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
