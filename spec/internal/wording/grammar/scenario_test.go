package grammar_test

import (
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/wording/grammar"
)

func TestAsRequirement(t *testing.T) {
	for _, c := range [][2]string{
		{"WHEN it is hot THEN the pump SHALL stop", "When it is hot, the pump SHALL stop."},
		{"WHEN it is hot AND it is dry THEN the pump stops", "When it is hot and it is dry, the pump shall stop."},
		{"Given it is on, when it is hot, then the door is not locked.", "While it is on, when it is hot, the door shall not be locked."},
		{"GIVEN it is on THEN it does not ring AND the logs are kept", "While it is on, it shall not ring. While it is on, the logs shall be kept."},
		{"WHEN a THEN it SHALL go WHEN b THEN it SHALL stop", "When a, it SHALL go. When b, it SHALL stop."},
		{"WHEN a THEN all go. The lamp is lit.", "When a, all go. When a, The lamp shall be lit."},
		{"WHEN `x THEN y` runs THEN it SHALL go", "When `x THEN y` runs, it SHALL go."},
		{"If it is hot, then the pump shall stop.", "If it is hot, then the pump shall stop."},
		{"Users finish in a minute.", "Users finish in a minute."},
	} {
		if got := grammar.AsRequirement(c[0]); got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}
