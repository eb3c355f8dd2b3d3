package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/git"
)

// hookRunner returns the git hook that runs the gate, or "". The paths in a hook are those of files.
func (s Site) hookRunner(files fs.FS) string {
	repository := git.Locate(s.Root)
	if repository == nil {
		return ""
	}
	folder := hooksFolder(repository)
	for _, name := range []string{"pre-commit", "pre-push"} {
		hook := filepath.Join(folder, name)
		if !isExecutable(hook) {
			continue
		}
		// Husky's hooks only start the scripts of the same names, one folder up.
		if strings.HasSuffix(filepath.ToSlash(folder), "/.husky/_") {
			hook = filepath.Join(filepath.Dir(folder), name)
		}
		if !callsGate(files, readScript(os.DirFS(filepath.Dir(hook)), name)) {
			continue
		}
		if relative, err := filepath.Rel(repository.Top, hook); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
		return hook
	}
	return ""
}

// hooksFolder asks git, since any of its configuration files may set core.hooksPath. Without git, it is the usual one.
func hooksFolder(repository *git.Repository) string {
	answer, err := repository.Output(repository.Top, "rev-parse", "--git-path", "hooks")
	if err != nil {
		return filepath.Join(repository.Common, "hooks")
	}
	folder := strings.TrimSuffix(answer, "\n")
	if filepath.IsAbs(folder) {
		return filepath.Clean(folder)
	}
	return filepath.Join(repository.Top, folder)
}

// isExecutable reports whether git would run the file as a hook.
func isExecutable(name string) bool {
	info, err := os.Stat(name)
	return err == nil && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0)
}
