package spec_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/ears-sdd/ears-sdd/spec"
)

func TestDismissKeepsAFileAsItWasSaved(t *testing.T) {
	const path = ".specify/intentions.toml"
	const own = "# café\n[intentions.a]\nstatement='s'\nrationale  = 'r'"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(own + "\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]struct{ text, keptStart string }{
		"no last newline": {text: own},
		"CRLF":            {text: strings.ReplaceAll(own+"\n", "\n", "\r\n")},
		"BOM":             {text: "\ufeff" + own + "\n"},
		"UTF-16":          {text: utf16},
		"empty list":      {"dismiss = [] # none\n", "dismiss = ["},
		"inline, by id":   {"dismiss = [{ between = ['specs/f:FR-002', 'specs/f:FR-001'], reason = 'r' }]\n", "dismiss = [{"},
	} {
		t.Run(name, func(t *testing.T) {
			files := fstest.MapFS{
				"specs/f/spec.md": {Data: []byte("- FR-001: The bell shall ring.\n- FR-002: The bell shall not ring.\n")},
				path:              {Data: []byte(saved.text)},
			}
			const reason = "Two \"bells\",\nand a \\."
			edit, _, err := spec.Dismiss(files, "", []string{"FR-001", "FR-002"}, reason)
			if err != nil {
				t.Fatal(err)
			}
			if saved.keptStart == "" {
				saved.keptStart = saved.text
			}
			hasBareNewline := bytes.Count(edit.Content, []byte("\n")) > bytes.Count(edit.Content, []byte("\r\n"))
			if !bytes.HasPrefix(edit.Content, []byte(saved.keptStart)) || name == "CRLF" && hasBareNewline {
				t.Errorf("wrote %q", edit.Content)
			}
			files[path].Data = edit.Content
			got := spec.Load(files, spec.Options{All: true}).Dismissals()
			if len(got) != 1 || !got[0].Tied || got[0].Void != "" || got[0].Reason != reason {
				t.Errorf("%q reads as %+v", edit.Content, got)
			}
		})
	}
}
