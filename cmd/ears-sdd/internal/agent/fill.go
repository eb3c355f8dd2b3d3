package agent

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/modeledit"
	"github.com/ears-sdd/ears-sdd/spec"
)

const (
	// mostTries is how often one batch is sent before the run gives up.
	mostTries = 3
	// A prompt of the last round has about reviewBytes of clashes, and a group in it has at most reviewClashes.
	reviewBytes, reviewClashes = 40_000, 100
)

// Fill is a run of the whole loop.
type Fill struct {
	Root string
	// Product is the folder of the product to model, or "" for the project's top.
	Product string
	// Features and Limit are as for [Next].
	Features []string
	Limit    int
	// Ask sends a prompt to the coding agent. step says, for people, how far the run is.
	Ask func(step, prompt string) (answer string, err error)
}

// filler is a run with the project as it now stands.
type filler struct {
	Fill
	inventory *spec.Inventory
	batch     *Batch
	byID      map[string]*item
	// reviewed holds the clashes as they were before the last round.
	reviewed []group
}

// Run models what remains, and then has the clashes checked. What was accepted before an error stays written,
// and the summary says how the project stands either way. It is empty if the run could not start.
func (f Fill) Run() (summary string, err error) {
	run := &filler{Fill: f}
	if err := run.reload(); err != nil {
		return "", err
	}
	first := run.inventory
	for number := 1; err == nil && run.batch.Remaining > 0; number++ {
		if err = run.model(number); err != nil {
			err = fmt.Errorf("batch %d: %w", number, err)
		}
	}
	if err == nil {
		if err = run.review(); err != nil {
			err = fmt.Errorf("checking the conflicts: %w", err)
		}
	}
	return run.summary(first, err == nil), err
}

func (run *filler) reload() error {
	inventories, err := spec.TakeInventories(os.DirFS(run.Root), run.Root)
	if err != nil {
		return err
	}
	own := slices.IndexFunc(inventories, func(inventory *spec.Inventory) bool { return inventory.Product == run.Product })
	if own < 0 {
		return errors.New("the product's specifications vanished during the run")
	}
	inventory := inventories[own]
	batch, err := Next(inventory, run.Features, run.Limit)
	if err != nil {
		return err
	}
	run.inventory, run.batch, run.byID = inventory, batch, map[string]*item{}
	for _, it := range inventory.Items {
		run.byID[it.ID] = it
	}
	return nil
}

func (run *filler) isChosen(id string) bool {
	return run.byID[id] != nil && run.batch.isChosen(run.byID[id])
}

// model is done when fewer sentences remain, so the loop ends. Any that were passed over lead the next batch.
func (run *filler) model(number int) error {
	before := run.batch
	step := fmt.Sprintf("batch %d, %d of %d modelled", number, before.Total-before.Remaining, before.Total)
	return run.converse(step, modelTask, before.Text(), func() bool { return run.batch.Remaining < before.Remaining })
}

// converse asks until an answer is accepted and has done its work.
func (run *filler) converse(step, task, material string, isDone func() bool) error {
	var rejection string
	var failure error
	asked := run.inventory
	for try := 1; try <= mostTries; try++ {
		shown := step
		if try > 1 {
			shown = fmt.Sprintf("%s, try %d of %d", step, try, mostTries)
		}
		said, err := run.Ask(shown, prompt(task, material, rejection))
		if err != nil {
			return err
		}
		lines := extractLines(said)
		var answer modeledit.Answer
		if lines != nil {
			if err := run.refuseOutdated(asked, material); err != nil {
				return err
			}
			if answer, err = modeledit.Add(run.Root, []byte(strings.Join(lines, "\n")+"\n")); err != nil {
				return err
			}
		}
		// An agent with tools may have written entries itself.
		if err := run.reload(); err != nil {
			return err
		}
		switch {
		case len(answer.Faults) > 0:
			rejection, failure = refusal(lines, answer), refusedError(lines, answer)
		case isDone():
			return nil
		default:
			rejection = noProgress
			failure = fmt.Errorf("no progress: in %d tries, the command modelled none of the sentences%s",
				mostTries, quoteLastWords(said))
		}
	}
	return failure
}

// refuseOutdated fails if an id in the material now stands for another sentence than it did. A command takes minutes,
// and its reading of the old sentence would be stamped as that of the new.
func (run *filler) refuseOutdated(asked *spec.Inventory, material string) error {
	if err := run.reload(); err != nil {
		return err
	}
	for _, then := range asked.Items {
		now := run.byID[then.ID]
		if (now == nil || now.Text != then.Text) && strings.Contains(material, then.ShortID) {
			return fmt.Errorf("%s was reworded, renumbered or removed while the command ran, "+
				"so its answer was not written", then.ID)
		}
	}
	return nil
}

func refusedError(lines []string, answer modeledit.Answer) error {
	fault := answer.Faults[0]
	message := fmt.Sprintf("no answer was accepted in %d tries; the last was refused: %s", mostTries, fault.Message)
	if fault.Line > 0 && fault.Line <= len(lines) {
		sent := lines[fault.Line-1]
		message += ", in " + strings.ToValidUTF8(sent[:min(len(sent), lastWordsBytes)], "")
	}
	if more := len(answer.Faults) - 1; more > 0 {
		message += fmt.Sprintf(" (and %d more)", more)
	}
	return errors.New(message)
}

// review has each clash checked once. The project is checked again for each prompt, or a correction
// could be made from an entry that an earlier one replaced. Clashes that corrections cause are left to the person.
func (run *filler) review() error {
	groups, _ := check(run.Root, run.isChosen)
	run.reviewed = groups
	waiting := map[string]bool{}
	for _, c := range slices.Concat(groups...) {
		waiting[c.key()] = true
	}
	for all := len(waiting); len(waiting) > 0; {
		step := fmt.Sprintf("last round, %d of %d clashes checked", all-len(waiting), all)
		material := run.takeForReview(groups, waiting)
		if material == "" {
			break
		}
		if err := run.converse(step, reviewTask, material, func() bool { return true }); err != nil {
			return err
		}
		if len(waiting) > 0 {
			groups, _ = check(run.Root, run.isChosen)
		}
	}
	return nil
}

// takeForReview returns the text of as many waiting clashes as one prompt takes, and ends their waiting.
func (run *filler) takeForReview(groups []group, waiting map[string]bool) string {
	var text strings.Builder
	var taken group
	for _, g := range groups {
		left := slices.DeleteFunc(slices.Clone(g), func(c clash) bool { return !waiting[c.key()] })
		for part := range slices.Chunk(left, reviewClashes) {
			if text.Len() < reviewBytes {
				text.WriteString(part.text(run.byID))
				taken = append(taken, part...)
			}
		}
	}
	if taken == nil {
		return ""
	}
	for _, c := range taken {
		delete(waiting, c.key())
	}
	return joinSections([]section{assumptionsOf(run.inventory)}) + text.String()
}
