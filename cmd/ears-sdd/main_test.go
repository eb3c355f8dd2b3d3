package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const specifyStandIn = "testdata/speckit/specify.sh"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ears-sdd": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			standIn, err := filepath.Abs(specifyStandIn)
			if err != nil {
				return err
			}
			env.Setenv("SPECIFY_STAND_IN", standIn)
			return os.CopyFS(filepath.Join(env.WorkDir, "door"), os.DirFS("../../docs/examples/door"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs ears-sdd and checks its exit code: exits CODE ARGUMENT...
func exits(script *testscript.TestScript, _ bool, arguments []string) {
	got := "exit status 0"
	if err := script.Exec("ears-sdd", arguments[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+arguments[0] {
		script.Fatalf("%s, want %s", got, arguments[0])
	}
}
