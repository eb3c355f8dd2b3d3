package reqif

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record/recordtest"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func plain(name, text string) string {
	return fmt.Sprintf(`<ATTRIBUTE-VALUE-STRING THE-VALUE="%s"><DEFINITION><R>%s</R></DEFINITION></ATTRIBUTE-VALUE-STRING>`, text, name)
}

func rich(name, text string) string {
	return fmt.Sprintf("<ATTRIBUTE-VALUE-XHTML><DEFINITION><R>%s</R></DEFINITION><THE-VALUE><x:div>%s</x:div></THE-VALUE>"+
		"</ATTRIBUTE-VALUE-XHTML>", name, text)
}

func specObject(id, kind string, values ...string) string {
	return fmt.Sprintf("<SPEC-OBJECT IDENTIFIER=%q><TYPE><R>%s</R></TYPE><VALUES>%s</VALUES></SPEC-OBJECT>\n",
		id, kind, strings.Join(values, ""))
}

func listed(id string, children ...string) string {
	return "<SPEC-HIERARCHY><OBJECT><R>" + id + "</R></OBJECT><CHILDREN>" + strings.Join(children, "") + "</CHILDREN></SPEC-HIERARCHY>"
}

// export has its first object on line 2.
func export(hierarchy string, objects ...string) string {
	var attributes strings.Builder
	for _, name := range strings.Fields("ReqIF.ForeignID ReqIF.Text ReqIF.ChapterName ReqIF.Prefix ID Name Description Status Own") {
		fmt.Fprintf(&attributes, `<A IDENTIFIER=%q LONG-NAME=%[1]q/>`, name)
	}
	return `<?xml version="1.0" encoding="UTF-16"?><REQ-IF xmlns:x="x"><CORE-CONTENT><REQ-IF-CONTENT><DATATYPES><D><SPECIFIED-VALUES>` +
		`<ENUM-VALUE IDENTIFIER="e" LONG-NAME="Obsolete"/></SPECIFIED-VALUES></D></DATATYPES>` +
		`<SPEC-TYPES><T IDENTIFIER="h" LONG-NAME="Heading"/><T IDENTIFIER="r"><SPEC-ATTRIBUTES>` + attributes.String() +
		"</SPEC-ATTRIBUTES></T></SPEC-TYPES><SPEC-OBJECTS>\n" + strings.Join(objects, "") +
		`</SPEC-OBJECTS><SPECIFICATIONS><SPECIFICATION LONG-NAME="Pump"><VALUES>` + plain("ReqIF.Prefix", "P-") +
		"</VALUES><CHILDREN>" + hierarchy + "</CHILDREN></SPECIFICATION></SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>"
}

const obsolete = "<V><DEFINITION><R>Status</R></DEFINITION><VALUES><ENUM-VALUE-REF>e</ENUM-VALUE-REF></VALUES></V>"

var exports = map[string]struct{ text, want string }{
	"numbers under a prefix": {export(listed("a", listed("c"))+listed("b")+listed("c"),
		specObject("a", "r", plain("ReqIF.ForeignID", "1"), rich("ReqIF.ChapterName", "Flow")),
		specObject("b", "r", plain("ReqIF.ForeignID", "2"), rich("ReqIF.Text", "It <x:b>shall</x:b> <x:del>not </x:del>hum.")),
		specObject("c", "r", plain("ReqIF.ForeignID", "3"),
			rich("ReqIF.Text", "It shall&nbsp;log:<x:ul><x:li><x:p>flow</x:p></x:li><x:li>heat &lt; 5</x:li></x:ul>")),
	), "P-3: It shall log: flow; heat < 5\nP-2: It shall hum."},
	"other names": {export("",
		specObject("a", "h", plain("Name", "Flow"), rich("Description", "About flow.")),
		specObject("b", "r", plain("ID", "J-1"), plain("Name", "Hum"), rich("Description", "It shall hum.")),
		specObject("c", "r", plain("Own", "It shall stop.")),
		specObject("d", "r", plain("ID", "J-2"), plain("Description", "&lt;p&gt;It shall run.&lt;/p&gt;")),
	), "J-1: It shall hum.\nc: It shall stop.\nJ-2: It shall run."},
	"retired": {export("",
		specObject("a", "r", obsolete, plain("ReqIF.Text", "It shall hum.")),
		specObject("b", "r", rich("ReqIF.Text", `<x:span style="text-decoration:line-through">It shall run.</x:span>`)),
	), "retired a\nretired b"},
	"missing object": {export(listed("a")), "the object `a` is not read: the file does not hold it"},
	"malformed":      {"<REQ-IF>\n<A></B>", "t:2:7: the XML cannot be read…"},
	"other XML":      {"<html/>", "t:1:1: this is not ReqIF…"},
	"deep":           {strings.Repeat("<a>", 201), "t:1:601: the XML is past the limit…"},
	"entities":       {`<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><a>&b;</a>`, "t:1:1: the XML declares entities…"},
}

func read(text string) document.Document { return Read(&source.File{Path: "t", Text: text}) }

func TestExports(t *testing.T) {
	for name, e := range exports {
		t.Run(name, func(t *testing.T) { recordtest.Expect(t, read(e.text), e.want) })
	}
}

func TestHeadingsFollowTheHierarchy(t *testing.T) {
	doc := read(exports["numbers under a prefix"].text)
	for i, want := range [][]string{{"Pump", "Flow"}, {"Pump"}} {
		if got, _ := doc.Outline.Above(doc.Requirements[i].Start); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNoExternalEntityIsRead(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.dtd")
	if err := os.WriteFile(outside, []byte(`<!ENTITY e "hum">`), 0o600); err != nil {
		t.Fatal(err)
	}
	body := export("", specObject("a", "r", rich("ReqIF.Text", "It shall &e;.")))
	recordtest.Expect(t, read(`<!DOCTYPE a [<!ENTITY e SYSTEM "`+outside+`">]>`+body), "t:1:1: the XML declares entities…")
	if got := recordtest.Summary(read(`<!DOCTYPE a SYSTEM "` + outside + `">` + body)); !strings.Contains(got, "entity &e;") {
		t.Errorf("with an external DTD, got %s", got)
	}
}

func zipped(t testing.TB, namesAndTexts ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		member, err := archive.Create(pair[0])
		if err == nil {
			_, err = member.Write([]byte(pair[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func readArchive(data []byte) document.Document {
	return ReadArchive(source.Tree{FS: fstest.MapFS{"t": {Data: data}}}, "t")
}

func TestArchives(t *testing.T) {
	one := func(id string) string { return export("", specObject(id, "r", plain("ReqIF.Text", "It shall hum."))) }
	doc := readArchive(zipped(t, "b.reqif", one("B"), "picture.png", "\x00", "in/../a.REQIF", one("A")))
	recordtest.Expect(t, doc, "B: It shall hum.\nA: It shall hum.")
	if at := doc.File.Locate(doc.Requirements[1].Start, 0); at.Path != "t" || at.Line != 2 {
		t.Errorf("A is at %+v", at)
	}
	half := strings.Repeat(" ", source.MaxFileSize/2+1)
	for want, data := range map[string][]byte{
		"t:1:1: cannot be read: its ReqIF files unpack to more…": zipped(t, "a.reqif", half, "b.reqif", half),
		"t:1:1: cannot be read: the archive holds no…":           zipped(t, "a.txt", ""),
		"t:1:1: cannot be read: it is not a zip archive…":        []byte("PK"),
		"t:2:7: in `b.reqif`, the XML cannot be read…":           zipped(t, "a.reqif", one("A"), "b.reqif", exports["malformed"].text),
	} {
		recordtest.Expect(t, readArchive(data), want)
	}
}

func TestAnArchiveCannotUnderstateItsSize(t *testing.T) {
	data := zipped(t, "a.reqif", strings.Repeat(" ", 1<<20))
	const sizeInDirectory = 24
	copy(data[bytes.LastIndex(data, []byte("PK\x01\x02"))+sizeInDirectory:], "\x10\x00\x00\x00")
	recordtest.Expect(t, readArchive(data), "t:1:1: in `a.reqif`, the data is damaged…")
}

func FuzzRead(f *testing.F) {
	for _, e := range exports {
		f.Add([]byte(e.text))
	}
	f.Add(zipped(f, "a.reqif", exports["retired"].text))
	f.Fuzz(func(t *testing.T, data []byte) {
		recordtest.Sound(t, readArchive(data))
		if file, _ := source.Decode("t", data); file != nil {
			recordtest.Sound(t, Read(file))
		}
	})
}
