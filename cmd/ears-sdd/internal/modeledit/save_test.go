package modeledit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec"
)

func TestSaveWritesAllOrNone(t *testing.T) {
	for name, last := range map[string]string{"cannot be staged": "missing/model.toml", "is a folder": "folder"} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			old := filepath.Join(root, "old.toml")
			if err := os.WriteFile(old, []byte("old"), 0o600); err != nil {
				t.Fatal(err)
			}
			if err := os.Mkdir(filepath.Join(root, "folder"), 0o700); err != nil {
				t.Fatal(err)
			}
			edits := []spec.Edit{{Path: "old.toml", Content: []byte("changed")}, {Path: "new.toml"}, {Path: last}}
			if Save(root, edits) == nil {
				t.Fatal("no error")
			}
			content, _ := os.ReadFile(old)
			left, _ := os.ReadDir(root)
			if string(content) != "old" || len(left) != 2 {
				t.Errorf("old.toml holds %q, beside %v", content, left)
			}
		})
	}
}
