package setup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
)

// addingMark is there until the last of Spec Kit's files is, since a part of them passes for the whole.
const addingMark = settingsFolder + "/.ears-sdd-adding-spec-kit"

func (in *initializer) joinSpecKit(chosen gate) error {
	if !in.site.usesSpecKit() && in.Integration == "" {
		return nil
	}
	// specify would follow a link that we do not.
	if _, err := in.root.Stat(extensionsFolder); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot register the Spec Kit extension: %w", err)
	}
	unlock, err := disk.Open(in.site.Root).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	installed, err := findExtension(in.root.FS())
	switch {
	case err != nil:
		return err
	case installed != nil:
		in.say("Kept existing " + installed.folder())
	case !hasSpecify():
		in.say("Skipped the Spec Kit extension: `specify` is not on PATH. Run init again once it is.")
		return nil
	default:
		if installed, err = in.install(chosen); err != nil {
			return err
		}
	}
	if installed.id != extensionID {
		return nil
	}
	return in.maintain(installed)
}

func hasSpecify() bool {
	_, err := exec.LookPath("specify")
	return err == nil
}

func (in *initializer) install(chosen gate) (*extension, error) {
	isHalfAdded := in.site.has(addingMark)
	if isHalfAdded && in.Integration == "" {
		return nil, errors.New("an earlier init added only a part of Spec Kit; run it again with its --integration")
	}
	if isHalfAdded || !in.site.usesSpecKit() {
		if err := withScratch(in.addSpecKit); err != nil {
			return nil, err
		}
	}
	if err := in.register(in.site.Root, extensionFiles(chosen, in.site.gatesInUse())); err != nil {
		return nil, err
	}
	installed, err := findExtension(in.root.FS())
	if err == nil && installed == nil {
		err = errors.New("`specify extension add` succeeded, but " + registryPath + " does not list " + extensionID)
	}
	return installed, err
}

// register adds the extension to the Spec Kit project in a folder. Whatever our own project has of
// the extension's files takes the place of the fresh ones, since it may have been edited.
func (in *initializer) register(folder string, fresh []file) error {
	return withScratch(func(scratch *os.Root) error {
		present, err := filesUnder(in.root, ownFolder, renderedName)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		present = slices.DeleteFunc(present, func(f file) bool { return f.isCutFrom(fresh) })
		for _, f := range append(present, fresh...) {
			f.path = strings.TrimPrefix(f.path, ownFolder+"/")
			if _, err := f.createIn(scratch); err != nil {
				return err
			}
		}
		// Only --dev installs from a folder.
		priority := strconv.FormatUint(uint64(in.Priority), 10)
		add := func() error {
			return in.specify(folder, "extension", "add", scratch.Name(), "--dev", "--priority", priority)
		}
		// These two also hold the user's other extensions.
		return disk.Guard(filepath.Join(folder, hooksPath), func() error {
			return disk.Guard(filepath.Join(folder, registryPath), add)
		})
	})
}

// isCutFrom reports whether a file of the extension is only the start of a fresh one, as a failed specify leaves it.
func (f file) isCutFrom(fresh []file) bool {
	return slices.ContainsFunc(fresh, func(whole file) bool {
		return f.path == ownFolder+"/"+whole.path && strings.HasPrefix(whole.content, f.content)
	})
}

// filesUnder reads every file below a folder, but for those in folders with the skipped name.
func filesUnder(root *os.Root, folder, skipped string) (files []file, err error) {
	err = fs.WalkDir(root.FS(), folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == skipped:
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		info, err := root.Stat(name)
		if err != nil {
			return err
		}
		content, err := root.ReadFile(name)
		files = append(files, file{path: name, content: string(content), executable: info.Mode()&0o100 != 0})
		return err
	})
	return files, err
}

// addSpecKit runs `specify init` away from the project, where it would overwrite files, and copies what is missing.
func (in *initializer) addSpecKit(scratch *os.Root) error {
	err := in.specify(scratch.Name(),
		"init", ".", "--integration", in.Integration, "--script", "py", "--ignore-agent-tools", "--force")
	if err != nil {
		return err
	}
	files, err := filesUnder(scratch, ".", ".git")
	if err != nil {
		return err
	}
	if _, err := (file{path: addingMark}).createIn(in.root); err != nil {
		return fmt.Errorf("cannot add Spec Kit: %w", err)
	}
	for _, f := range files {
		if _, err := in.create(f); err != nil {
			return err
		}
	}
	return in.root.Remove(addingMark)
}

func (in *initializer) specify(folder string, arguments ...string) error {
	in.say("> specify " + strings.Join(arguments, " "))
	process := exec.Command("specify", arguments...)
	// These would send specify to another project than the one in its folder.
	process.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(setting), "=")
		return slices.Contains([]string{"SPECIFY_INIT_DIR", "SPECIFY_FEATURE_DIRECTORY", "SPECIFY_FEATURE", "PWD"}, name)
	})
	var output bytes.Buffer
	process.Dir, process.Stdout, process.Stderr = folder, &output, &output
	// It must be gone before its scratch folder is removed. Both calls fail only when it is.
	release, err := interrupt.Undoing(process.Start, func() { _ = process.Process.Kill(); _, _ = process.Process.Wait() })
	if err == nil {
		err = process.Wait()
		release()
	}
	if err == nil {
		return nil
	}
	causes := []error{fmt.Errorf("`specify %s` failed: %w; run init again once that is mended", arguments[0], err)}
	for line := range strings.Lines(output.String()) {
		causes = append(causes, errors.New("specify: "+strings.TrimRight(line, "\r\n")))
	}
	return errors.Join(causes...)
}

func withScratch(use func(*os.Root) error) error {
	var folder string
	create := func() (err error) {
		folder, err = os.MkdirTemp("", "ears-sdd-")
		return err
	}
	release, err := interrupt.Undoing(create, func() { _ = os.RemoveAll(folder) }) // nobody is left to tell
	if err != nil {
		return err
	}
	defer release()
	scratch, err := os.OpenRoot(folder)
	if err == nil {
		err = cmp.Or(use(scratch), scratch.Close())
	}
	return cmp.Or(err, os.RemoveAll(folder))
}
