package grammar

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestTagsFollowTheirPattern(t *testing.T) {
	pattern := regexp.MustCompile(`^/?\pL([\pL\d _.:|="'-]*[\pL\d"'])?( ?/)?$`)
	characters, random := []rune(`aé7 //_="'<,`), rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		inside := ""
		for range random.IntN(6) {
			inside += string(characters[random.IntN(len(characters))])
		}
		if got, want := isTag(inside), pattern.MatchString(inside); got != want {
			t.Fatalf("<%s>: got %v, want %v", inside, got, want)
		}
	}
}
