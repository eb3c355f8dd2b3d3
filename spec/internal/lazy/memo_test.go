package lazy

import (
	"strconv"
	"sync"
	"testing"
)

func TestAMemoComputesATextOnce(t *testing.T) {
	calls := 0
	length := Memo(64, func(text string) int { calls++; return len(text) })
	if got := length("door") + length("door"); got != 8 || calls != 1 {
		t.Errorf("got %d in %d calls, want 8 in 1", got, calls)
	}
}

func TestACrowdedMemoStaysRight(t *testing.T) {
	doubled := Memo(3, func(text string) string { return text + text })
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for i := range 2000 {
				text := strconv.Itoa(i % 50)
				if got := doubled(text); got != text+text {
					t.Errorf("got %q for %q", got, text)
				}
			}
		})
	}
	workers.Wait()
}
