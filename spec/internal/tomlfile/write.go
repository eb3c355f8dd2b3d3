package tomlfile

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Quote returns text as a TOML string.
func Quote(text string) string {
	return `"` + visible.Line(strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)) + `"`
}

// QuoteKey returns a key as it must be written.
func QuoteKey(key string) string {
	if key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") == "" {
		return key
	}
	return Quote(key)
}

// QuoteAll returns texts as a TOML array.
func QuoteAll[Text ~string](texts []Text) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(string(text))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// Comment returns text as one line of comment.
func Comment(text string) string { return strings.TrimRight("# "+visible.Line(text), " ") + "\n" }

// CheckStrictly also refuses to extend an inline table, which our decoder allows and TOML does not.
func CheckStrictly(file *source.File) *source.Fault {
	if _, fault := Decode(file); fault != nil {
		return fault
	}
	inline := map[string]bool{}
	atTop := true
	for _, s := range statementsOf(file.Text) {
		atTop = atTop && !s.header
		switch first := s.path[0]; {
		case atTop:
			inline[first] = len(s.path) == 1
		case s.header && inline[first]:
			return &source.Fault{Message: "`" + first + "` is an inline table, which cannot be extended"}
		}
	}
	return nil
}
