package source_test

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func TestOnlyAStarReachesAcrossFolders(t *testing.T) {
	for _, c := range []struct {
		glob           source.Pattern
		name           string
		within, across bool
	}{
		{"*.py", "a.py", true, true},
		{"*.py", "a/b.py", false, true},
		{"a/**/b/*.py", "a/b/c/d.py", false, true},
		{"{**/a,b/**}", "a", true, true},
		{"{**/a,b/**}", "b", true, true},
		{"a**/b", "ab", false, false},
		{"a?b", "a/b", false, false},
		{"a[!x]b", "a/b", false, false},
		{"a[!-x]b", "a.b", true, true},
		{"a[?]b", "a?b", true, true},
	} {
		within, across := c.glob.Matches(c.name, source.WithinFolder), c.glob.Matches(c.name, source.AcrossFolders)
		if within != c.within || across != c.across {
			t.Errorf("%s on %s: %v within a folder and %v across", c.glob, c.name, within, across)
		}
	}
}

func TestGlobsThatWouldNeverEndAreRefused(t *testing.T) {
	for piece, refused := range map[string]bool{
		"{a,b}": false, "**/": false, "{a,aa}": true, "{,}": true, "*{a,b}": true, "{c{a},ca}": true, "**/a/": true,
	} {
		if _, err := source.NewPattern(strings.Repeat(piece, 40) + "x"); (err != nil) != refused {
			t.Errorf("%s: got %v", piece, err)
		}
	}
}

func TestManyDistinctAlternativesAreAccepted(t *testing.T) {
	pattern, err := source.NewPattern("**/{src,app,lib}/**/{gen,generated,vendor,third_party,mocks,fixtures}/**/" +
		"*{_pb,_gen,_mock,_string,.pb,.g}.{c,cc,cpp,cs,go,java,js,jsx,kt,php,ps1,py,rb,rs,ts,tsx}")
	if err != nil || !pattern.Matches("src/a/gen/b/c_pb.go", source.AcrossFolders) {
		t.Errorf("got %v, or no match", err)
	}
}
