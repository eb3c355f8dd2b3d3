package prover

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestEachMutantLetsALiarWin compiles the verifier with one check taken out, and
// expects the test that guards that check to see a lie accepted.
func TestEachMutantLetsALiarWin(t *testing.T) {
	t.Parallel()
	for name, mutant := range map[string]struct{ file, original, mutated, guard string }{
		"no leaf checks":        {"walk.go", "w.fail(ErrLeaf)", "", "AdaptiveLiarGetsAsFarAsALeaf"},
		"no convergence claims": {"statement.go", "o.Statement.assertEmpty(changed)", "", "LoopStoppedEarly"},
		"no determinacy claims": {
			"determined.go", "s.assertEmpty(c.Exists(rest.Not(), one).Not())", "", "FalselyDetermined",
		},
		"each variable determined alone": {"determined.go", "rest = c.Exists(rest, one)", "", "DetermineEachOther"},
		"no check of a mean":             {"walk.go", "w.checkGate(chain, mean, mean)", "", "FalseExists"},
		"only a gate's first claim":      {"walk.go", "claims = box.claims\n", "claims = box.claims[:1]\n", "FalseClaimBehindATrueOne"},
		"one challenge for all rounds":   {"verifier.go", "challenge, err = v.Field.Draw(v.Random)", "challenge = point[0]", "LiarThatRemembers"},
	} {
		t.Run(name, func(t *testing.T) {
			path, _ := filepath.Abs(filepath.Join("../internal/protocol", mutant.file))
			source, err := os.ReadFile(path)
			if err != nil || strings.Count(string(source), mutant.original) != 1 {
				t.Fatalf("%s should hold %q once: %v", mutant.file, mutant.original, err)
			}
			mutated, overlay := filepath.Join(t.TempDir(), mutant.file), filepath.Join(t.TempDir(), "overlay.json")
			replacements, _ := json.Marshal(map[string]map[string]string{"Replace": {path: mutated}})
			for file, text := range map[string]string{mutated: strings.Replace(string(source), mutant.original, mutant.mutated, 1), overlay: string(replacements)} {
				if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			output, _ := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", overlay, "-run", mutant.guard, ".").CombinedOutput()
			if !strings.Contains(string(output), "accepted a lie") {
				t.Errorf("no liar won:\n%s", output)
			}
		})
	}
}
