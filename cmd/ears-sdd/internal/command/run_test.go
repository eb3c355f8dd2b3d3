package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// texts holds the files of a project by path.
type texts map[string]string

func (files texts) saveIn(t *testing.T, root string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

type outcome struct {
	exit     Exit
	out, err string
}

func runWith(input string, arguments ...string) outcome {
	var out, err strings.Builder
	exit := Run(arguments, Streams{In: strings.NewReader(input), Out: &out, Err: &err})
	return outcome{exit, out.String(), err.String()}
}
