package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Spec Kit's variables for a project of a monorepo, and for a feature within it.
const (
	projectVariable = "SPECIFY_INIT_DIR"
	featureVariable = "SPECIFY_FEATURE_DIRECTORY"
)

// environmentRoot falls back on no other project, as in Spec Kit, so that a typing error never picks one.
func environmentRoot() (string, error) {
	const remedy = "correct or unset it, or give --project"
	named := os.Getenv(projectVariable)
	root, err := realPath(named)
	if err != nil {
		root = enteredFolder(named)
	}
	if !isFolder(root) {
		return "", fmt.Errorf("%s names %s, which is not a folder; %s", projectVariable, named, remedy)
	}
	if !isFolder(filepath.Join(root, ".specify")) {
		return "", fmt.Errorf("%s names %s, which has no .specify folder; %s", projectVariable, named, remedy)
	}
	return root, nil
}

// enteredFolder returns the folder at or above the working one whose path ends in a relative name, or "".
// The name means that folder to a shell that has since changed into it.
func enteredFolder(name string) string {
	working, err := realPath(".")
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	for folder := working; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if strings.HasSuffix(folder, string(filepath.Separator)+filepath.Clean(name)) {
			return folder
		}
	}
	return ""
}

// environmentFeature is "" where the variables describe another project than that at root.
func environmentFeature(root string) string {
	if os.Getenv(projectVariable) != "" {
		if named, err := environmentRoot(); err == nil && named != root {
			return ""
		}
	}
	return os.Getenv(featureVariable)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
