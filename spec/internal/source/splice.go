package source

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// Change puts Text in place of the bytes from Start to End of a [File]'s text.
type Change struct {
	Start, End int
	Text       string
}

// Splice returns a file's bytes after some changes that do not overlap. All else keeps
// its bytes, and new text takes the file's own encoding and line ends. A missing file counts as empty.
func (t Tree) Splice(name string, changes []Change) ([]byte, error) {
	data, err := t.readRegular(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New(unreadable(name, err).Message)
	}
	return toBytes(splice(toText(data), changes), data), nil
}

func firstLineEnd(text string) string {
	switch first := strings.IndexAny(text, "\r\n"); {
	case first < 0:
		return "\n"
	case strings.HasPrefix(text[first:], "\r\n"):
		return "\r\n"
	default:
		return text[first : first+1]
	}
}

func splice(text string, changes []Change) string {
	lineEnd := firstLineEnd(text)
	// Offsets count each line end as one byte.
	raw, offset := 0, 0
	advance := func(to int) string {
		from := raw
		for ; offset < to && raw < len(text); offset++ {
			if strings.HasPrefix(text[raw:], "\r\n") {
				raw++
			}
			raw++
		}
		return text[from:raw]
	}
	var spliced strings.Builder
	byStart := func(a, b Change) int { return cmp.Compare(a.Start, b.Start) }
	for _, change := range slices.SortedStableFunc(slices.Values(changes), byStart) {
		spliced.WriteString(advance(change.Start))
		spliced.WriteString(strings.ReplaceAll(change.Text, "\n", lineEnd))
		advance(change.End)
	}
	return spliced.String() + text[raw:]
}
