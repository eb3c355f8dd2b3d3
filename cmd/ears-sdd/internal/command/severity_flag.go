package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// levelFlag is the value of --severity. The last level given for a code counts.
type levelFlag map[report.Code]report.Level

func (levelFlag) String() string { return "" }
func (levelFlag) Type() string   { return "CODE=LEVEL" }

func (l levelFlag) Set(text string) error {
	code, level, hasLevel := strings.Cut(text, "=")
	if !hasLevel {
		return errors.New("give a code and a level, as in PROSE_CONFLICT=error")
	}
	codes := codeNames()
	var levels []string
	for _, known := range report.Levels() {
		levels = append(levels, string(known))
	}
	if !slices.Contains(codes, code) {
		hint := cmp.Or(didYouMean(strings.ToUpper(code), codes), "; `ears-sdd explain` lists them")
		return fmt.Errorf("no finding code is named `%s`%s", code, hint)
	}
	if !slices.Contains(levels, level) {
		return fmt.Errorf("the level must be off, advisory, warning or error%s", didYouMean(strings.ToLower(level), levels))
	}
	l[report.Code(code)] = report.Level(level)
	return nil
}

func codeThenLevel(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
	if code, _, chosen := strings.Cut(typed, "="); chosen {
		for _, level := range report.Levels() {
			words = append(words, code+"="+string(level))
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
	for _, entry := range report.Catalogue() {
		words = append(words, string(entry.Code)+"=\t"+entry.Summary)
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
