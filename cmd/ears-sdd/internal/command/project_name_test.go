package command

import (
	"os"
	"path/filepath"
	"testing"
)

func TestProjectNameComesFromFilesAndNeverTheFolder(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"package.json", `{"name": "@acme/bikes"}`, "@acme/bikes"},
		{"package.json", `{"name": 3`, ""},
		{"pyproject.toml", "[project]\nname = \"bikes\"\n", "bikes"},
		{"Cargo.toml", "[package]\nname = \"bikes\"\n", "bikes"},
		{"go.mod", "module example.com/acme/bikes/v2\r\n\r\ngo 1.26\r\n", "bikes"},
		{"go.mod", "module bikes\n", "bikes"},
		{"README.md", "\ufeff# City bikes [![badge](b)](c)\r\n", "City bikes"},
		{"README.md", "```sh\n# install it\n```\n", ""},
		{".specify/memory/constitution.md", "<!-- v2 -->\n# City bikes Constitution\n", "City bikes"},
		{".specify/memory/constitution.md", "# [PROJECT_NAME] Constitution\n", ""},
		{"notes.md", "# Notes\n", ""},
	} {
		root := t.TempDir()
		if err := os.MkdirAll(filepath.Join(root, filepath.Dir(test.file)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, test.file), []byte(test.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := projectName(root); got != test.want {
			t.Errorf("%s with %q names the project %q, want %q", test.file, test.text, got, test.want)
		}
	}
}
