package source

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode reads UTF-8 with or without a byte order mark, or UTF-16 with one.
// Anything else is a fault: a guessed encoding could change a name in silence.
func Decode(path string, data []byte) (*File, *Fault) {
	text := toText(data)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	file := &File{Path: path, Text: text}
	refuse := func(offset int, cause string) (*File, *Fault) {
		at := file.Locate(offset, offset)
		at.LineText = ""
		message := "the file's encoding is not supported: " + cause + "; save it as UTF-8"
		return nil, &Fault{At: at, Message: message, Text: strings.ReplaceAll(text, "\x00", "")}
	}
	if offset := strings.IndexByte(text, 0); offset >= 0 {
		return refuse(offset, "it holds a NUL, as UTF-32, binary files and UTF-16 without a byte order mark do")
	}
	if !utf8.ValidString(text) {
		offset := firstInvalid(text)
		return refuse(offset, fmt.Sprintf("byte 0x%02X is not valid UTF-8, so it may be Latin-1 or Windows-1252",
			text[offset]))
	}
	// A U+FFFD that the author wrote turns back into the same bytes.
	if offset := strings.Index(text, "\ufffd"); offset >= 0 && !bytes.Equal(toBytes(toText(data), data), data) {
		return refuse(offset, "it is not valid UTF-16")
	}
	return file, nil
}

// toText cannot fail: it leaves invalid UTF-8 as it is, and gives U+FFFD for invalid UTF-16.
func toText(data []byte) string {
	if len(data) > 0 && data[0] < utf8.RuneSelf { // no byte order mark starts so
		return string(data)
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(text)
}

// toBytes writes text under the byte order mark that the original has. UTF-16 can hold any text.
func toBytes(text string, original []byte) []byte {
	var data []byte
	switch {
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		data, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	case bytes.HasPrefix(original, []byte("\ufeff")):
		data = []byte("\ufeff" + text)
	default:
		data = []byte(text)
	}
	return data
}

func firstInvalid(text string) int {
	for offset, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[offset:], string(utf8.RuneError)) {
			return offset
		}
	}
	return 0
}
