package doorstop

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record/recordtest"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

var project = map[string]string{
	"r/.doorstop.yml":     "settings:\n  prefix: REQ\nattributes:\n  defaults: !include other.yml\n",
	"r/REQ001.yml":        "level: 1.2\nheader: Hum\ntext: |\n  It **shall**\n  hum.\nlinks:\n- SYS001: null\n",
	"r/more/REQ002.yml":   "level: 1.1\ntext: It shall stop.\n",
	"r/REQ003.yml":        "active: false\ntext: It shall run.\n",
	"r/REQ004.yml":        "level: 1.0\nnormative: no\ntext: Pumps\n",
	"r/REQ005.yml":        "status: withdrawn\ntext: It shall leak.\n",
	"r/README.md":         "- X-1: It shall be plain.\n",
	"r/low/.doorstop.yml": "settings:\n  prefix: LOW\n  sep: '-'\n  parent: REQ\n  itemformat: markdown\n",
	"r/low/LOW-seal.md":   "---\nlevel: 1\n---\n\n# Seal\n\nIt shall seal:\n\n- oil\n- water\n",
	"r/low/LOW-002.md":    "---\nactive: false\n---\nIt shall run.\n",
}

func treeOf(files map[string]string) source.Tree {
	disk := fstest.MapFS{}
	for name, text := range files {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source.Tree{FS: disk}
}

func TestParentAndChild(t *testing.T) {
	parent, child := Read(treeOf(project), "r/.doorstop.yml"), Read(treeOf(project), "r/low/.doorstop.yml")
	recordtest.Expect(t, parent, "REQ002: It shall stop.\nREQ001: It shall hum.\nretired REQ005")
	recordtest.Expect(t, child, "LOW-seal: It shall seal: oil; water")
	r := parent.Requirements[1]
	headings, _ := parent.Outline.Above(r.Start)
	at := parent.File.Locate(r.Start, r.End)
	if got := fmt.Sprintf("%s:%d:%d %v", at.Path, at.Line, at.Column, headings); got != "r/REQ001.yml:4:3 [Pumps]" {
		t.Errorf("REQ001 is at %s", got)
	}
	if whole := NewDocuments(treeOf(project)).Of("r/README.md"); whole != "" {
		t.Errorf("a README is an item of %s", whole)
	}
}

func TestAFaultyItemCostsOnlyItself(t *testing.T) {
	doubling := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		doubling += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for _, c := range []struct{ name, text, want string }{
		{"R2.yml", "level: 1\ntext: a: b\n", "2:1: the YAML cannot be read…"},
		{"R2.yml", "text: a\ntext: b\n", "2:1: the YAML cannot be read…"},
		{"R2.yml", "text: [a]\n", "1:7: `text` is not a string…"},
		{"R2.yml", doubling, "12:6: with its aliases written out…"},
		{"R2.yml", "a: &a [*a]\n", "1:4: with its aliases written out…"},
		{"R2.yml", strings.Repeat("#", mostBytes+1), "1:1: the YAML is larger…"},
		{"R2.md", "---\nlevel: 1\n", "1:1: the front matter is never closed…"},
	} {
		files := map[string]string{ConfigName: "settings: {prefix: R}", "R1.yml": "text: It shall hum.", c.name: c.text}
		recordtest.Expect(t, Read(treeOf(files), ConfigName), "R1: It shall hum.\n"+c.name+":"+c.want)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range project {
		f.Add(project["r/.doorstop.yml"], text)
	}
	f.Fuzz(func(t *testing.T, config, item string) {
		files := map[string]string{ConfigName: config, "REQ1.yml": item, "REQ2.md": item}
		recordtest.Sound(t, Read(treeOf(files), ConfigName))
	})
}
