//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The same scripts run against both programs, which keeps the stand-in true to the real one.
func TestSpecKitStandIn(t *testing.T) {
	runSpecKitScripts(t, func(env *testscript.Env) error {
		program, err := os.ReadFile(specifyStandIn)
		if err != nil {
			return err
		}
		env.Setenv("PATH", env.WorkDir+":"+env.Getenv("PATH"))
		return os.WriteFile(filepath.Join(env.WorkDir, "specify"), program, 0o777)
	})
}

func TestSpecKitReal(t *testing.T) {
	if _, err := exec.LookPath("specify"); err != nil {
		t.Skip("specify is not on PATH")
	}
	runSpecKitScripts(t, func(env *testscript.Env) error {
		env.Setenv("HOME", env.WorkDir)
		return nil
	})
}

func runSpecKitScripts(t *testing.T, setup func(*testscript.Env) error) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/speckit", Setup: setup,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "hook": hook},
	})
}

// hook runs what an installed command tells the agent to, and expects that to pass: [!] hook STEP
func hook(script *testscript.TestScript, stops bool, arguments []string) {
	var calls []string
	for line := range strings.Lines(script.ReadFile(".claude/skills/speckit-ears-sdd-" + arguments[0] + "/SKILL.md")) {
		if strings.HasPrefix(line, "ears-sdd ") {
			calls = append(calls, strings.TrimSpace(line))
		}
	}
	if len(calls) != 2 {
		script.Fatalf("the command runs %q, want a gate and a comparison", calls)
	}
	if err := script.Exec("sh", "-c", strings.Join(calls, " && ")); (err != nil) != stops {
		script.Fatalf("%q gives the error %v", calls, err)
	}
}
