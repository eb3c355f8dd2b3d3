package english

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed words.txt
var wordLists string

// wordList is words.txt, ready for look-up.
type wordList struct {
	// foreignness is 1 for a common word of another language, and -1 for one of English.
	foreignness map[string]int
	// foreignShapes rules out most words more cheaply than a look-up does.
	foreignShapes [shapes]bool
	singulars     map[string]string
}

const shapes = 1 << 14

// shapeOf mixes a word's length, and its first, middle and last letters in either case.
func shapeOf(word string) uint16 {
	letter := func(at int) uint16 { return uint16(word[at] & 0x1f) }
	return (letter(0)<<9 ^ letter(len(word)/2)<<6 ^ letter(len(word)-1)<<2 ^ uint16(len(word)&7)) % shapes
}

var listed = sync.OnceValue(func() *wordList {
	list, section := &wordList{foreignness: map[string]int{}, singulars: map[string]string{}}, ""
	for line := range strings.Lines(wordLists) {
		if line[0] == '[' {
			section = strings.Trim(line, "[]\r\n")
		}
		if line[0] == '[' || line[0] == '#' {
			continue
		}
		for entry := range strings.FieldsSeq(line) {
			switch section {
			case "english":
				list.foreignness[entry] = -1
			case "foreign":
				list.foreignness[entry], list.foreignShapes[shapeOf(entry)] = 1, true
			case "not plural":
				list.singulars[entry] = entry
			case "plurals":
				plural, singular, _ := strings.Cut(entry, ":")
				list.singulars[plural] = singular
			}
		}
	}
	return list
})
