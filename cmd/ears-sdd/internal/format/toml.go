package format

import "strings"

var tomlEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// tomlString leaves control characters to Plain.
func tomlString(text string) string { return `"` + tomlEscapes.Replace(text) + `"` }

func tomlList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = tomlString(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
