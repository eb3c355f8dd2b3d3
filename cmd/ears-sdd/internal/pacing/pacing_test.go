package pacing

import "testing"

func TestSpareRoomIsBounded(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 300, 100: 300, 200: 200, 400: 100, 8000: 100} {
		if got := percentFor(megabytes << 20); got != want {
			t.Errorf("%d MB live: %d%%, want %d%%", megabytes, got, want)
		}
	}
}
