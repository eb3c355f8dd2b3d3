package gate

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestANumberCoversItsRequirementsCriteria(t *testing.T) {
	ids := []string{"1.1", "1.2", "2.1", "2.2", "3.1", "10.1", "11.1"}
	for _, c := range []struct{ line, covered, faulty string }{
		{"_Requirements: 1_", "1.1 1.2", ""},
		{"_Requirements: 10_\r\n", "10.1", ""},
		{"_Requirements: 11, 2.1_", "11.1 2.1", ""},
		{"**Requirements:** 2.1, 3 (all of it), and 10.", "10.1 2.1 3.1", ""},
		{"- [ ] 2. Meet requirement 3 in 2 steps", "3.1", ""},
		{"_Requirements: Requirement 3, Requirement 10_", "10.1 3.1", ""},
		{"_Requirements: 1-3_", "1.1 1.2 2.1 2.2 3.1", ""},
		{"_Requirements: 1.1-2_", "", ""},
		{"_Requirements: 3 to 1_", "1.1 1.2 3.1", "3 to 1"},
		{"_Requirements: 9, 99999999999999999999_", "", "9 99999999999999999999"},
		{"- [ ] 1. Parse requirements in 2 formats", "", ""},
		{"- [ ] 1. Meet the requirements 100%, by requirement 2a", "", ""},
		{"```\n_Requirements: 1_\n```", "", ""},
	} {
		tasks := ReadTasks(c.line, ids)
		var faulty []string
		for _, reference := range append(tasks.Unknown, tasks.Backwards...) {
			faulty = append(faulty, c.line[reference.Start:reference.End])
		}
		covered := strings.Join(slices.Sorted(maps.Keys(tasks.Covered)), " ")
		if covered != c.covered || strings.Join(faulty, " ") != c.faulty {
			t.Errorf("%q covers %q and has the faults %q, want %q and %q", c.line, covered, faulty, c.covered, c.faulty)
		}
	}
}
