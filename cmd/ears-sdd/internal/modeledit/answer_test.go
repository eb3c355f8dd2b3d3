package modeledit

import (
	"strings"
	"testing"
)

func TestOnlyALongAnswerSaysWhereToReadItAgain(t *testing.T) {
	for size, wanted := range map[int]bool{100: false, longAnswer: true} {
		answer := Answer{Conflicts: []Group{{Sides: []Side{{ID: "a:R-1", Text: strings.Repeat("x", size)}}}}}
		if said := strings.Contains(answer.Text(), "lint --all --verbose"); said != wanted {
			t.Errorf("with a sentence of %d bytes, the hint is there: %v", size, said)
		}
	}
}
