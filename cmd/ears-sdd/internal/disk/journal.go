package disk

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
)

// journalName is a file at the root that exists only between the first and the last rename of an edit.
// Half an edit can lose an entry that was moving between two files, and SIGKILL cannot be postponed.
const journalName = temporaryPrefix + "unfinished" + temporarySuffix

// step is a rename that the journal lists. Before and After are digests, and Before is "" for a new file.
type step struct {
	Name      string `json:"name"`
	Temporary string `json:"temporary"`
	Before    string `json:"before"`
	After     string `json:"after"`
}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// withJournal runs commit, with signals postponed, so that the next holder of the lock can finish it.
func (p *Project) withJournal(files []replacement, commit func() error) error {
	steps := make([]step, len(files))
	for i, file := range files {
		steps[i] = step{Name: p.NameOf(file.name), Temporary: filepath.Base(file.temporary), After: digest(file.content)}
		if file.existed {
			steps[i].Before = digest(file.previous)
		}
	}
	text, err := json.Marshal(steps)
	if err != nil {
		return err
	}
	name := p.pathOf(journalName)
	journal, err := stage(name, p.ownPrefix(), ordinaryMode, Text(text))
	if errors.Is(err, fs.ErrPermission) {
		return interrupt.Postpone(commit) // the user may change the models, and not the root
	}
	if err != nil {
		return cannotWrite(name, err)
	}
	defer journal.discard()
	return interrupt.Postpone(func() error {
		if err := journal.commit(); err != nil {
			return cannotWrite(name, err)
		}
		err := commit()
		_ = os.Remove(name) // if it stays, the next command finds nothing left to do
		return err
	})
}

// HasUnfinishedEdit reports whether some files of an edit may be written, and others not.
func (p *Project) HasUnfinishedEdit() bool {
	info, err := os.Lstat(p.pathOf(journalName))
	return err == nil && info.Mode().IsRegular()
}

// finishKilledEdit returns an error if it had anything to write, since the user has yet to hear of that.
func (p *Project) finishKilledEdit() error {
	if !p.HasUnfinishedEdit() {
		return nil
	}
	// The journal may have come with a clone, and must reach nothing outside the project.
	root, err := os.OpenRoot(p.root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	var steps []step
	text, err := root.ReadFile(journalName)
	err = cmp.Or(err, json.Unmarshal(text, &steps))
	if err != nil || slices.ContainsFunc(steps, func(s step) bool { return !isOfEdit(s.Temporary) }) {
		return fmt.Errorf("%s should list an edit that was cut short, and cannot be read; remove it", journalName)
	}
	var written, waiting []step
	canFinish := true
	for _, s := range steps {
		if now := digestIn(root, s.Name); now == s.After {
			written = append(written, s)
		} else {
			waiting = append(waiting, s)
			canFinish = canFinish && now == s.Before && digestIn(root, s.staged()) == s.After
		}
	}
	switch {
	case written == nil || waiting == nil:
		for _, s := range waiting {
			_ = root.Remove(s.staged()) // litter at worst
		}
		return root.Remove(journalName)
	case !canFinish:
		return fmt.Errorf("an earlier command was killed when it had written %s but not %s, and files have changed "+
			"since; nothing was written now. Check those files, and remove %s",
			namesOf(written), namesOf(waiting), journalName)
	}
	return interrupt.Postpone(func() error {
		for _, s := range waiting {
			if err := root.Rename(s.staged(), s.Name); err != nil {
				return cannotWrite(s.Name, err)
			}
		}
		return errors.Join(root.Remove(journalName), fmt.Errorf("an earlier command was killed when it had written %s, "+
			"so its change to %s was written now, and nothing else; run this command again",
			namesOf(written), namesOf(waiting)))
	})
}

func (s step) staged() string { return path.Join(path.Dir(s.Name), s.Temporary) }

// digestIn returns "" for what is no readable file.
func digestIn(root *os.Root, name string) string {
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	content, err := root.ReadFile(name)
	if err != nil {
		return ""
	}
	return digest(content)
}

func namesOf(steps []step) string {
	names := make([]string, len(steps))
	for i, s := range steps {
		names[i] = s.Name
	}
	return strings.Join(names, ", ")
}
