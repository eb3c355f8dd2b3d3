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
	singulars   map[string]string
}

var listed = sync.OnceValue(func() wordList {
	list, section := wordList{map[string]int{}, map[string]string{}}, ""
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
				list.foreignness[entry] = 1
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
